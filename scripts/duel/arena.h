/* One worker's programs and files, and the trial of one case among them. */
#ifndef ARENA_H
#define ARENA_H

#include "base/frame.h"
#include "options.h"
#include "runner.h"

enum { DISCARD_STATUS = 77, LONGEST_MESSAGE = 4096 };

typedef enum {
    VERDICT_OK,
    VERDICT_WA,
    VERDICT_RE,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_UB
} Verdict;

typedef struct {
    Buf bytes;
    uint64_t number;
    uint32_t limit_number;
    Measures measures;
    const char *path;        /* of a stored case */
    const char *answer_path; /* its answer, or null */
    bool is_exact;           /* known to be valid, and its whitespace is part of it */
    bool is_tidied, was_untidy;
    int generator;
    char generator_seed[24];
} Input;

typedef enum {
    OUTCOME_PASSED,
    OUTCOME_ALONE,     /* no crash and within limits, but there was no answer to compare with */
    OUTCOME_DISCARDED, /* by the brute */
    OUTCOME_SKIPPED,
    /* These stop a hunt. */
    OUTCOME_FAILED,
    OUTCOME_INVALID,
    OUTCOME_TROUBLE,
    OUTCOME_REDO, /* a warm host proved unfaithful */
    OUTCOME_ABANDONED,
} Outcome;

typedef struct {
    Outcome outcome;
    int solution;
    Verdict verdict;
    Runner *blamed;
    const char *role; /* of the blamed program, when it is no solution */
    Run run;
    Buf detail, message; /* a phrase of ours; what a checker or validator said */
    const File *answer;  /* null if there is none */
    Difference difference;
    double brute_seconds;
    uint32_t ran_warm, ran_sanitized, led_with_blank_line; /* a bit for each solution */
    double seconds[MAX_PROGRAMS];
} Trial;

typedef struct {
    const Options *options;
    char *folder;
    Feed feed, no_input, saved_answer;
    Runner *solutions[MAX_PROGRAMS], *sanitized[MAX_PROGRAMS], *generators[MAX_PROGRAMS];
    Runner *validators[MAX_PROGRAMS], *mistakes[MAX_PROGRAMS], *brute;
    struct Checker *checker;
    Input input;
    Trial trial;
    bool cold, audit; /* how the case in hand is run */
} Arena;

/* arena.c. Every process that the arena started ends when this one exits. */
Arena *arena_create(const Options *options);
Request arena_request(const Arena *arena, const Runner *runner);
void trial_begin(Arena *arena);

/* Each sets the outcome and returns false, so that a step can end with `return trial_...`. */
bool trial_ends(Arena *arena, Outcome outcome);
bool trial_blames(Arena *arena, const char *role, Runner *runner, const Run *run);

/* False, with the outcome set, if the run was abandoned or its host proved unfaithful. */
bool trial_accepts(Arena *arena, const Run *run);
void run_describe(Buf *out, const Runner *runner, const Run *run);

/* trial.c. Each step returns false once the trial's outcome is settled. */
bool trial_validate(Arena *arena);
bool trial_find_answer(Arena *arena, double patience);
bool trial_run_solution(Arena *arena, int which, double seconds);
bool trial_run_sanitized(Arena *arena, int which);
bool trial_check_output(Arena *arena, int which);
bool trial_is_for_sanitizer(const Input *input);
void trial_run(Arena *arena);

/* Runs a warm wrong answer or crash again, cold. If only warm runs fail, the host is to blame and
 * the outcome becomes REDO. False when the trial as it was still stands: there was nothing to
 * confirm, or it does not repeat at all. Broken limits are left to the driver, which confirms them
 * with nothing else running. */
bool trial_confirm(Arena *arena);

/* checker.c. True if `output` is right. If not, a fault of the checker's own sets the outcome. */
struct Checker *checker_create(Arena *arena);
bool checker_accepts(Arena *arena, const File *output);

/* machine.c. Dies if the machine, and not the program, explains a failed run. */
void machine_must_be_well(const Arena *arena, const Runner *runner, const Run *run);

/* record.c. Writes the trial into a folder for the driver. */
const char *verdict_name(Verdict verdict);
void record_trial(const Arena *arena, const char *folder);

#endif
