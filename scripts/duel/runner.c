#include "runner.h"

#include "base/hash.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void feed_create(Feed *feed, const char *folder, const char *name, bool needs_path) {
    static const Buf nothing;
    feed->file = file_create(folder, name, needs_path);
    feed->reader = file_open_for_reading(&feed->file);
    feed->bytes = &nothing;
}

void feed_set(Feed *feed, const Buf *bytes) {
    feed->bytes = bytes;
    file_set(&feed->file, bytes);
}

static void enter_folder(Runner *runner, const char *name) {
    char *inner = path_join(runner->folder, name);
    free(runner->folder);
    runner->folder = inner;
    must_make_folder(inner);
    if (runner->folder_fd >= 0)
        close(runner->folder_fd);
    runner->folder_fd = open(inner, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (runner->folder_fd < 0)
        die("cannot open %s: %s", inner, strerror(errno));
}

Runner *runner_create(Program *program, Feed *feed, const char *folder, bool output_needs_path) {
    static int created;
    char name[16];
    snprintf(name, sizeof name, "%d", ++created);
    Runner *runner = xalloc(1, sizeof *runner);
    *runner = (Runner){
        .program = program, .feed = feed, .folder = path_join(folder, name), .folder_fd = -1};
    must_make_folder(runner->folder);
    runner->out = file_create(runner->folder, "stdout", output_needs_path);
    runner->err = file_create(runner->folder, "stderr", false);
    if (program->host.count) {
        runner->host.running_pid = file_create(runner->folder, "pid", false);
        fcntl(runner->host.running_pid.fd, F_SETFL, 0);
    }
    enter_folder(runner, "run");
    return runner;
}

/* The program runs deep enough for each ".." in the name to stay inside its scratch folder. */
void runner_use_input_file(Runner *runner, const char *name) {
    runner->input_file = name;
    for (; name && (name = strstr(name, "../")); name++)
        enter_folder(runner, "run");
}

void runner_stderr(const Runner *runner, Buf *into) {
    uint64_t size = file_size(&runner->err);
    buf_cut(into, 0);
    if (size < STDERR_KEPT)
        buf_add(into, runner->err_tail.data, runner->err_tail.size);
    file_read(&runner->err, size - MIN(size, STDERR_KEPT), MIN(size, STDERR_KEPT), into);
}

static void prepare(Runner *runner) {
    file_clear(&runner->out);
    file_clear(&runner->err);
    runner->err_tail.size = 0;
    lseek(runner->feed->reader, 0, SEEK_SET);
    folder_reset(runner->folder_fd);
    if (runner->input_file)
        must_write_file(runner->folder, runner->input_file, runner->feed->bytes->data,
                        runner->feed->bytes->size);
}

static Run run_cold(Runner *runner, const Request *request) {
    prepare(runner);
    return process_run(runner, request);
}

/* A host that cannot start, or dies, has given no wrong result: the program just runs cold. */
static Run run_warm(Runner *runner, const Request *request) {
    Run run;
    prepare(runner);
    if (host_run(runner, request, &run))
        return run;
    host_stop(&runner->host);
    if (signals_say_stop())
        return (Run){.end = END_ABANDONED};
    program_keep_cold(runner->program);
    runner->out.is_empty = runner->err.is_empty = false;
    return run_cold(runner, request);
}

static bool ran_to_its_end(const Run *run) {
    return run->end == END_EXITED || run->end == END_SIGNALLED;
}

static uint64_t fingerprint(const Runner *runner, const Run *run) {
    return hash_pair(run_succeeded(run) ? file_hash(&runner->out) : 0,
                     (uint64_t)run->code * 2 + run->end);
}

static Run distrust(Runner *runner) {
    host_stop(&runner->host);
    program_keep_cold(runner->program);
    return (Run){.end = END_UNFAITHFUL};
}

Run runner_confirm(Runner *runner, const Request *request, const Run *warm) {
    if (!warm->was_warm)
        return *warm;
    uint64_t expected = fingerprint(runner, warm);
    Run cold = run_cold(runner, request);
    if (ran_to_its_end(warm) && ran_to_its_end(&cold) && fingerprint(runner, &cold) != expected)
        return distrust(runner);
    return cold;
}

/* Runs the host's first case again, after its second, to catch stale input and leaked state. */
static Run repeat_first_case(Runner *runner, const Request *request) {
    const Buf *second = runner->feed->bytes;
    Request again = *request;
    again.last_argument = request->last_argument ? runner->first.argument.data : NULL;
    feed_set(runner->feed, &runner->first.input);
    Run first = run_warm(runner, &again);
    bool differs =
        ran_to_its_end(&first) && fingerprint(runner, &first) != runner->first.fingerprint;
    feed_set(runner->feed, second);
    buf_free(&runner->first.input);
    if (differs)
        return distrust(runner);
    return runner->program->host.count ? run_warm(runner, request) : run_cold(runner, request);
}

Run runner_run(Runner *runner, const Request *request) {
    if (request->cold || !runner->program->host.count)
        return run_cold(runner, request);
    Run run = run_warm(runner, request);
    if (!run.was_warm || run.end == END_ABANDONED || run.end == END_TIME || run.end == END_IDLE ||
        run.end == END_OUTPUT)
        return run;
    if (run.end == END_MEMORY)
        return run_cold(runner, request);
    uint64_t runs = runner->reads_other_files ? 0 : ++runner->host.runs;
    if (runs == 1) {
        buf_add(&runner->first.input, runner->feed->bytes->data, runner->feed->bytes->size);
        buf_add_text(&runner->first.argument, request->last_argument ? request->last_argument : "");
        runner->first.fingerprint = fingerprint(runner, &run);
    } else if (runs == 2) {
        run = repeat_first_case(runner, request);
    }
    /* A warm run is spared the runtime's start, which could tip one that is near a limit. */
    bool near_a_limit =
        run.seconds > runner->program->seconds / 2 || run.peak_bytes > runner->program->memory / 2;
    return request->audit || near_a_limit ? runner_confirm(runner, request, &run) : run;
}
