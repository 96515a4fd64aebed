# What the C and C++ recipes share: the warm host, sanitizers and the precompiled header.

can_sanitize=1
judge_flags='-DONLINE_JUDGE -DBOJ -pthread'
[ -z "$variant" ] || judge_flags="$judge_flags -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS"
header_words=''
for include in $include_folders; do absolute "$include" && header_words=$header_words$NL-I$absolute; done
key_words=$root/scripts/lib/native.sh$NL$root/scripts/hosts/native.c$NL${LDFLAGS:-}$header_words
for include in $(printf '%s' "${CPATH:-}:${CPLUS_INCLUDE_PATH:-}:${C_INCLUDE_PATH:-}" | tr ':' '\n'); do
    key_words=$key_words$NL-I$include
done

# Sets $support to an entry with the host's object, and $link to the best way of linking that
# works here: a static program forks faster, and a fixed address suits more sanitizer runtimes.
find_support() {
    own_entry=$entry
    support_key=$(kit key "$root/scripts/hosts/native.c" "$root/scripts/lib/native.sh" "$tool_path" "$tool $2 $judge_flags ${LDFLAGS:-}") || return
    if ! cache_find "$support_key"; then
        cache_begin "$slot.support" && echo 'int main(void) { return 0; }' >"$entry/empty.c" || return
        compile "$tool" -O2 -w -x c -c -o "$entry/host.o" "$root/scripts/hosts/native.c" || return
        for link in -static -no-pie '' none; do
            [ "$link$variant" != -staticsanitized ] || continue
            [ "$link" != none ] || return
            compile "$tool $2 $judge_flags $link ${LDFLAGS:-}" -w -o "$entry/empty" -x "$1" "$entry/empty.c" 2>"$entry/log" &&
                compile 'env ASAN_OPTIONS=detect_leaks=0' "$entry/empty" 2>"$entry/log" && break
            [ -n "$link" ] || cat "$entry/log" >&2
        done
        rm "$entry/empty" && printf '%s\n' "$link" >"$entry/link" && cache_commit "$support_key" || return
    fi
    support=$entry entry=$own_entry
    read -r link <"$support/link"
}

header_key() {
    kit key "$root/scripts/lib/native.sh" "$tool_path" "$tool $flags $judge_flags"
}

wants_header() {
    [ "$suffix" = cpp ] && grep -q '^[^/]*# *include *[<"]bits/stdc++\.h' "$source"
}

# GCC takes bits/stdc++.h.gch from an include folder when it fits, and ignores it otherwise.
precompile_header() {
    suffix=${extensions%% *}
    wants_header && tool_path=$(command -v "${tool%% *}") && key=$(header_key) || return 0
    cache_find "$key" && return
    cache_begin "$slot" && mkdir "$entry/bits" && echo '#include <bits/stdc++.h>' >"$entry/all.h" || return
    case $(compile "$tool" --version) in
    *clang*) ;;
    *) compile "nice -n 5 $tool $flags $judge_flags" -w -x c++-header -o "$entry/bits/stdc++.h.gch" "$entry/all.h" || return ;;
    esac
    cache_commit "$key"
}

native_build() {
    find_support "$1" "$2" || return
    precompiled=''
    ! wants_header || ! cache_find "$(header_key)" || precompiled=-I$entry
    entry=$own_entry
    # shellcheck disable=SC2046,SC2086 # lists
    compile "$tool $2 $judge_flags $link" -w $precompiled $header_words -iquote "$folder" \
        -idirafter "$root/scripts/lang/include" -o "$entry/program" "$copy" "$support/host.o" \
        $(printf '%s' "${LDFLAGS:-}" | tr ' ' '\n') -lm
}

describe() {
    entries arg "$entry/program"
    entries host "$entry/program"
}
