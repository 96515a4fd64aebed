help_regress() {
    cat <<'END'
usage: diverge regress [PROBLEM [SOLUTION...]] [OPTION...]

Runs every saved case, each judged as it was when it was found, and goes on
after a failure. With no PROBLEM it runs the shipped ones with their solvers.
PROBLEM may also be an oj test/ folder, a Kattis data/ folder, or a name under
the cases folder; with --spec or --gen it may be left out, as in a hunt.
Nothing is written there. No case to run is trouble.

  --junit FILE          also write a JUnit report
  --tap                 print TAP
  --cold                start a new process for every run
END
    help_judging
}

regress_problem() (
    if [ $# -gt 0 ] && ! has_option spec && ! is_shipped "$1" && [ ! -e "$1" ] && [ -d "$(cases_dir)/$1" ]; then
        begin_layout "$1" && shift
    else
        take_problem "$@" && shift
    fi
    take_solutions "$@"
    settle_problem
    engine regress
)

regress_shipped() {
    for id in $(shipped_ids); do regress_problem "$id" || return; done
    for other in $(set +f && cd "$(cases_dir)" 2>/dev/null && printf '%s\n' */); do
        [ ! -d "$(cases_dir)/$other" ] || is_shipped "${other%/}" ||
            note "$(cases_dir)/$other was not run: it has no solver of its own, so name it and a solution"
    done
}

cmd_regress() {
    junit=$(option junit)
    if [ -f "$junit" ] && language_of "${junit##*.}" >/dev/null; then
        usage_error "--junit would overwrite the program $junit"
    fi
    record tests '' junit "$junit"
    if [ $# -gt 0 ] || has_option spec || has_option gen; then
        regress_problem "$@"
    else
        regress_shipped
    fi
}
