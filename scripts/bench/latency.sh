# How long a user waits: from the command to a saved case, and from an edit to the first case.

# Each hunt compiles the solution, as after an edit. The brute is in the cache.
time_catalogue() {
    # shellcheck disable=SC2013 # our own names, without blanks
    for mistake in $(cd "$ROOT/solvers/mistakes" && grep -l '^/\* WA:' -- */*.c); do
        printf '// %s\n#include "%s"\n' "$1" "$ROOT/solvers/mistakes/$mistake" >edited.c
        sample compile "$(milliseconds 1 /dev/null cc -O2 -static -o edited edited.c -lm)"
        sample catalogue "$(milliseconds 1 /dev/null "$DIVERGE" hunt "${mistake%/*}" edited.c --fresh --seed "$1")"
    done
}

bench_latency() {
    prepare_loops
    use_language C
    for id in 14891 15662 17822; do "$DIVERGE" hunt "$id" --count 1 >/dev/null; done
    "$DIVERGE" hunt 15662 "$BENCH/programs/gears.cpp" --count 1 >/dev/null
    for round in $(rounds); do
        sample turns "$(calc "100 * $(bash_turn_ms)")"
        [ "$round" -gt 2 ] || time_catalogue "$round"
        { cat "$BENCH/programs/gears.cpp" && echo "// $round"; } >edited.cpp
        sample plain "$(milliseconds 1 /dev/null c++ -O2 -std=gnu++20 -static -o edited edited.cpp)"
        sample edit "$(milliseconds 1 /dev/null "$DIVERGE" hunt 15662 edited.cpp --fresh --count 1 --no-sanitize)"
    done
    echo 'From the command to a shrunk, saved case, ms'
    row 'compiling the solution' compile
    row '100 turns of the bash loop' turns
    row 'a hunt, against the two together' catalogue "$(median catalogue) / ($(median compile) + $(median turns))"
    echo 'From an edit of a bits/stdc++.h solution to its first case, ms'
    row 'a plain compile' plain
    row 'diverge, against that' edit "$(median edit) / $(median plain)"
}
