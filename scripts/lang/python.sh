# Python 3. Extensions: py py3
. "$DIVERGE_ROOT/scripts/lib/python.sh"

build_python "${PYTHON:-python3}"
allow 3 2 2 64 0.04
