# PyPy, also chosen by a #! line that names it. Extensions: pypy
. "$DIVERGE_ROOT/scripts/lib/python.sh"

build_python "${PYPY:-pypy3}"
allow 3 2 2 128 0.1
