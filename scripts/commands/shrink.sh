help_shrink() {
    cat <<'END'
usage: diverge shrink PROBLEM SOLUTION INPUT [OPTION...]

Shrinks an input on which the solution fails, and saves the result. INPUT may be
- for stdin. It needs a spec or a validator to tell which inputs are valid.

  --cold                start a new process for every run
END
    help_judging
}

cmd_shrink() {
    take_problem "$@" && shift
    [ $# -eq 2 ] || usage_error 'shrink takes a problem, one solution and one input'
    take_solutions "$1"
    add_option input "$2"
    settle_problem
    engine shrink | engine save
}
