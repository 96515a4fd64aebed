#include "source.h"

#include "base/hash.h"
#include "base/text.h"
#include "lessons.h"
#include "signals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { ENTRIES_A_CASE = 3 };

static List stored;

void source_open(const Options *options) {
    if (options->stored)
        stored = list_read(options->stored);
}

uint64_t source_count(const Options *options) {
    uint64_t end = options->stored ? stored.count / ENTRIES_A_CASE : options->end;
    return end == UINT64_MAX     ? end
           : end > options->from ? (end - options->from - 1) / options->stride + 1
                                 : 0;
}

static bool read_frame(Input *input) {
    Frame frame;
    bool whole = read_exactly(STDIN_FILENO, &frame, sizeof frame) &&
                 frame.bytes <= (uint64_t)8 * MAX_CASE_BYTES;
    if (whole) {
        input->bytes.size = 0;
        buf_reserve(&input->bytes, frame.bytes);
        buf_cut(&input->bytes, frame.bytes);
        whole = read_exactly(STDIN_FILENO, input->bytes.data, frame.bytes);
    }
    if (!whole && !signals_say_stop())
        die("the generator stopped before its last case");
    if (!whole)
        return false;
    input->number = frame.number;
    input->limit_number = frame.limit_number;
    input->measures = frame.measures;
    return !frame.is_end;
}

bool source_claim(Arena *arena, uint64_t ticket) {
    const Options *options = arena->options;
    Input *input = &arena->input;
    if (!options->stored && !options->generators.count)
        return read_frame(input);
    if (ticket >= source_count(options))
        return false;
    input->number = options->from + ticket * options->stride;
    if (options->stored) {
        char **entries = stored.items + input->number * ENTRIES_A_CASE;
        input->path = entries[0];
        input->answer_path = *entries[1] ? entries[1] : NULL;
        input->is_exact = strcmp(entries[2], "exact") == 0;
    }
    return true;
}

/* Seeds stay below 2^31 for the first billion cases, as many generators read them into an int. */
bool source_generate(Arena *arena) {
    Input *input = &arena->input;
    input->generator = (int)(input->number % (uint64_t)arena->options->generators.count);
    snprintf(input->generator_seed, sizeof input->generator_seed, "%" PRIu64,
             hash_mix(arena->options->seed) % 1000000000 + input->number + 1);
    Runner *generator = arena->generators[input->generator];
    trial_begin(arena);
    buf_cut(&input->bytes, 0);
    Request request = arena_request(arena, generator);
    request.last_argument = input->generator_seed;
    Run run = runner_run(generator, &request);
    if (run.end <= END_SIGNALLED && run.code)
        run = runner_confirm(generator, &request, &run);
    if (!trial_accepts(arena, &run))
        return false;
    if (!run_succeeded(&run))
        return trial_blames(arena, "generator", generator, &run);
    file_read(&generator->out, 0, file_size(&generator->out), &input->bytes);
    if (arena->options->tidies)
        text_tidy(&input->bytes);
    input->measures = (Measures){.of = {input->bytes.size}, .count = 1, .sizes = 1};
    if (input->number >= arena->options->recheck_below && !arena->options->want)
        lessons_saw_input(&input->bytes);
    return true;
}

static void try_file(Arena *arena, bool tidied) {
    Input *input = &arena->input;
    must_read_file(input->path, MAX_CASE_BYTES, &input->bytes);
    text_decode(&input->bytes);
    input->was_untidy = false;
    if (tidied) {
        size_t size = input->bytes.size;
        text_tidy(&input->bytes);
        input->was_untidy = input->bytes.size < size;
    }
    input->is_tidied = tidied;
    trial_run(arena);
}

/* A stored case is tidied, so that it means the same however it was saved. But its blanks may
 * matter (an empty last line, a padded grid), so before it fails it gets a try as it stands. */
static void try_stored(Arena *arena) {
    Input *input = &arena->input;
    try_file(arena, !input->is_exact);
    Outcome first = arena->trial.outcome;
    bool may_differ =
        input->was_untidy || (input->is_tidied && arena->options->comparison.mode == COMPARE_EXACT);
    if (!may_differ || first < OUTCOME_FAILED || first > OUTCOME_TROUBLE)
        return;
    try_file(arena, false);
    Outcome second = arena->trial.outcome;
    if (second >= OUTCOME_FAILED && (first == OUTCOME_FAILED || second != OUTCOME_FAILED))
        try_file(arena, true);
}

static bool is_power_of_four(uint32_t number) {
    return (number & (number - 1)) == 0 && (number & 0x55555555);
}

void source_try(Arena *arena) {
    const Options *options = arena->options;
    Input *input = &arena->input;
    arena->cold = options->cold || options->stored || is_power_of_four(input->limit_number);
    arena->audit = hash_mix(input->number ^ 0xA0D17) % 100 == 0 || input->number == 2;
    if (options->stored) {
        try_stored(arena);
        return;
    }
    if (options->generators.count && !source_generate(arena))
        return;
    trial_run(arena);
    if (options->tidies && options->generators.count && arena->trial.outcome == OUTCOME_INVALID) {
        const File *printed =
            &arena->generators[input->generator]->out; /* its empty lines may count */
        buf_cut(&input->bytes, 0);
        file_read(printed, 0, file_size(printed), &input->bytes);
        trial_run(arena);
    }
}
