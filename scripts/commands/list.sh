help_list() {
    cat <<'END'
usage: diverge list [--json] [--cases-dir DIR]

Lists the shipped problems, with their limits and their saved cases.
END
}

cmd_list() {
    [ $# -eq 0 ] || usage_error 'list takes no operand'
    for id in $(shipped_ids); do
        read_shipped "$id"
        settle_problem
        engine list || return
    done
}
