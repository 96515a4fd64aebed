# Processes: who is signalled, what is left behind, and ending on time.
# shellcheck disable=SC2016 # scripts are written in single quotes

export NOTES="$PWD"

test_children_are_ended() {
    need_linux_calls
    moody 0 children
    has_ended pids
}

test_interruption_saves_the_case_and_ends_everything() {
    echo 'n: 1..20' >twice.spec
    # Wrong at once on the first large n, and then slow, so the signal comes while shrinking.
    script solution 'read n; [ ! -e "$NOTES/cases" ] || { echo $$ >>"$NOTES/pids"; exec sleep 600; }; echo $((2 * n + (n > 6)))'
    for signal in 2 15 -15; do
        rm -rf cases pids
        start_signallable "$signal" hunt --spec twice.spec --brute "$FIXTURES/double.c" ./solution --seed 1 --time-limit 60
        await_file pids && send_signal
        same "${status:?} $(ls tmp)" '130 ' && has 'Saved   cases/twice/' Interrupted
        has_ended pids
        cases_are_whole twice.spec
    done
}

test_killed_driver_takes_its_children_along_and_the_next_run_tidies_up() {
    echo 'n: 7..20' >twice.spec
    export MOOD=spin
    start_signallable -9 hunt --spec twice.spec "$FIXTURES/moody.c" --time-limit 60 --no-sanitize
    await_file pids && send_signal
    await_end pids
    [ -n "$(ls tmp)" ] || fail 'the scratch folder was to be left'
    run 0 list
}

test_interrupted_hang_keeps_the_case_that_broke_the_real_limit() {
    echo 'n: 7..1000' >twice.spec && mkdir -p cases/twice && echo 999 >cases/twice/hang.in
    script solution 'read n; [ "$n" -eq 999 ] || true >"$NOTES/shrinking"; while :; do :; done'
    start_signallable 15 hunt --spec twice.spec ./solution --time-limit 1 --json
    await_file shrinking && send_signal
    same "$status $(cat cases/twice/????????????.in)" '130 999'
}

test_two_hunts_share_a_cache_and_a_folder() {
    echo 'n: 1..20' >twice.spec
    export DIVERGE_CACHE="$PWD/cache" MOOD=wrong
    for hunt in 1 2 3; do
        { diverge hunt --spec twice.spec --brute "$FIXTURES/double.c" "$FIXTURES/moody.c" --seed 1 --no-sanitize >"log$hunt" 2>&1 || echo $? >>statuses; } &
    done
    wait
    same "$(paste -s -d ' ' statuses)" '1 1 1'
    cases_are_whole twice.spec
    same "$(find cache -name 'building*')" ''
}

test_lost_worker_is_no_pass() {
    script parricide 'read n; [ "$n" -ne 10 ] || kill -9 $PPID; echo $((2 * n))'
    twice 2 ./parricide && has 'stopped without a word' && lacks OK
}

test_each_signal_goes_to_a_live_descendant() {
    need_linux_calls
    cc -shared -fPIC -o audit.so "$FIXTURES/kill-audit.c"
    export LD_PRELOAD="$PWD/audit.so" ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0
    sh -c 'kill -0 $PPID'
    same "$(cut -d ' ' -f 1 signals)" stray
    rm signals
    run 0 hunt 15662 --count 60 --no-sanitize
    run 1 hunt 15662 "$MISTAKES/15662/no-alternation.c" --fresh --seed 1 --no-sanitize
    moody 0 children
    moody 1 spin --time-limit 0.2
    moody 1 flood --cold
    same "$(grep -v '^descendant ' signals | sed 1q)" ''
    [ "$(wc -l <signals)" -gt 20 ] || fail 'too few signals were seen'
}

test_limits_cover_a_wrapper_and_its_child() {
    need_linux_calls
    cc -o moody "$FIXTURES/moody.c" && script wrapper "'$PWD/moody'; exit"
    MOOD=spin twice 1 ./wrapper --time-limit 0.3 --no-shrink && has 'used more than 0.3 s of CPU time'
    has_ended pids
    MOOD=hog twice 1 ./wrapper --memory-limit 48 --no-shrink --fresh && has 'MLE '
}

# await_state LETTER PID
await_state() {
    tries=0
    until ps -o stat= -p "$2" | grep -q "^$1"; do [ $((tries += 1)) -lt 200 ] && sleep 0.05 || fail "it is never in state $1"; done
}

test_ctrl_z_stops_and_resumes_the_program() {
    echo 'n: 7..7' >twice.spec
    export MOOD=spin
    start_signallable 15 hunt --spec twice.spec "$FIXTURES/moody.c" --time-limit 60 --no-sanitize --jobs 1
    await_file pids -size +0
    kill -s TSTP -- "-$(cat leader)" && await_state T "$(cat pids)"
    kill -s CONT -- "-$(cat leader)" && await_state R "$(cat pids)"
    send_signal && same "${status:?}" 130
    has_ended pids
}

test_kernel_limit_is_a_backstop() {
    echo 'n: 1..1' >twice.spec
    printf '#include <stdio.h>\n#include <sys/resource.h>\nint main() { struct rlimit r; getrlimit(RLIMIT_CPU, &r); puts(r.rlim_cur < 9 ? "2" : "none"); }\n' >limit.c
    twice 0 limit.c --json
    [ "$(field warm)" -gt 0 ] && [ "$(field cold)" -gt 0 ] || fail 'it did not run both ways'
}

test_for_ends_on_time() {
    script slow 'read n; [ "$n" -lt 1000 ] || { echo $$ >>"$NOTES/pids"; sleep 20; true >"$NOTES/finished"; }; echo $((2 * n))'
    script gen 'if [ -e "$NOTES/started" ]; then echo 1000; else true >"$NOTES/started"; echo 1; fi'
    run 0 hunt --gen ./gen --brute "$FIXTURES/double.c" ./slow --for 1 --time-limit 60 --jobs 1
    has 'thin' 'one case had been running'
    [ ! -e finished ] || fail 'it waited for the slow case'
    has_ended pids
    run 2 hunt --gen ./gen --brute "$FIXTURES/double.c" ./slow --for 0.1 --time-limit 60 && has 'none had finished'
}

test_cache_keeps_what_a_live_hunt_uses() {
    export DIVERGE_CACHE="$PWD/cache" DIVERGE_CACHE_MB=0 MOOD=spin
    echo 'n: 7..7' >twice.spec && mkdir other
    start_signallable 15 hunt --spec twice.spec "$FIXTURES/moody.c" --time-limit 60 --no-sanitize --jobs 1
    await_file pids
    TMPDIR=$PWD/other diverge hunt --spec twice.spec "$FIXTURES/double.c" --count 1 --no-sanitize >log
    grep -q MOOD cache/built/*/diverge_source.c || fail 'its build was evicted'
    send_signal
    same "$(ls cache/built)" ''
}

test_closed_pipe_is_quiet() {
    diverge gen 15662 --case max --seed 1 2>err | head -n 1 >out
    diverge hunt 14891 --count 50 --no-sanitize 2>>err | true
    same "$(cat out err) $(ls tmp)" '1000 '
}

test_interrupted_regress_leaves_a_whole_report() {
    need xmllint
    mkdir saved && echo 1 >saved/a.in && echo 2 >saved/a.out && echo 77 >saved/b.in && echo 154 >saved/b.out
    export MOOD=spin
    start_signallable 2 regress saved "$FIXTURES/moody.c" --junit report.xml --time-limit 60 --no-sanitize --jobs 1
    await_file pids && send_signal
    same "${status:?} $(xmllint --xpath 'concat(count(//testcase), " ", //error/@message)' report.xml)" '130 2 interrupted'
}
