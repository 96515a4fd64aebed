# Java. Extensions: java
. "$DIVERGE_ROOT/scripts/lib/jvm.sh"

# The file is compiled under the name of its public class, whatever it is called.
make_entry() {
    engine java "$copy" >"$entry/names" && { read -r public && read -r main && read -r package; } <"$entry/names" || return
    printf '%s\n' "$main" >"$entry/main"
    copy_siblings .java "$entry/near/$(printf '%s' "$package" | tr . /)" || return
    mkdir "$entry/classes" && mv "$copy" "$entry/$public.java" && cd "$entry" || return
    run_javac "${JAVAC:-javac} ${JAVACFLAGS:-}" -cp classes -sourcepath near -d classes "./$public.java" || return
    [ -n "$main" ] || { echo 'no class in it has a main method' && false; }
}

# shellcheck disable=SC2046 # a list
build_for_jvm java "${JAVAC:-javac}" "${JAVACFLAGS:-}" $(siblings .java)
read -r public <"$entry/names"
field copy "$entry/$public.java"
