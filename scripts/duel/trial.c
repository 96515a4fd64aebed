/* The trial of one case: validators, then the reference, then each solution. */
#include "arena.h"
#include "base/hash.h"
#include "base/text.h"
#include "lessons.h"

#include <string.h>

enum { KATTIS_VALID = 42, OUTPUT_LIMIT_MB = 64 };

/* While shrinking, only the final case is confirmed. */
static Run confirm(const Arena *arena, Runner *runner, const Request *request, const Run *run) {
    return arena->options->want || run->end >= END_ABANDONED ? *run
                                                             : runner_confirm(runner, request, run);
}

static bool says_valid(const Run *run) {
    return run->end == END_EXITED && (run->code == 0 || run->code == KATTIS_VALID);
}

/* Validators often reject by assert or by failing to parse, but no input causes these. */
static bool shows_own_bug(const Buf *message) {
    static const char *const signs[] = {
        "\nNameError: ", "\nImportError: ", "\nModuleNotFoundError: ", "\nReferenceError: "};
    return text_find_any(message, signs, COUNT_OF(signs));
}

bool trial_validate(Arena *arena) {
    for (int i = 0; i < arena->options->validators.count && !arena->input.is_exact; i++) {
        Runner *validator = arena->validators[i];
        Request request = arena_request(arena, validator);
        Run run = runner_run(validator, &request);
        if (!says_valid(&run))
            run = confirm(arena, validator, &request, &run);
        if (!trial_accepts(arena, &run))
            return false;
        if (says_valid(&run))
            continue;
        trial_blames(arena, "validator", validator, &run);
        runner_stderr(validator, &arena->trial.message);
        file_read(&validator->out, 0, LONGEST_MESSAGE, &arena->trial.message);
        return run.end <= END_SIGNALLED && !shows_own_bug(&arena->trial.message) &&
               trial_ends(arena, OUTCOME_INVALID);
    }
    return true;
}

static bool run_brute(Arena *arena, double patience) {
    Trial *trial = &arena->trial;
    const Measures *measures = &arena->input.measures;
    if (lessons_brute_would_be_slow(measures))
        return true;
    Request request = arena_request(arena, arena->brute);
    request.seconds = request.seconds * patience + arena->brute->program->startup;
    Run run = runner_run(arena->brute, &request);
    if (run.end <= END_SIGNALLED && run.code != 0 && run.code != DISCARD_STATUS)
        run = confirm(arena, arena->brute, &request, &run);
    if (!trial_accepts(arena, &run))
        return false;
    trial->brute_seconds = run.seconds;
    if (run.end == END_EXITED && run.code == DISCARD_STATUS) {
        lessons_brute_discarded();
        return trial_ends(arena, OUTCOME_DISCARDED);
    }
    if (run.end == END_TIME || run.end == END_IDLE || run.end == END_MEMORY) {
        lessons_brute_was_slow(measures);
        return true;
    }
    if (!run_succeeded(&run))
        return trial_blames(arena, "brute", arena->brute, &run);
    lessons_brute_was_quick(measures);
    trial->answer = &arena->brute->out;
    trial->run = run;
    return true;
}

static bool use_saved_answer(Arena *arena) {
    static Buf answer;
    Trial *trial = &arena->trial;
    const File *from_brute = trial->answer;
    must_read_file(arena->input.answer_path, MAX_CASE_BYTES, &answer);
    text_decode(&answer);
    if (arena->input.is_tidied)
        text_tidy(&answer);
    feed_set(&arena->saved_answer, &answer);
    buf_free(&answer);
    trial->answer = &arena->saved_answer.file;
    if (!from_brute || checker_accepts(arena, from_brute))
        return true;
    if (trial->outcome != OUTCOME_PASSED)
        return false;
    buf_add_text(&trial->detail, "disagrees with the saved answer");
    return trial_blames(arena, "brute", arena->brute, &trial->run);
}

bool trial_find_answer(Arena *arena, double patience) {
    if (arena->brute && !run_brute(arena, patience))
        return false;
    if (arena->input.answer_path)
        return use_saved_answer(arena);
    /* A case that the brute did not see may break a promise that only the brute can check. */
    bool unvetted =
        arena->brute && !arena->trial.answer && lessons_brute_discards() && !arena->input.path;
    return !unvetted || trial_ends(arena, OUTCOME_SKIPPED);
}

static bool fail(Arena *arena, int which, Runner *runner, Verdict verdict) {
    Trial *trial = &arena->trial;
    machine_must_be_well(arena, runner, &trial->run);
    trial->solution = which;
    trial->blamed = runner;
    trial->verdict = verdict;
    if (verdict != VERDICT_WA && verdict != VERDICT_UB)
        run_describe(&trial->detail, runner, &trial->run);
    return trial_ends(arena, OUTCOME_FAILED);
}

bool trial_run_solution(Arena *arena, int which, double seconds) {
    static const Verdict verdicts[] = {
        [END_EXITED] = VERDICT_RE, [END_SIGNALLED] = VERDICT_RE, [END_TIME] = VERDICT_TLE,
        [END_IDLE] = VERDICT_TLE,  [END_MEMORY] = VERDICT_MLE,   [END_OUTPUT] = VERDICT_OLE};
    Trial *trial = &arena->trial;
    Runner *solution = arena->solutions[which];
    Request request = arena_request(arena, solution);
    uint64_t answer_bytes = trial->answer ? file_size(trial->answer) : (uint64_t)8 * MEGABYTE;
    request.output_bytes = MAX((uint64_t)OUTPUT_LIMIT_MB * MEGABYTE, 2 * answer_bytes);
    request.flood_bytes = 2 * answer_bytes + MEGABYTE / 4;
    if (seconds > 0 && seconds < request.seconds) {
        request.seconds = seconds;
        request.flood_bytes =
            1024 + (trial->answer ? 2 * answer_bytes : 64 * arena->input.bytes.size);
        request.output_bytes = request.flood_bytes + MEGABYTE;
    }
    trial->run = runner_run(solution, &request);
    if (!trial_accepts(arena, &trial->run))
        return false;
    trial->ran_warm |= (uint32_t)trial->run.was_warm << which;
    trial->seconds[which] = trial->run.seconds;
    return run_succeeded(&trial->run) || fail(arena, which, solution, verdicts[trial->run.end]);
}

static bool can_check(const Arena *arena) {
    return arena->trial.answer || (arena->checker && !arena->brute);
}

/* A checker that rejects the reference's own answer would blame every solution. */
static bool checker_accepts_answer(Arena *arena) {
    Trial *trial = &arena->trial;
    if (!arena->checker || !trial->answer || arena->options->want ||
        checker_accepts(arena, trial->answer))
        return true;
    if (trial->outcome != OUTCOME_PASSED)
        return false;
    buf_add_text(&trial->detail,
                 "gave an answer that the checker rejects, so one of the two is wrong");
    trial->role = "reference";
    return trial_ends(arena, OUTCOME_TROUBLE);
}

bool trial_check_output(Arena *arena, int which) {
    Trial *trial = &arena->trial;
    Runner *solution = arena->solutions[which];
    if (!can_check(arena) || checker_accepts(arena, &solution->out)) {
        trial->led_with_blank_line |= (uint32_t)trial->difference.extra_blank_line << which;
        return true;
    }
    return trial->outcome == OUTCOME_PASSED && checker_accepts_answer(arena) &&
           fail(arena, which, solution, VERDICT_WA);
}

/* A sanitized build needs far more stack and memory than the plain one: that is no finding. */
static bool has_finding(const Runner *runner) {
    static const char *const excuses[] = {"AddressSanitizer: stack-overflow", "out of memory",
                                          "allocation-size-too-big", "out-of-memory"};
    static Buf text;
    runner_stderr(runner, &text);
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = (char)(text.data[i] ? text.data[i] : ' ');
    if (text_find_any(&text, excuses, COUNT_OF(excuses)))
        return false;
    return strstr(text.data, ": runtime error: ") || strstr(text.data, "ERROR: AddressSanitizer: ");
}

bool trial_run_sanitized(Arena *arena, int which) {
    Runner *runner = arena->sanitized[which];
    if (!runner)
        return true;
    Request request = arena_request(arena, runner);
    Run run = runner_run(runner, &request);
    if (run.end <= END_SIGNALLED && run.code && has_finding(runner))
        run = confirm(arena, runner, &request, &run);
    if (!trial_accepts(arena, &run))
        return false;
    arena->trial.ran_sanitized |= (uint32_t)run_succeeded(&run) << which;
    if (run.end > END_SIGNALLED || !run.code || !has_finding(runner))
        return true;
    arena->trial.run = (Run){0};
    return fail(arena, which, runner, VERDICT_UB);
}

bool trial_is_for_sanitizer(const Input *input) {
    enum { FIRST_CASES = 48, FIRST_LIMIT_CASES = 16, ONE_IN = 128, LARGE_BYTES = 1 << 14 };
    uint64_t chance = hash_mix(input->number + 1);
    bool is_large = input->bytes.size > LARGE_BYTES;
    return input->path || input->number < FIRST_CASES || chance % ONE_IN == 0 ||
           (input->limit_number && input->limit_number <= FIRST_LIMIT_CASES) ||
           (is_large && chance % 8 == 0) || (input->limit_number && chance % 16 == 0);
}

static bool run_all(Arena *arena) {
    const Options *options = arena->options;
    trial_begin(arena);
    if (!trial_validate(arena) ||
        !trial_find_answer(arena, arena->input.path ? 1 : lessons_patience()))
        return false;
    for (int which = 0; which < options->solutions.count; which++)
        if (!trial_run_solution(arena, which, 0) || !trial_check_output(arena, which))
            return false;
    for (int which = 0; which < options->solutions.count && trial_is_for_sanitizer(&arena->input);
         which++)
        if (!trial_run_sanitized(arena, which))
            return false;
    bool is_crash_hunt = !arena->brute && !arena->input.path;
    return can_check(arena) || is_crash_hunt || trial_ends(arena, OUTCOME_ALONE);
}

static bool sanitizers_pass(Arena *arena) {
    trial_begin(arena);
    for (int which = 0;
         which < arena->options->solutions.count && trial_is_for_sanitizer(&arena->input); which++)
        if (!trial_run_sanitized(arena, which))
            return false;
    return !trial_ends(arena, OUTCOME_SKIPPED);
}

static bool fails_warm_again(Arena *arena) {
    enum { TRIES = 3 };
    arena->cold = arena->audit = false;
    for (int tries = 0; tries < TRIES; tries++)
        if (run_all(arena) || arena->trial.outcome < OUTCOME_FAILED)
            return false;
    return true;
}

bool trial_confirm(Arena *arena) {
    const Trial *trial = &arena->trial;
    if (arena->cold || trial->outcome != OUTCOME_FAILED ||
        (trial->verdict != VERDICT_WA && trial->verdict != VERDICT_RE))
        return false;
    int which = trial->solution;
    bool solution_was_warm = trial->ran_warm >> which & 1;
    bool brute_was_warm = arena->brute && arena->brute->program->host.count;
    if (!solution_was_warm && !brute_was_warm)
        return false;
    uint64_t answer = trial->answer ? file_hash(trial->answer) : 0;
    arena->cold = true;
    if (!run_all(arena) && trial->outcome >= OUTCOME_FAILED)
        return true;
    if (brute_was_warm && answer && trial->answer && file_hash(trial->answer) != answer)
        program_keep_cold(arena->brute->program);
    else if (solution_was_warm && fails_warm_again(arena))
        program_keep_cold(arena->solutions[which]->program);
    else
        return trial_ends(arena, OUTCOME_FAILED);
    return !trial_ends(arena, OUTCOME_REDO);
}

void trial_run(Arena *arena) {
    feed_set(&arena->feed, &arena->input.bytes);
    bool has_passed = arena->input.number < arena->options->recheck_below;
    if (has_passed && sanitizers_pass(arena))
        return;
    run_all(arena);
    if (has_passed && arena->trial.outcome < OUTCOME_FAILED)
        trial_ends(arena, OUTCOME_SKIPPED);
}
