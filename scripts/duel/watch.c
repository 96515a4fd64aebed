#include "base/text.h"
#include "runner.h"
#include "signals.h"
#include "system.h"

#include <sys/wait.h>

bool (*watch_is_obsolete)(void);

Watch watch_start(Runner *runner, const Request *request) {
    return (Watch){.runner = runner, .request = request, .last_tick = seconds_now()};
}

double watch_interval(const Watch *watch) {
    return watch->request->seconds < 0.1 ? 0.002 : 0.01;
}

/* Debug output may be endless without being wrong, so only its end is kept. */
static void trim_stderr(Runner *runner) {
    uint64_t size = file_size(&runner->err);
    if (size < (uint64_t)8 * MEGABYTE)
        return;
    buf_cut(&runner->err_tail, 0);
    file_read(&runner->err, size - STDERR_KEPT, STDERR_KEPT, &runner->err_tail);
    runner->err.is_empty = false;
    file_clear(&runner->err);
}

End watch_tick(Watch *watch, pid_t pid) {
    const Request *request = watch->request;
    if (signals_say_stop() || (watch_is_obsolete && watch_is_obsolete()))
        return END_ABANDONED;
    /* A long gap between ticks means that we were suspended, not that the program was slow. */
    double now = seconds_now();
    watch->waited += MIN(now - watch->last_tick, 0.1);
    watch->last_tick = now;
    if (!request->keeps_stderr)
        trim_stderr(watch->runner);
    if (file_size(&watch->runner->out) > request->output_bytes)
        return END_OUTPUT;
    if (pid && system_resident_bytes(pid) > watch->runner->program->memory)
        return END_MEMORY;
    double used = pid ? system_cpu_seconds(pid) - watch->cpu_before : 0;
    if (used > request->seconds)
        return END_TIME;
    double backstop = 2 * request->seconds + 0.1;
    if (watch->waited > backstop &&
        (!pid || watch->waited - system_seconds_kept_waiting(pid) > backstop ||
         watch->waited > 20 * backstop))
        return used > request->seconds / 2 ? END_TIME : END_IDLE;
    return END_EXITED;
}

static bool says_out_of_memory(const Runner *runner) {
    static const char *const signs[] = {"java.lang.OutOfMemoryError", "\nMemoryError",
                                        "std::bad_alloc", "heap out of memory"};
    static Buf text;
    runner_stderr(runner, &text);
    return text_find_any(&text, signs, COUNT_OF(signs));
}

Run watch_finish(Watch *watch, End stopped_for, int status, double seconds, uint64_t peak_bytes) {
    Runner *runner = watch->runner;
    Run run = {.end = stopped_for, .seconds = seconds, .peak_bytes = peak_bytes};
    uint64_t printed = file_size(&runner->out);
    runner->out.is_empty = printed == 0;
    runner->err.is_empty = file_size(&runner->err) == 0;
    /* A slow runtime may reach its time limit before the output limit; the flood is the news. */
    if (run.end == END_TIME && watch->request->flood_bytes && printed > watch->request->flood_bytes)
        run.end = END_OUTPUT;
    if (run.end != END_EXITED)
        return run;
    run.end = WIFSIGNALED(status) ? END_SIGNALLED : END_EXITED;
    run.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (printed > watch->request->output_bytes)
        run.end = END_OUTPUT;
    else if (peak_bytes > runner->program->memory || (run.code && says_out_of_memory(runner)))
        run.end = END_MEMORY;
    else if (seconds > watch->request->seconds)
        run.end = END_TIME;
    if (run.code && signals_say_stop())
        run.end = END_ABANDONED;
    return run;
}
