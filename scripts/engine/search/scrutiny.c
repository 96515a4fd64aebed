#include "search/scrutiny.h"

#include "proc/lifeline.h"
#include "search/cases.h"

const char *scrutinise(const Problem *problem, Pool *pool, Result *failure) {
    const double seconds_for_a_hang = 0.5;
    Solutions culprit = only(failure->culprit);
    if (failure->verdict == VERDICT_UB)
        return evidence_path(failure, "stderr");
    if (failure->verdict == VERDICT_DISPUTED ||
        !problem_finish_builds(problem, "sanitized", culprit))
        return NULL;
    Job job = job_to_repeat(failure);
    job.solutions = 0;
    job.sanitized = culprit;
    job.skips_brute = true;
    job.short_limit = verdict_is_a_limit(failure->verdict) ? seconds_for_a_hang : 0;
    Result finding;
    pool_try(pool, &job, &finding);
    if (finding.outcome != OUTCOME_FAILED)
        return NULL;
    if (verdict_is_a_limit(failure->verdict))
        *failure = finding;
    return evidence_path(&finding, "stderr");
}

/* A crash is the program's own if the sanitizers find another cause. Without them, it is if the
 * program never came near the limit. A child's peak starts at its parent's size. */
void excuse_short_stack(const Problem *problem, Pool *pool, Result *failure) {
    if (failure->outcome != OUTCOME_FAILED)
        return;
    uint64_t allowed = machine_short_stack(failure->blamed, &failure->run);
    if (!allowed || scrutinise(problem, pool, failure))
        return;
    if (failure->run.usage.bytes > MAX(allowed / 4 * 3, system_own_peak_bytes()) ||
        problem_finish_builds(problem, "sanitized", only(failure->culprit))) {
        failure->outcome = OUTCOME_TROUBLE;
        failure->fault = "ended";
    }
}

static bool brute_can_be_sanitized(const Problem *problem, const Result *failure) {
    const Lineup *lineup = &problem->lineup;
    return failure->outcome == OUTCOME_FAILED && failure->verdict == VERDICT_WA &&
           failure->brute == BRUTE_ANSWERED && lineup->sanitized_brute &&
           program_offers(lineup->brute, "sanitized");
}

void start_doubting_the_brute(const Problem *problem, const Result *failure) {
    if (brute_can_be_sanitized(problem, failure))
        program_start_build(problem->lineup.sanitized_brute);
}

typedef struct {
    Strategy strategy;
    const Problem *problem;
    uint64_t number;
    bool has_spoken;
} Listener;

static bool next(Strategy *strategy, Job *job) {
    enum { CASES = 40 };
    Listener *self = (Listener *)strategy;
    if (self->number == CASES)
        return false;
    fresh_job(self->problem, self->number++, job);
    job->patience = 0.125;
    return true;
}

static bool observe(Strategy *strategy, const Result *result) {
    evidence_remove(result);
    return !(((Listener *)strategy)->has_spoken = result->answer.tokens);
}

/* An empty answer may be right, but not for every input. */
static bool brute_is_always_silent(const Problem *problem, Pool *pool) {
    Listener listener = {{next, observe, NULL}, .problem = problem};
    for (size_t i = 0; i < problem->generators.count; i++)
        program_must_build(problem->generators.each[i]);
    pool_run(pool, &listener.strategy);
    return !listener.has_spoken && !lifeline_is_cut();
}

void doubt_the_brute(const Problem *problem, Pool *pool, Result *failure, bool has_heard_it) {
    if (failure->outcome == OUTCOME_FAILED && failure->verdict == VERDICT_WA && !has_heard_it &&
        failure->brute == BRUTE_ANSWERED && !failure->answer.tokens &&
        !lineup_arbiter(&problem->lineup) && (problem->spec || problem->generators.count) &&
        brute_is_always_silent(problem, pool)) {
        failure->outcome = OUTCOME_TROUBLE;
        failure->fault = "silent-brute";
        failure->difference.differs = false;
    }
    if (!brute_can_be_sanitized(problem, failure) ||
        !program_finish_build(problem->lineup.sanitized_brute))
        return;
    Job job = job_to_repeat(failure);
    Result finding;
    job.sanitizes_brute = true;
    pool_try(pool, &job, &finding);
    if (finding.outcome == OUTCOME_TROUBLE)
        *failure = finding;
}
