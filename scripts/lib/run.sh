# One run of the driver: its scratch folder, its children, and how it ends.

NL='
'
interrupted='' child='' background='' lingering='' run='' json='' tools='' tests_are_open='' unreported=''

# Users' text on its way to a terminal.
printable() {
    if [ -x "$tools/kit" ]; then
        kit escape terminal "$1"
    else
        printf '%s' "$1" | LC_ALL=C tr '\001-\010\013-\037\177' '[?*]'
    fi
}

note() {
    printf 'diverge: %s\n' "$(printable "$1")" >&2
}

# die MESSAGE: trouble. What fails after an interruption is only its echo.
die() {
    [ -z "$interrupted" ] || exit 130
    note "$1"
    [ -z "$tests_are_open" ] || abandon_tests "$1"
    if [ -n "$json" ] && [ -x "$tools/kit" ]; then
        printf '{"error": %s}\n' "$(kit escape json "$1")"
    elif [ -n "$json" ]; then
        printf '{"error": "%s"}\n' "$(printf '%s' "$1" | LC_ALL=C tr -c ' !#-[]-~' '[?*]')"
    fi
    exit 2
}

# die_with FILE: the message is what a tool wrote there.
die_with() {
    complaint=$(cat "$1" 2>/dev/null)
    die "${complaint:-a part of diverge stopped without a word; is the disk or the memory full?}"
}

stop_if_interrupted() {
    [ -z "$interrupted" ] || exit 130
}

# A shell reaps its jobs unasked, so a pid that it once knew may be someone else's by now.
stop_child() {
    { IFS=' ' read -r own_pid _ </proc/self/stat && read -r child_stat <"/proc/$1/stat"; } 2>/dev/null || return 0
    case ${child_stat##*) } in [!Z]" $own_pid "*) kill "$1" 2>/dev/null ;; esac
}

on_signal() {
    trap '' INT TERM HUP
    interrupted=1
    for pid in $child $background $lingering; do stop_child "$pid"; done
}

# await PID: a trap runs at once only during `wait`, so all slow work goes through here.
await() {
    child=$1
    [ -n "$interrupted" ] || wait "$child"
    awaited=$?
    if [ -n "$interrupted" ]; then
        # A child that has only just been forked can miss the first signal.
        stop_child "$child" && sleep 0.02 2>/dev/null && stop_child "$child"
        wait "$child" 2>/dev/null
        awaited=130
    fi
    child=''
    return "$awaited"
}

# in_background COMMAND...: runs a function of ours so that stopping it stops its child too.
in_background() {
    (
        child='' background='' lingering=''
        trap on_signal TERM
        "$@"
    ) </dev/null &
    background=$background$NL$!
}

# without LIST ITEM: sets $remaining.
without() {
    remaining=''
    for item in $1; do [ "$item" = "$2" ] || remaining=$remaining$NL$item; done
}

# forget PID: it has been waited for.
forget() {
    without "$background" "$1"
    background=$remaining
}

stop_background() {
    for pid in $background $lingering; do stop_child "$pid"; done
    for pid in $background $lingering; do wait "$pid" 2>/dev/null; done
    background='' lingering=''
}

finish() {
    ending=$?
    trap - EXIT
    if [ -n "$interrupted" ]; then
        # The signal may have ended any helper, and with it the step in hand.
        ending=130
        [ -z "$unreported" ] || (save_case "$unreported" && note "interrupted; the failing input is saved as $saved")
    fi
    for pid in $background; do stop_child "$pid"; done
    [ "$ending" -gt 1 ] || for job in $lingering; do await "$job"; done
    trap '' INT TERM HUP
    stop_background
    cache_release
    [ -z "$run" ] || rm -rf "$run" 2>/dev/null || { chmod -R u+rwx "$run" && rm -rf "$run"; }
    exit "$ending"
}

start_run() {
    trap finish EXIT
    trap on_signal INT TERM HUP
    trap 'exit 2' PIPE
    absolute "${TMPDIR:-/tmp}"
    run=$absolute/diverge.$$
    until mkdir -m 700 "$run" 2>/dev/null; do
        stop_if_interrupted
        [ -e "$run" ] || { run='' && die "cannot make a folder in $absolute; free some space there, or set TMPDIR"; }
        run=$run.x
    done
    export DIVERGE_OWNER=$$
    unset DIVERGE_TRACE DIVERGE_MISTAKE DIVERGE_HOST
}

# absolute PATH: sets $absolute.
absolute() {
    case $1 in
    /*) absolute=$1 ;;
    *) absolute=$PWD/${1#./} ;;
    esac
}

# read_fields FILE PREFIX: the "key value" lines that our own tools write become variables.
read_fields() {
    while IFS=' ' read -r field_key field_value; do
        case $field_key in
        '' | *[!a-z0-9_]*) ;;
        *) eval "$2$field_key=\$field_value" ;;
        esac
    done <"$1"
}
