#include "search/scrutiny.h"

const char *scrutinise(const Problem *problem, Pool *pool, Result *failure) {
    const double seconds_for_a_hang = 0.5;
    Solutions culprit = only(failure->culprit);
    if (failure->verdict == VERDICT_UB)
        return evidence_path(failure, "stderr");
    if (failure->verdict == VERDICT_DISPUTED || !problem_finish_sanitized(problem, culprit))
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
 * program never came near the limit. */
void excuse_short_stack(const Problem *problem, Pool *pool, Result *failure) {
    if (failure->outcome != OUTCOME_FAILED)
        return;
    uint64_t allowed = machine_short_stack(failure->blamed, &failure->run);
    if (!allowed || scrutinise(problem, pool, failure))
        return;
    if (failure->run.usage.bytes > allowed / 4 * 3 ||
        problem_finish_sanitized(problem, only(failure->culprit))) {
        failure->outcome = OUTCOME_TROUBLE;
        failure->fault = "ended";
    }
}
