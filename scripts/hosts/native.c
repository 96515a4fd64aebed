/* The warm host for C and C++, linked into every such program. Unless DIVERGE_HOST is set it does
 * nothing. Otherwise it forks for each request, before any static initialiser has run, and each
 * child goes on to be the program. It uses raw system calls, because contest code is free to
 * define its own read, write or kill. Away from Linux it is empty, and programs run cold. */
#define _GNU_SOURCE
#include <stddef.h>

#ifdef __linux__
#include <signal.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUEST_FD = 197, REPLY_FD = 198, PID_FD = 199, LONGEST_ARGUMENT = 20 };

static int is_wanted(void) {
    static const char wanted[] = "DIVERGE_HOST=1";
    for (char **entry = environ; entry && *entry; entry++) {
        size_t same = 0;
        while (wanted[same] && (*entry)[same] == wanted[same])
            same++;
        if (!wanted[same]) {
            (*entry)[same - 1] = '0'; /* a program that runs itself again is no host */
            return 1;
        }
    }
    return 0;
}

static char *prepend(char *text, long number, char after) {
    *--text = after;
    do
        *--text = (char)('0' + number % 10);
    while (number /= 10);
    return text;
}

static void note_pid(int32_t pid) {
    syscall(SYS_pwrite64, PID_FD, &pid, sizeof pid, 0L, 0L, 0L);
}

static void wait_and_reply(pid_t child) {
    int status = 0;
    struct rusage used;
    syscall(SYS_setpgid, child, child);
    note_pid(child);
    siginfo_t ended;
    syscall(SYS_waitid, P_PID, child, &ended, WEXITED | WNOWAIT, NULL);
    syscall(SYS_kill, -child, SIGKILL);
    if (syscall(SYS_wait4, child, &status, 0, &used) != child)
        _exit(1);
    note_pid(0);
    char line[72];
    char *start = prepend(line + sizeof line, used.ru_maxrss, '\n');
    start = prepend(start,
                    (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000L +
                        used.ru_utime.tv_usec + used.ru_stime.tv_usec,
                    ' ');
    start = prepend(start, status, ' ');
    syscall(SYS_write, REPLY_FD, start, line + sizeof line - start);
}

/* At start-up the arguments lie just below the environment, and duel left room in the last. */
static void set_last_argument(const char *line) {
    char *argument = environ[-2];
    for (int i = 0; i < LONGEST_ARGUMENT && line[i] != '\n'; i++)
        *argument++ = line[i];
    *argument = 0;
}

/* std::ios_base::Init's constructor and destructor, where libstdc++'s streams are linked in. */
void start_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
void finish_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

/* The streams and their locale are set up once, without any reading or writing, for all children.
 */
static void prepare_streams(void) {
    char init[16];
    if (start_streams && finish_streams) {
        start_streams(init);
        finish_streams(init);
    }
}

__attribute__((constructor(101))) static void diverge_host(void) {
    if (!is_wanted())
        return;
    prepare_streams();
    syscall(SYS_write, REPLY_FD, "forks\n", 6);
    for (char line[80]; syscall(SYS_read, REQUEST_FD, line, sizeof line) > 0;) {
        pid_t child = fork();
        if (child < 0)
            break;
        if (child > 0) {
            wait_and_reply(child);
            continue;
        }
        syscall(SYS_setpgid, 0, 0);
        syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
        for (int fd = REQUEST_FD; fd <= PID_FD; fd++)
            syscall(SYS_close, fd);
        if (line[0] != '\n')
            set_last_argument(line);
        return;
    }
    _exit(0);
}
#endif
