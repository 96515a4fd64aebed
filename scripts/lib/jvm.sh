# What the Java and Kotlin recipes share: the JVM's flags, and its warm host.

time_factor=2 time_extra=1 heavy_runtime=1 startup=0.3
key_words=$(command -v "${JAVA:-java}")

# Class names may be in any script, and the JVM takes file names in the locale's encoding.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
*UTF-8* | *utf8*) [ "$(locale charmap 2>/dev/null)" = UTF-8 ] || export LC_ALL=C.UTF-8 ;;
*) export LC_ALL=C.UTF-8 ;;
esac

# Without a compiler for it there is no host, and the program runs cold.
build_host() {
    [ "$host_key" != none ] || return
    cache_find "$host_key" && return
    cache_begin "$slot.host" && compile "${JAVAC:-javac}" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
        -XDstringConcat=inline -proc:none -d "$entry" "$warm/DivergeHost.java" "$warm/DivergeLoader.java" && cache_commit "$host_key"
}

prepare() {
    [ -n "$key_words" ] || fail_build "the $role $file needs '${JAVA:-java}', which is not on PATH; install it, or set JAVA"
    warm=$root/scripts/hosts
    host_key=$(kit key "$warm/DivergeHost.java" "$warm/DivergeLoader.java" "$key_words") || host_key=none
    in_background build_host 2>/dev/null
    host_job=$!
}

describe() {
    await "$host_job"
    read -r main <"$entry/main"
    heap=$((megabytes * 3 / 4 + 4))
    set -- "$key_words" -XX:+UseSerialGC -XX:-UsePerfData -Xshare:auto -DONLINE_JUDGE=1 -Dfile.encoding=UTF-8 \
        "-Xss$((heap < 512 ? heap : 512))m" "-Xms$((heap < 256 ? heap / 4 + 2 : 64))m" "-Xmx${heap}m"
    [ -z "${LC_ALL:-}" ] || entries env "LC_ALL=$LC_ALL"
    entries arg "$@" -cp "$entry/classes:$entry/runtime.jar" "$main"
    own_entry=$entry
    if cache_find "$host_key"; then
        entries host "$@" -cp "$entry:$own_entry/runtime.jar" DivergeHost "$own_entry/classes" "$main"
    fi
}
