"""The warm host for Python: `host.py SOURCE [ARGUMENT...]`.

It compiles the source once and forks for each request. Each child becomes a real `__main__`.
"""
import atexit
import gc
import os
import sys

REQUEST_FD, REPLY_FD, PID_FD = 197, 198, 199
# Loading one of these early changes nothing but the time that it takes.
HARMLESS = frozenset("""
    array bisect collections copy dataclasses datetime decimal enum fractions functools heapq io
    itertools json math operator pprint queue random re statistics string threading time typing
""".split())
DEPTH_PROBE = """
def dive(depth):
    try:
        return dive(depth + 1)
    except RecursionError:
        return depth
reached = dive(1)
"""


def serve() -> bytes:
    """Returns only in a child, with its request."""
    os.write(REPLY_FD, b"forks\n")
    while True:
        request = os.read(REQUEST_FD, 80)
        if not request:
            os._exit(0)
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            os.pwrite(PID_FD, os.getpid().to_bytes(4, sys.byteorder), 0)
            os.closerange(REQUEST_FD, PID_FD + 1)
            return request[:-1]
        if hasattr(os, "waitid"):  # its group is its own only until it is reaped
            os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
            try:
                os.killpg(child, 9)
            except OSError:
                pass  # it left nothing running
        _, status, used = os.wait4(child, 0)
        os.pwrite(PID_FD, bytes(4), 0)
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        kilobytes = used.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        os.write(REPLY_FD, b"%d %d %d\n" % (status, microseconds, kilobytes))


def hide_frames(frames: int) -> None:
    """Gives the program back the recursion depth that the host's own frames use."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + frames)
    setattr(sys, "getrecursionlimit", lambda: get_limit() - frames)
    setattr(sys, "setrecursionlimit", lambda limit: set_limit(min(limit + frames, 2**31 - 1)))


def status_of(error: BaseException) -> int:
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def finish(status: int, names: "dict[str, object]") -> None:
    """What the interpreter does on its way out, without freeing the host's memory."""
    if "threading" in sys.modules:
        getattr(sys.modules["threading"], "_shutdown")()
    atexit._run_exitfuncs()
    names.clear()  # closes, and so flushes, the program's own files
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream and not getattr(stream, "closed", False):
                stream.flush()
        except ValueError:
            pass  # detached by the program
    os._exit(status)


del sys.argv[0]
del os.environ["DIVERGE_HOST"]
sys.path[0] = os.path.dirname(sys.argv[0])
with open(sys.argv[0], "rb") as source:
    program = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
for name in HARMLESS.intersection(program.co_names):
    __import__(name)

# The probe and the program must be run from the same depth. A script run cold has one frame.
if sys.implementation.name == "cpython":
    probe: "dict[str, int]" = {}
    exec(DEPTH_PROBE, probe)
    hide_frames(sys.getrecursionlimit() - 1 - probe["reached"])
    gc.freeze()

host = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(__file__=sys.argv[0], __builtins__=sys.modules["builtins"], __annotations__={})
last_argument = serve()
if last_argument:
    sys.argv[-1] = last_argument.decode()
outcome = 0
try:
    exec(program, vars(main))
except BaseException as raised:
    outcome = status_of(raised)
finish(outcome, vars(main))
