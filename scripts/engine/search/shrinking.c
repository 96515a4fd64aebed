/* Making a failure smaller. gen proposes the candidates, and the pool judges them. */
#include "search/hunt.h"

#include "base/text.h"
#include "guess/loose.h"
#include "proc/lifeline.h"

enum { GENERATED_CANDIDATES = 400 };
static const double SECONDS = 10, SECONDS_FOR_A_HANG = 4, SECONDS_TO_GENERATE = 1.5;

typedef struct {
    Hunt *hunt;
    Job job; /* what every candidate shares */
    Cost cost;
    Result *smallest;
    bool has_smaller;
} Shrinking;

static bool take_if_it_fails(Shrinking *s, const Result *result) {
    if (result->outcome != OUTCOME_FAILED || result->verdict != s->job.want)
        return false;
    if (s->has_smaller)
        evidence_remove(s->smallest);
    *s->smallest = *result;
    s->has_smaller = true;
    return true;
}

typedef struct {
    Oracle oracle;
    Shrinking *shrinking;
} PoolOracle;

static Reply ask_the_pool(Oracle *oracle, const Buf *text, const Measures *measures) {
    Shrinking *s = ((PoolOracle *)oracle)->shrinking;
    Job job = s->job;
    Result result;
    job.bytes = text;
    if (!s->hunt->problem->generators.count && s->hunt->problem->spec)
        job.measures = *measures;
    ask_brute_wisely(s->hunt, &s->cost, &job);
    do
        pool_try(s->hunt->pool, &job, &result);
    while (result.outcome == OUTCOME_UNFAITHFUL); /* that program is cold from now on */
    learn_cost(&s->cost, &result);
    if (result.outcome == OUTCOME_ABANDONED)
        oracle->deadline = 0;
    if (result.outcome == OUTCOME_INVALID)
        return REPLY_INVALID;
    return take_if_it_fails(s, &result) ? REPLY_FAILS : REPLY_PASSES;
}

/* By the spec, or without one by guesses that the validator checks. False if time ran out. */
static bool edit_down(Shrinking *s, const Result *from) {
    double seconds = s->job.short_limit > 0 ? SECONDS_FOR_A_HANG : SECONDS;
    PoolOracle asking = {{.judge = ask_the_pool, .deadline = seconds_now() + seconds}, s};
    Case best = {.spec = s->hunt->problem->spec};
    Buf text = {0};
    Buf error = {0};
    must_read_file(evidence_path(from, "input"), SIZE_MAX, &text);
    if (best.spec)
        text_tidy(&text);
    if (!best.spec)
        shrink_loosely(&text, &asking.oracle);
    else if (case_read(&best, &text, &error))
        shrink_case(&best, &asking.oracle);
    bool has_finished = !oracle_is_spent(&asking.oracle);
    oracle_free(&asking.oracle);
    case_free(&best);
    buf_free(&text);
    buf_free(&error);
    return has_finished;
}

/* With no spec to say what is valid, the generator's own cases are the safest smaller ones. */
typedef struct {
    Strategy strategy;
    Shrinking *shrinking;
    uint64_t number, below_bytes;
    double deadline;
} Smallest;

static bool next_generated(Strategy *strategy, Job *job) {
    Smallest *self = (Smallest *)strategy;
    const Shrinking *s = self->shrinking;
    *job = s->job;
    fresh_job(s->hunt->problem, self->number, job);
    ask_brute_wisely(s->hunt, &s->cost, job);
    job->hash_seed = s->job.hash_seed;
    job->audit = false;
    job->below_bytes = self->below_bytes;
    return self->number++ < GENERATED_CANDIDATES && seconds_now() < self->deadline;
}

static bool observe_generated(Strategy *strategy, const Result *result) {
    Smallest *self = (Smallest *)strategy;
    if (result->input_bytes < self->below_bytes && take_if_it_fails(self->shrinking, result))
        self->below_bytes = result->input_bytes;
    else
        evidence_remove(result);
    return true;
}

/* A hang is believed after a few times what a passing case takes. */
static Job candidate_job(const Hunt *hunt, const Result *failure, bool cold) {
    Job job = job_to_repeat(failure);
    bool is_a_hang = failure->verdict == VERDICT_TLE || failure->verdict == VERDICT_OLE;
    job.input_path = job.answer_path = NULL;
    job.measures = (Measures){0};
    job.runs_validator = true;
    job.want = failure->verdict;
    job.patience = failure->verdict == VERDICT_WA ? 1 : 0.125;
    job.short_limit = is_a_hang ? 3 * hunt->tallies[failure->culprit].quickest + 0.002 : 0;
    job.cold = cold;
    return job;
}

bool shrink_failure(Hunt *hunt, const Result *failure, bool cold, Result *smaller,
                    const char **remark) {
    const Problem *problem = hunt->problem;
    const Lineup *lineup = &problem->lineup;
    Shrinking s = {hunt, candidate_job(hunt, failure, cold), hunt->cost, smaller, false};
    *remark = NULL;
    if (option(problem, "no-shrink") || lifeline_is_cut())
        return false;
    if (failure->verdict == VERDICT_WA && !lineup->brute && failure->has_answer) {
        *remark = "no-brute-to-shrink";
        return false;
    }
    if (!problem->spec && problem->generators.count && hunt->has_seed)
        pool_run(hunt->pool, &(Smallest){.strategy = {next_generated, observe_generated, NULL},
                                         .shrinking = &s,
                                         .below_bytes = failure->input_bytes,
                                         .deadline = seconds_now() + SECONDS_TO_GENERATE}
                                  .strategy);
    if (!problem->spec && !lineup->validator)
        *remark = "could-shrink-further";
    else if (!edit_down(&s, s.has_smaller ? smaller : failure))
        *remark = s.has_smaller ? "shrinking-unfinished" : "shrinking-found-nothing";
    return s.has_smaller;
}
