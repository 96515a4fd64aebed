#include "arena.h"

#include "base/text.h"
#include "signals.h"
#include "system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void create_runners(Arena *arena, Runner **runners, const Programs *programs, Feed *feed) {
    for (int i = 0; i < programs->count; i++)
        runners[i] = runner_create(programs->each[i], feed, arena->folder, arena->options->checker);
}

Arena *arena_create(const Options *options) {
    Arena *arena = xalloc(1, sizeof *arena);
    arena->options = options;
    arena->folder = path_join(options->scratch, "arena.XXXXXX");
    if (!mkdtemp(arena->folder))
        die("cannot make a folder in %s: %s", options->scratch, strerror(errno));
    if (!options->cold && !options->stored)
        system_take_own_core(options->core_claims);
    system_adopt_orphans();
    atexit(system_end_children);
    feed_create(&arena->feed, arena->folder, "input", options->checker);
    feed_create(&arena->no_input, arena->folder, "nothing", false);
    feed_create(&arena->saved_answer, arena->folder, "answer", options->checker);
    create_runners(arena, arena->solutions, &options->solutions, &arena->feed);
    create_runners(arena, arena->validators, &options->validators, &arena->feed);
    create_runners(arena, arena->mistakes, &options->mistakes, &arena->feed);
    create_runners(arena, arena->generators, &options->generators, &arena->no_input);
    for (int i = 0; i < options->solutions.count; i++) {
        runner_use_input_file(arena->solutions[i], options->input_file);
        if (!options->sanitized[i])
            continue;
        arena->sanitized[i] =
            runner_create(options->sanitized[i], &arena->feed, arena->folder, false);
        runner_use_input_file(arena->sanitized[i], options->input_file);
    }
    if (options->brute) {
        arena->brute = runner_create(options->brute, &arena->feed, arena->folder, options->checker);
        runner_use_input_file(arena->brute, options->input_file);
    }
    if (options->checker)
        arena->checker = checker_create(arena);
    return arena;
}

Request arena_request(const Arena *arena, const Runner *runner) {
    return (Request){.seconds = runner->program->seconds,
                     .output_bytes = MAX_CASE_BYTES,
                     .cold = arena->cold,
                     .audit = arena->audit};
}

void trial_begin(Arena *arena) {
    Trial *trial = &arena->trial;
    *trial = (Trial){.detail = trial->detail, .message = trial->message};
    buf_cut(&trial->detail, 0);
    buf_cut(&trial->message, 0);
}

bool trial_ends(Arena *arena, Outcome outcome) {
    arena->trial.outcome = outcome;
    return false;
}

bool trial_accepts(Arena *arena, const Run *run) {
    if (run->end == END_ABANDONED || run->end == END_UNFAITHFUL)
        return trial_ends(arena, run->end == END_ABANDONED ? OUTCOME_ABANDONED : OUTCOME_REDO);
    return true;
}

void run_describe(Buf *out, const Runner *runner, const Run *run) {
    if (run->end == END_EXITED)
        buf_printf(out, "exited with status %d", run->code);
    else if (run->end == END_SIGNALLED)
        buf_printf(out, "died of %s", signal_name(run->code));
    else if (run->end == END_TIME)
        buf_printf(out, "used more than %g s of CPU time", runner->program->seconds);
    else if (run->end == END_IDLE)
        buf_printf(out, "sat idle for twice its time limit of %g s", runner->program->seconds);
    else if (run->end == END_MEMORY)
        buf_printf(out, "needed more than %" PRIu64 " MB of memory",
                   runner->program->memory / MEGABYTE);
    else
        buf_printf(out, "printed %" PRIu64 " MB and had to be stopped",
                   file_size(&runner->out) / MEGABYTE);
}

bool trial_blames(Arena *arena, const char *role, Runner *runner, const Run *run) {
    Trial *trial = &arena->trial;
    machine_must_be_well(arena, runner, run);
    trial->role = role;
    trial->blamed = runner;
    trial->run = *run;
    if (trial->detail.size == 0)
        run_describe(&trial->detail, runner, run);
    return trial_ends(arena, OUTCOME_TROUBLE);
}
