help_slow() {
    cat <<'END'
usage: diverge slow PROBLEM [SOLUTION] [OPTION...]
       diverge slow --spec FILE | --gen FILE  SOLUTION

Searches for the valid input on which the solution takes longest, and saves it.
It says how the time grows, what the input looks like, and which line is the
hottest. It needs no brute, and checks no answer.

  --seed N              default: fresh, and printed
  --for SECONDS         search for at most this long (default: 30)
  --limit NAME=N        draw that field no higher than N; repeatable
  --gen FILE            a generator of your own, given the seed last; repeatable
  --gen-arg TEXT        one more argument for the --gen before it
END
    help_judging
}

cmd_slow() {
    take_problem "$@" && shift
    [ $# -le 1 ] || usage_error 'slow takes one solution'
    take_solutions "$@"
    settle_problem
    engine slow | engine save
}
