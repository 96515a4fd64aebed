# Finds gen, duel and kit, and builds them on first use.

kit() {
    "$kit_path" "$@"
}

# sets $own_cc. CC is for the user's programs, so it is our last choice.
find_own_compiler() {
    for own_cc in cc gcc clang "${CC:-cc}"; do
        command -v "$own_cc" >/dev/null && return
    done
    return 1
}

build_tool() (
    set +f
    cd "$root" && TMPDIR=$run exec "$own_cc" -O2 -std=c11 -D_POSIX_C_SOURCE=200809L -Iscripts/engine -Igen -o "$entry/$1" $(find "$2" -name "*.c") scripts/engine/base/*.c
)

build_tools() {
    find_own_compiler || die "diverge builds its own parts with a C compiler, and there is no 'cc' on PATH"
    [ ! -t 2 ] || note 'building its own parts; this happens once'
    cache_begin tools || die "cannot write to $cache; free some space, or set DIVERGE_CACHE"
    build_tool gen gen 2>>"$run/tools.log" &
    gen_job=$!
    build_tool duel scripts/duel 2>>"$run/tools.log" &
    duel_job=$!
    build_tool kit scripts/kit 2>>"$run/tools.log" && wait "$gen_job" && wait "$duel_job"
    built=$?
    wait
    if [ "$built" -ne 0 ] || ! cache_commit "$1"; then
        die "cannot build its own parts in $cache:$NL$(tail -n 8 "$run/tools.log")"
    fi
}

find_tools() {
    cache_open
    if [ -n "${DIVERGE_TOOLS:-}" ] || [ -x "$root/tools/duel" ]; then
        absolute "${DIVERGE_TOOLS:-$root/tools}"
        tools=$absolute
    else
        tools_key=$(set +f && cd "$root" && cat gen/main.c gen/*/*.[ch] scripts/engine/base/*.[ch] scripts/duel/*.[ch] scripts/kit/*.[ch] | cksum)
        tools_key=tools-${tools_key% *}-${tools_key#* }
        cache_find "$tools_key" || build_tools "$tools_key"
        tools=$entry
    fi
    kit_path=$tools/kit
    start=$(kit start) || die "cannot run $kit_path"
    started_ms=${start%% *} cores=${start##* }
    start=${start#* } && fresh_seed=${start% *}
    ! command -v nproc >/dev/null || cores=$(nproc) # it knows of a restricted set of cores
}
