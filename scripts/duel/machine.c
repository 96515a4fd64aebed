#include "arena.h"
#include "base/text.h"
#include "system.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void must_have_processes(void) {
    pid_t pid = fork();
    if (pid == 0)
        _exit(0);
    if (pid < 0)
        die("this machine cannot start another process: %s", strerror(errno));
    waitpid(pid, NULL, 0);
}

static void must_have_disk(const Arena *arena, const Runner *runner) {
    static const char block[1 << 16];
    must_write_file(arena->folder, "probe", block, sizeof block);
    must_write_file(arena->folder, "probe", block, 0);
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
        MAX(file_size(&runner->out), file_size(&runner->err)) >= limit.rlim_max)
        die("the output of %s met this shell's limit on file size; raise 'ulimit -f'",
            runner->program->name);
}

static void must_have_memory(const Runner *runner, const Run *run) {
    uint64_t allowed = runner->program->memory;
    struct rlimit space = {0};
    struct rlimit data = {0};
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    bool capped = space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY;
    bool starved = run->end == END_SIGNALLED ? run->code == SIGKILL
                                             : run->end == END_MEMORY && run->peak_bytes < allowed;
    if ((capped && !system_can_map(allowed)) || (starved && system_available_bytes() < allowed))
        die("%s failed, but this machine cannot give it the %" PRIu64
            " MB that it is allowed; free some "
            "memory, raise 'ulimit -v', or lower --memory-limit",
            runner->program->name, allowed / MEGABYTE);
}

static void must_have_started(const Runner *runner) {
    static const char *const signs[] = {
        "Error occurred during initialization of VM",
        "insufficient memory for the Java Runtime",
        "unable to create native thread",
        "can't start new thread",
        "failed to create new OS thread",
        "Failed to reserve virtual memory",
        "error while loading shared libraries",
        "No space left on device",
    };
    static Buf text;
    runner_stderr(runner, &text);
    file_read(&runner->out, 0, 1024, &text);
    const char *sign = text_find_any(&text, signs, COUNT_OF(signs));
    if (sign)
        die("%s could not run on this machine: %s", runner->program->name, sign);
}

void machine_must_be_well(const Arena *arena, const Runner *runner, const Run *run) {
    if (arena->options->want) /* shrinking: the result is confirmed afterwards */
        return;
    must_have_disk(arena, runner);
    if (run_succeeded(run) || run->end == END_TIME || run->end == END_OUTPUT)
        return;
    must_have_processes();
    must_have_memory(runner, run);
    must_have_started(runner);
}
