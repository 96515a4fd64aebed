# Records: the text that shell and C exchange. docs/architecture.md describes them.

NL='
'
IFS=$NL

engine() {
    "$DIVERGE_TOOLS/engine" "$@"
}

# field KEY VALUE...: a line for each value. Where a value goes on, its next line starts with a space.
field() {
    field_key=$1 && shift
    for field_value; do
        printf '%s' "$field_key"
        while [ "${field_value#*"$NL"}" != "$field_value" ]; do
            printf ' %s\n' "${field_value%%"$NL"*}"
            field_value=${field_value#*"$NL"}
        done
        printf ' %s\n' "$field_value"
    done
}

# record KIND NAME [KEY VALUE]...: a pair whose value is empty is left out. If no one reads any
# more, there is no one to tell.
record() {
    field "$1" "$2" && shift 2
    while [ $# -gt 0 ]; do
        [ -z "$2" ] || field "$1" "$2"
        shift 2
    done
    echo
} 2>/dev/null

note() {
    record note '' text "$1"
}

# trouble TEXT [KEY VALUE]...
trouble() {
    record trouble '' text "$@"
    exit 2
}

# need_file ROLE PATH
need_file() {
    [ ! -d "$2" ] || trouble "the $1 $2 is a folder, not a file"
    [ -e "$2" ] || trouble "cannot find the $1 $2; check the path"
    [ -r "$2" ] || trouble "cannot read the $1 $2; check its permissions"
}

absolute() {
    case $1 in /*) printf '%s\n' "$1" ;; *) printf '%s/%s\n' "$PWD" "${1#./}" ;; esac
}

# The first of those files that is there.
first_file() {
    for file; do [ ! -f "$file" ] || { printf '%s\n' "$file" && return; }; done
    return 1
}
