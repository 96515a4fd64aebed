#include "runner.h"
#include "signals.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A runtime slower to start than this compiles on other threads, which want cores of their own. */
static const double SLOWEST_SINGLE_THREADED_START = 0.05;

static void set_limit(int resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = MIN((rlim_t)value, limit.rlim_max);
    setrlimit(resource, &limit);
}

static void set_environment(const List *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        char *equals = strchr(settings->items[i], '=');
        if (!equals)
            continue;
        *equals = 0;
        setenv(settings->items[i], equals + 1, 1);
    }
}

/* Returns only if it fails. */
static void become(const Runner *runner, char **command, const int (*descriptors)[2],
                   bool as_host) {
    enum { LARGEST_FILE_MB = 1024, LARGEST_STACK_MB = 2048 };
    setpgid(0, 0);
    system_die_with_parent();
    signals_reset();
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_STACK, MIN(runner->program->memory, (uint64_t)LARGEST_STACK_MB * MEGABYTE));
    set_limit(RLIMIT_FSIZE, (uint64_t)LARGEST_FILE_MB * MEGABYTE);
    set_environment(&runner->program->environment);
    if (as_host)
        setenv("DIVERGE_HOST", "1", 1);
    if (!as_host || runner->program->startup > SLOWEST_SINGLE_THREADED_START)
        system_use_all_cores();
    if (dup2(runner->feed->reader, STDIN_FILENO) < 0 || dup2(runner->out.fd, STDOUT_FILENO) < 0 ||
        dup2(runner->err.fd, STDERR_FILENO) < 0 || fchdir(runner->folder_fd) != 0)
        return;
    for (; descriptors && (*descriptors)[1]; descriptors++)
        if (dup2((*descriptors)[0], (*descriptors)[1]) < 0 ||
            fcntl((*descriptors)[1], F_SETFD, 0) < 0)
            return;
    execvp(command[0], command);
}

/* A failed exec is reported through a pipe of its own, so it never looks like an exit status. */
pid_t process_start(const Runner *runner, const List *command, const char *last_argument,
                    const int (*descriptors)[2], bool as_host) {
    List words = {0};
    for (size_t i = 0; i < command->count; i++)
        list_add(&words, command->items[i]);
    for (size_t i = 0; i < runner->program->arguments.count; i++)
        list_add(&words, runner->program->arguments.items[i]);
    list_add(&words, (char *)last_argument);
    int failures[2];
    must_make_pipe(failures);
    pid_t pid = fork();
    int cause = errno;
    if (pid == 0) {
        become(runner, words.items, descriptors, as_host);
        cause = errno;
        _exit(write_exactly(failures[1], &cause, sizeof cause) ? 127 : 126);
    }
    close(failures[1]);
    if (pid > 0)
        setpgid(pid, pid);
    if (pid < 0)
        die("this machine cannot start another process: %s", strerror(cause));
    if (read_exactly(failures[0], &cause, sizeof cause))
        die("cannot start %s: %s%s", runner->program->name, strerror(cause),
            cause == ENOENT ? " (if it is a script, check its #! line, and that it has no CRLF)"
                            : "");
    close(failures[0]);
    free(words.items);
    return pid;
}

Run process_run(Runner *runner, const Request *request) {
    Watch watch = watch_start(runner, request);
    pid_t pid =
        process_start(runner, &runner->program->command, request->last_argument, NULL, false);
    End stopped_for = END_EXITED;
    int status = 0;
    uint64_t peak = 0;
    double seconds = 0;
    siginfo_t ended = {0};
    while (stopped_for == END_EXITED &&
           waitid(P_PID, (id_t)pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && !ended.si_pid)
        if (!signals_wait(-1, watch_interval(&watch)))
            stopped_for = watch_tick(&watch, pid);
    kill(-pid, SIGKILL); /* until it is reaped, the number is its own */
    kill(pid, SIGKILL);
    system_wait(pid, &status, 0, &peak, &seconds);
    while (waitpid(-pid, NULL, 0) > 0)
        continue;
    /* A child's peak starts at its parent's size, so up to our own it says nothing. */
    return watch_finish(&watch, stopped_for, status, seconds,
                        peak > system_own_peak_bytes() ? peak : 0);
}
