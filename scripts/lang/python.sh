# Python 3.
extensions='py py3'
tool=${PYTHON:-python3}
time_factor=3 time_extra=2 heavy_runtime=1 startup=0.04
flags="${PYENV_VERSION:-} ${VIRTUAL_ENV:-}"

# The interpreter on PATH may be a slow shim, so the real one is noted.
build() {
    compile "$tool" -c '
import os, sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), "diverge_source.py", "exec")
except (SyntaxError, ValueError):
    traceback.print_exc(0)
    sys.exit(1)
print(sys.executable)
print(os.path.dirname(os.__file__))' "$copy" >"$entry/interpreter"
}

# The user's folder comes after the standard library, so a stray random.py there hides nothing.
describe() {
    { read -r interpreter && read -r library; } <"$entry/interpreter"
    entries env PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1 "PYTHONHASHSEED=$hash_seed" \
        "PYTHONPATH=${PYTHONPATH:+$PYTHONPATH:}$library:$library/lib-dynload:$folder"
    entries arg "$interpreter" "$copy"
    entries host "$interpreter" "$root/scripts/hosts/host.py" "$copy"
}

template() {
    cat <<'END'
# @PURPOSE@
import sys

words = sys.stdin.read().split()
print(len(words))
END
}
