help_replay() {
    cat <<'END'
usage: diverge replay CASE [SOLUTION...] [OPTION...]

Runs one saved .in file, judged as it was when it was found. With no SOLUTION,
it runs the one that failed on it. Nothing is written.

  --trace               show the brute's picture of the case, however long
END
    help_judging
}

# The problem is the one in the case's meta file, or else the one that the case lies in or under.
find_problem_of_case() {
    its_folder=$(engine meta "$1" folder) its_id=$(engine meta "$1" problem)
    beside=$(dirname "$1")
    its_name=$(cd "$beside" && pwd) && its_name=${its_name##*/}
    begin_layout "$its_name"
    if [ -d "$its_folder" ]; then
        read_folder "$its_folder"
    elif is_shipped "$its_id"; then
        read_shipped "$its_id"
    elif [ -z "$its_folder$(engine meta "$1" solution)" ]; then
        for around in "$beside" "$beside/.."; do
            if [ -f "$around/input.spec" ] || [ -f "$around/metadata.yaml" ] || find_package "$around"; then
                read_folder "$around"
                return
            fi
        done
        ! is_shipped "$its_name" || read_shipped "$its_name"
    fi
} 2>/dev/null

# take_case CASE [SOLUTION...]
take_case() {
    [ $# -gt 0 ] || usage_error 'name a saved case, such as cases/15662/NAME.in'
    need_file case "$1"
    saved=$1 && shift
    find_problem_of_case "$saved"
    # shellcheck disable=SC2046 # one path, or none
    [ $# -gt 0 ] || set -- $(engine meta "$saved" solution 2>/dev/null)
    take_solutions "$@"
    add_option input "$saved"
    settle_problem
}

cmd_replay() {
    take_case "$@"
    engine replay
}
