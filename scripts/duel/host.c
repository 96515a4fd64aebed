/* Our side of the warm protocol, which docs/architecture.md describes. */
#include "runner.h"
#include "signals.h"
#include "system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUEST_FD = 197, REPLY_FD = 198, PID_FD = 199, LINE_SIZE = 80 };

void host_stop(Host *host) {
    if (!host->pid)
        return;
    kill(-host->pid, SIGKILL);
    waitpid(host->pid, NULL, 0);
    close(host->requests);
    close(host->replies);
    host->pid = 0;
}

/* A host writes each line at once, so one read has it whole. */
static bool read_line(const Host *host, char line[LINE_SIZE]) {
    ssize_t got = read(host->replies, line, LINE_SIZE - 1);
    line[MAX(got, 0)] = 0;
    return got > 0;
}

static bool await_line(const Host *host, double seconds, char line[LINE_SIZE]) {
    for (double deadline = seconds_now() + seconds;
         seconds_now() < deadline && !signals_say_stop();)
        if (signals_wait(host->replies, 0.01))
            return read_line(host, line);
    return false;
}

static bool start(Runner *runner, bool takes_argument) {
    static const char room_for_argument[] = "00000000000000000000";
    Host *host = &runner->host;
    int requests[2];
    int replies[2];
    must_make_pipe(requests);
    must_make_pipe(replies);
    const int descriptors[][2] = {
        {requests[0], REQUEST_FD}, {replies[1], REPLY_FD}, {host->running_pid.fd, PID_FD}, {0, 0}};
    host->pid = process_start(runner, &runner->program->host,
                              takes_argument ? room_for_argument : NULL, descriptors, true);
    close(requests[0]);
    close(replies[1]);
    host->requests = requests[1];
    host->replies = replies[0];
    char line[LINE_SIZE] = "";
    bool ready = await_line(host, 10, line);
    host->runs_in_itself = strcmp(line, "threads\n") == 0;
    runner->out.is_empty = runner->err.is_empty = false;
    file_clear(&runner->out);
    file_clear(&runner->err);
    return ready && (host->runs_in_itself || strcmp(line, "forks\n") == 0);
}

/* The pid is kept in a file, not sent, so a quick run costs us one wake-up and not two. */
static pid_t running_pid(const Host *host) {
    int32_t pid = 0;
    if (host->runs_in_itself)
        return host->pid;
    return pread(host->running_pid.fd, &pid, sizeof pid, 0) == sizeof pid ? pid : 0;
}

static bool send_request(Host *host, const char *argument) {
    char line[LINE_SIZE];
    size_t size = argument ? MIN(strlen(argument), LINE_SIZE - 1) : 0;
    memcpy(line, argument ? argument : "", size);
    line[size] = '\n';
    return write_exactly(host->requests, line, size + 1);
}

/* Ends the host. Its child then becomes ours, and only as such is it signalled. */
static void interrupt(Host *host) {
    siginfo_t info;
    pid_t pid = running_pid(host);
    host_stop(host);
    if (pid <= 1 || waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return;
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
}

bool host_run(Runner *runner, const Request *request, Run *run) {
    Host *host = &runner->host;
    if (!host->pid && !start(runner, request->last_argument))
        return false;
    Watch watch = watch_start(runner, request);
    watch.cpu_before = host->runs_in_itself ? system_cpu_seconds(host->pid) : 0;
    if (!send_request(host, request->last_argument))
        return false;
    End stopped_for = END_EXITED;
    while (stopped_for == END_EXITED && !signals_wait(host->replies, watch_interval(&watch)))
        stopped_for = watch_tick(&watch, running_pid(host));
    char line[LINE_SIZE] = "";
    if (stopped_for != END_EXITED)
        interrupt(host);
    else if (!read_line(host, line))
        return false;
    char *at = line;
    int status = (int)strtol(at, &at, 10);
    double seconds = (double)strtoull(at, &at, 10) / 1e6;
    uint64_t peak = strtoull(at, &at, 10) * 1024;
    *run = watch_finish(&watch, stopped_for, status, seconds, peak);
    run->was_warm = true;
    return true;
}
