"""The warm host for Python: `host.py SOURCE [ARGUMENT...]`.

It compiles the source once and forks for each request. Each child becomes a real `__main__`.
"""
import atexit
import gc
import os
import resource
import sys

REQUEST_FD, REPLY_FD = 3, 4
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


def has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve(cpu_seconds: int) -> bytes:
    """Returns only in a child, with its request."""
    most = resource.getrlimit(resource.RLIMIT_CPU)[1]
    cpu_limit = (cpu_seconds if most == resource.RLIM_INFINITY else min(cpu_seconds, most), most)
    os.write(REPLY_FD, b"forks\n")
    while True:
        request = os.read(REQUEST_FD, 80)
        if not request:
            os._exit(0)
        child = os.fork()
        if child == 0:
            os.close(REQUEST_FD)
            os.close(REPLY_FD)
            resource.setrlimit(resource.RLIMIT_CPU, cpu_limit)
            return request[:-1]
        _, status, used = os.wait4(child, 0)
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        kilobytes = used.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        os.write(REPLY_FD, b"%d %d %d %d\n" % (status, microseconds, kilobytes, has_children()))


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


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            pass  # detached by the program, or a wrapper whose globals are gone


def finish(status: int, names: "dict[str, object]") -> None:
    """What the interpreter does on its way out, without freeing the host's memory."""
    if "threading" in sys.modules:
        getattr(sys.modules["threading"], "_shutdown")()
    atexit._run_exitfuncs()
    flush_streams()
    names.clear()  # closes, and so flushes, the program's own files
    flush_streams()
    os._exit(status)


del sys.argv[0]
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
last_argument = serve(int(os.environ.pop("DIVERGE_HOST")))
if last_argument:
    sys.argv[-1] = last_argument.decode()
outcome = 0
try:
    exec(program, vars(main))
except BaseException as raised:
    outcome = status_of(raised)
finish(outcome, vars(main))
