help_new() {
    cat <<'END'
usage: diverge new DIR [--lang LANGUAGE] [--sample FILE]

Starts a problem folder with a spec, a brute and a solution, ready to hunt.

  --lang LANGUAGE       c, cpp (default), python, pypy, java, kotlin,
                        javascript, rust or go
  --sample FILE         draft the spec from this sample input
  --json                print {"folder": ..., "drafted": ...}
END
}

spec_settings() {
    cat <<'END'
time 2          # seconds
memory 256      # MB
# float 1e-6    # for answers with real numbers

END
}

starter_spec() {
    echo '# One line here is one line of input; commas separate its fields.'
    spec_settings
    cat <<'END'
n: 1..1000
a[n]: -1e9..1e9

# More that you can write (docs/spec.md has it all):
#   s: [a-z]{1..100}            a string
#   p[n]: 1..n distinct         a permutation
#   x: -10.00..10.00            a number with two decimals
#   repeat n                    n rows, up to a line that says `end`
#   tree u v on n               a tree's edges, likewise
END
}

# Writes $1/input.spec, from $1/sample.in if it can. The draft itself stays in $1/draft.
draft_spec() {
    "$DIVERGE_TOOLS/gen" draft "$1/sample.in" >"$1/draft" 2>"$1/error"
    case $? in
    0)
        echo '# A draft from one sample. The structure and every range are guesses:'
        echo '# correct them from the statement, then delete these marks.'
        spec_settings && cat "$1/draft"
        ;;
    1) echo '# The structure of the sample could not be told. This is only an example.' && starter_spec ;;
    *) return 1 ;;
    esac >"$1/input.spec"
}

write_spec() {
    [ -n "$2" ] || { starter_spec >"$1/input.spec" && return; }
    [ "$2" = - ] || need_file sample "$2"
    engine tidy "$2" >"$1/sample.in" 2>"$1/error" || trouble "$(cat "$1/error")"
    [ -s "$1/sample.in" ] || trouble "the sample $2 is empty"
    draft_spec "$1" || trouble "$(cat "$1/error")"
}

# write_folder DIR LANGUAGE
write_folder() {
    mkdir -p "$1" && cp "$DIVERGE_RUN/input.spec" "$1/input.spec" &&
        template "$2" brute >"$1/brute.$(extension_of "$2")" &&
        template "$2" solver >"$1/solution.$(extension_of "$2")"
}

cmd_new() {
    [ $# -eq 1 ] || usage_error 'name one folder to create'
    asked=$(option lang) || asked=cpp
    language=$(language_of "$asked") || usage_error "unknown language '$asked'; the languages are: $(language_names)"
    for name in input.spec $(set +f && cd "$1" 2>/dev/null && printf '%s\n' *.spec brute.* solution.*); do
        [ ! -e "$1/$name" ] || trouble "$1/$name is there already, and nothing is overwritten; choose another folder"
    done
    sample=$(option sample) draft='' operand=$1
    write_spec "$DIVERGE_RUN" "$sample"
    complaint=$(write_folder "$1" "$language" 2>&1) || trouble "$complaint"
    [ ! -s "$DIVERGE_RUN/draft" ] || draft=$DIVERGE_RUN/draft
    ! is_shipped "$1" || operand=./$1
    record created "$1" sample "$sample" draft "$draft" operand "$operand"
}
