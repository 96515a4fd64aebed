/* The stages of a hunt, and what is said of the solutions that come through it. */
#include "search/hunt.h"

#include "base/path.h"
#include "case/case.h"
#include "proc/child.h"
#include "proc/lifeline.h"

#include <stdlib.h>

enum { SCOUT_CASES = 400 };
static const double USUAL_SECONDS = 10, THIN_SECONDS = 30, SCOUT_SECONDS = 1.5;
static const double SECONDS_TO_LOOK_ON = 0.7, SECONDS_TO_EXPLAIN = 3;

typedef enum { GOES_ON, STARTS_AGAIN } Course;

static const char *stored_name(const Hunt *hunt, const Result *result) {
    uint64_t number = result->job.number;
    if (result->job.origin != ORIGIN_STORED)
        return NULL;
    return number < hunt->stored.count
               ? hunt->stored.each[number].input
               : hunt->problem->makers.each[number - hunt->stored.count]->file;
}

static bool can_generate(const Problem *problem) {
    return problem->spec || problem->generators.count;
}

/* The pool makes way for the explainer's, which then gets its cores. */
static void explain(Hunt *hunt, const Result *failure) {
    if (!hunt->is_explicable)
        return;
    double started = child_clock();
    pool_end(hunt->pool);
    hunt->explain(hunt->problem, failure, hunt->finding,
                  hunt->to_explain /
                      MAX(__builtin_popcountll(hunt->active | only(failure->culprit)), 1));
    hunt->to_explain -= child_clock() - started;
    hunt->pool = pool_create(&hunt->problem->lineup, hunt->problem->jobs);
}

/* Undefined behaviour is often harmless, and then it is not the bug that the user is after. */
static void look_on(Hunt *hunt, Sweep fresh, int which) {
    Result found;
    double spent = hunt->spent;
    double deadline = hunt->deadline;
    Tally tally = hunt->tallies[which];
    fresh.solutions = only(which);
    fresh.sanitized = 0;
    fresh.is_steered = fresh.may_build = false;
    fresh.thin_until = 0;
    fresh.until = hunt->deadline = spent + SECONDS_TO_LOOK_ON;
    witnesses_rest(&hunt->witnesses, which);
    hunt->witnesses.present[WITNESS_FILLED] &= ~only(which);
    bool has_failed = sweep_run(hunt, &fresh, &found) && found.outcome == OUTCOME_FAILED;
    if (!has_failed || inquire(hunt, &found, NULL, "also") != INQUIRY_REPORTED)
        SAY("also", "OK");
    else
        explain(hunt, &found);
    hunt->spent = spent;
    hunt->deadline = deadline;
    hunt->tallies[which] = tally;
}

/* Runs the sweep to its end, through any failures. `fresh` says where the new cases go on from. */
static Course complete(Hunt *hunt, Sweep *sweep, const Sweep *fresh) {
    Result found;
    while ((sweep->solutions = hunt->active) && sweep_run(hunt, sweep, &found)) {
        Result first = found;
        InquiryEnd end = inquire(hunt, &found, stored_name(hunt, &found), "result");
        if (end == INQUIRY_VOID)
            return STARTS_AGAIN;
        if (end == INQUIRY_PASSED_OVER) {
            sweep->next += sweep->stride;
        } else if (found.verdict == VERDICT_DISPUTED && found.witness) {
            hunt->suspected |= only(found.culprit);
            witnesses_rest(&hunt->witnesses, found.culprit);
            sweep->next += sweep->stride;
        } else if (found.verdict == VERDICT_DISPUTED) {
            hunt->has_dispute = true;
        } else {
            hunt->active &= ~only(found.culprit);
            explain(hunt, &found);
            if (verdict_is_undefined(first.verdict))
                look_on(hunt, *fresh, found.culprit);
        }
    }
    return GOES_ON;
}

/* Counted shards are not steered, so that together they run exactly the drawn cases. */
static Sweep fresh_sweep(const Problem *problem) {
    const char *shard = option(problem, "shard");
    bool has_count = option(problem, "count");
    Sweep sweep = {.stride = 1,
                   .is_steered = !(shard && has_count),
                   .is_paced = !has_count && search_may_use("pace"),
                   .end = has_count ? record_count(&problem->options, "count") : UINT64_MAX};
    sweep.end = can_generate(problem) ? sweep.end : 0;
    if (shard) {
        sweep.next = strtoull(shard, NULL, 10) - 1;
        sweep.stride = strtoull(strchr(shard, '/') + 1, NULL, 10);
    }
    sweep.until = record_real(&problem->options, "for");
    if (!has_count && sweep.until == 0) {
        sweep.until = USUAL_SECONDS;
        sweep.thin_until = THIN_SECONDS;
    }
    return sweep;
}

/* The sanitized build takes longer than most bugs need to show, so a scout goes ahead without it.
 * Afterwards the sanitizers have their share of the cases that the scout passed. */
static Course search(Hunt *hunt) {
    const Problem *problem = hunt->problem;
    const Sweep stored = {.is_stored = true,
                          .end = hunt->stored.count + problem->makers.count,
                          .stride = 1,
                          .until = hunt->deadline};
    const Sweep whole = fresh_sweep(problem);
    Sweep fresh = whole;
    Sweep stage = stored;
    steering_free(hunt->steering);
    hunt->steering = steering_create(problem, whole.stride);
    bool scouts = problem_start_builds(problem, "sanitized", hunt->active);
    if (complete(hunt, &stage, &fresh))
        return STARTS_AGAIN;
    if (stage.next < stage.end)
        for (int i = 0; i < MAX_SOLUTIONS; i++)
            record_add_count(&hunt->afterthoughts[i], "stored-left", stage.end - stage.next);
    if (scouts) {
        stage = whole;
        stage.end = MIN(whole.end, SCOUT_CASES * whole.stride);
        stage.until =
            hunt->spent +
            (whole.until > 0 ? MIN(SCOUT_SECONDS, (whole.until - hunt->spent) / 2) : SCOUT_SECONDS);
        stage.thin_until = 0;
        if (complete(hunt, &stage, &fresh))
            return STARTS_AGAIN;
        fresh.next = stage.next;
    }
    Solutions to_fill = search_may_use("filling") ? hunt->active : 0;
    problem_start_builds(problem, "filled", to_fill);
    fresh.sanitized = problem_finish_builds(problem, "sanitized", hunt->active);
    fresh.may_build = true;
    hunt->witnesses.present[WITNESS_FILLED] = problem_finish_builds(problem, "filled", to_fill);
    Sweep rechecks[] = {stored, whole};
    rechecks[1].end = MIN(fresh.next, whole.end);
    for (size_t i = 0; i < COUNT_OF(rechecks) && fresh.sanitized; i++) {
        rechecks[i].is_recheck = true;
        rechecks[i].is_steered = false;
        rechecks[i].sanitized = fresh.sanitized;
        rechecks[i].until = hunt->deadline;
        rechecks[i].thin_until = 0;
        if (complete(hunt, &rechecks[i], &fresh))
            return STARTS_AGAIN;
    }
    return complete(hunt, &fresh, &fresh);
}

/* A pass that rests on nothing is trouble. */
static void must_have_compared(const Hunt *hunt, int which) {
    const Problem *problem = hunt->problem;
    const Tally *tally = &hunt->tallies[which];
    const Program *brute = problem->lineup.brute;
    uint64_t unanswered = tally->alone + tally->skipped;
    bool has_none =
        tally->compared == tally->stored &&
        (tally->stored == 0 || (fresh_sweep(problem).end && tally->discarded + unanswered));
    const char *cause = NULL;
    if (hunt->distinct_inputs.size == 1 && hunt->generated > 1)
        cause = "one-distinct-case";
    else if (has_none && tally->discarded)
        cause = "all-discarded";
    else if (has_none && unanswered && brute)
        cause = "all-too-slow";
    else if (has_none)
        cause = record_get(&hunt->afterthoughts[which], "cut-after-ms") ? "none-finished"
                                                                        : "none-compared";
    else if (brute && !lineup_arbiter(&problem->lineup) && tally->empty_answers == tally->answers &&
             tally->answers > tally->stored)
        cause = "all-empty";
    if (!cause)
        return;
    Record trouble = record_new("trouble", cause);
    tally_describe(tally, &trouble);
    record_add_count(&trouble, "generated", hunt->generated);
    record_add(&trouble, "reference", brute ? brute->file : NULL);
    give_up(&trouble);
}

/* Only the last causes could be cured by more time. */
static const char *thinness(const Hunt *hunt, int which) {
    const Lineup *lineup = &hunt->problem->lineup;
    const Tally *tally = &hunt->tallies[which];
    if (hunt->suspected & only(which))
        return "suspected";
    if (!lineup->brute && !lineup_arbiter(lineup) && tally->compared > tally->stored)
        return hunt->has_dispute ? "disputed" : "no-reference";
    if (lineup->brute && !lineup_arbiter(lineup) &&
        path_hash(lineup->brute->file) == path_hash(lineup->solutions[which]->file))
        return "same-program";
    if (hunt->checker_accepts_nonsense)
        return "lax-checker";
    if (record_get(&hunt->problem->layout, "template") && !option(hunt->problem, "brute"))
        return "template-brute";
    if (!can_generate(hunt->problem))
        return "no-generator";
    return hunt_thinness(hunt, which);
}

static void report_clean(const Hunt *hunt, int which) {
    const Problem *problem = hunt->problem;
    Record record = describe_solution(problem, "result", VERDICT_OK, which);
    hunt_describe(hunt, which, &record);
    record_add(&record, "thin", thinness(hunt, which));
    record_add_flag(&record, "interrupted", lifeline_is_cut());
    record_add(&record, "remark", option(problem, "limit") ? "limited" : NULL);
    if (hunt->generated && hunt->distinct_inputs.size * 4 <= MIN(hunt->generated, 1000)) {
        record_add_count(&record, "distinct", hunt->distinct_inputs.size);
        record_add_count(&record, "generated", hunt->generated);
    }
    record_add_all(&record, &hunt->afterthoughts[which]);
    record_send(&record);
}

void hunt_command(Explainer *explainer) {
    Hunt *hunt = hunt_create();
    Problem *problem = hunt->problem;
    Programs generators = problem_programs(problem, "generator");
    must_build_all(&generators);
    hunt->has_seed = true;
    hunt->explain = explainer;
    hunt->to_explain =
        option(problem, "no-explain") || option(problem, "json") ? 0 : SECONDS_TO_EXPLAIN;
    hunt->deadline = record_real(&problem->options, "for");
    if (!option(problem, "fresh"))
        hunt->stored = stored_cases(problem);
    if (!can_generate(problem) && !option(problem, "count") && !hunt->stored.count &&
        !generators.count)
        die("%s has no spec, no generator and no saved case, so there is nothing to run",
            record_get(&problem->layout, "folder"));
    Programs headers = problem_start_headers(problem);
    while (search(hunt) == STARTS_AGAIN) {
        memset(hunt->tallies, 0, sizeof hunt->tallies);
        set_free(&hunt->distinct_inputs);
        hunt->generated = 0;
        hunt->spent = 0;
        memset(hunt->pace.spent, 0, sizeof hunt->pace.spent);
    }
    for (int i = 0; i < problem->lineup.solution_count; i++) {
        if ((hunt->active & only(i)) && !lifeline_is_cut())
            must_have_compared(hunt, i);
        if ((hunt->active & only(i)) && hunt->tallies[i].compared)
            report_clean(hunt, i);
    }
    SAY("table", "");
    pool_end(hunt->pool);
    finish_builds(&headers);
}

Hunt *hunt_create(void) {
    Hunt *hunt = xalloc(1, sizeof *hunt);
    Problem *problem = hunt->problem = problem_load(NULL);
    Programs programs = problem_programs(problem, NULL);
    must_build_all(&programs);
    enrol_known_mistakes(problem);
    problem->lineup.audits_all = !search_may_use("trust");
    problem->lineup.core_claims = path_join(getenv("DIVERGE_CACHE"), "cores");
    hunt->pool = pool_create(&problem->lineup, problem->jobs);
    hunt->active = all_solutions(problem);
    hunt->witnesses = witnesses_create(problem);
    return hunt;
}

void hunt_describe(const Hunt *hunt, int which, Record *record) {
    const Problem *problem = hunt->problem;
    const char *names[MAX_MEASURES] = {"bytes"};
    const Field *fields[MAX_MEASURES];
    int count = problem_is_drawn(problem) ? case_measured_fields(problem->spec, fields) : 0;
    for (int i = 0; i < count; i++)
        names[i] = fields[i]->name;
    Buf slow = {0};
    cost_describe(&hunt->pace.brute, names, &slow);
    record_add(record, "slow-where", slow.data);
    buf_free(&slow);
    Tally tally = hunt->tallies[which];
    tally.stored = hunt->has_seed ? tally.stored : 0;
    tally_describe(&tally, record);
    if (hunt->has_seed)
        record_add_count(record, "seed", problem->seed);
}
