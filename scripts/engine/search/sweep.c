/* The strategy that takes cases in order: stored ones, or those of a spec or a generator. */
#include "search/hunt.h"

#include "base/path.h"
#include "proc/child.h"
#include "store/meta.h"

#include <unistd.h>

enum { INPUTS_REMEMBERED = 256 };

typedef struct {
    Strategy strategy;
    Hunt *hunt;
    Sweep *sweep;
    uint64_t to_issue;
    double started, last_shown; /* the first is as if the hunt had run without a break */
    Result *found;
    bool has_found;
} Sweeper;

static double time_spent(const Sweeper *self) {
    return child_clock() - self->started;
}

static bool is_drawn(const Problem *problem) {
    return problem->spec && !problem->generators.count;
}

const char *hunt_thinness(const Hunt *hunt, int which) {
    return tally_thinness(&hunt->tallies[which], is_drawn(hunt->problem));
}

static bool has_time(const Sweeper *self) {
    const Sweep *sweep = self->sweep;
    double spent = time_spent(self);
    for (int i = 0; i < MAX_SOLUTIONS && spent >= sweep->until && spent < sweep->thin_until; i++)
        if ((sweep->solutions & only(i)) && hunt_thinness(self->hunt, i))
            return true;
    return sweep->until == 0 || spent < sweep->until;
}

void ask_brute_wisely(const Hunt *hunt, const Cost *cost, Job *job) {
    bool is_measured = job->measures.count > 0;
    job->skips_brute = is_measured && cost_would_be_slow(cost, &job->measures);
    job->brute_bytes = is_measured ? 0 : cost_slow_bytes(cost);
    job->needs_brute = hunt->brute_discards;
}

void learn_cost(Cost *cost, const Result *result) {
    Measures measures =
        result->job.measures.count ? result->job.measures : measures_of_bytes(result->input_bytes);
    if (result->brute == BRUTE_ANSWERED)
        cost_was_quick(cost, &measures);
    else if (result->brute == BRUTE_SLOW && !cost_would_be_slow(cost, &measures))
        cost_was_slow(cost, &measures);
}

/* The sanitizers see the first small cases, the first at the limits, and then a sample. */
static void give_sanitizers_their_share(Job *job, Solutions sanitized, uint32_t limit_number) {
    enum { FIRST_CASES = 48, FIRST_LIMIT_CASES = 16, ONE_IN = 128, LARGE_BYTES = 1 << 14 };
    uint64_t chance = hash_mix(job->number + 1);
    bool whatever_its_size =
        job->origin == ORIGIN_STORED || job->number < FIRST_CASES || chance % ONE_IN == 0 ||
        (limit_number && (limit_number <= FIRST_LIMIT_CASES || chance % 16 == 0));
    bool may_be_large = !job->bytes || job->bytes->size >= LARGE_BYTES;
    job->sanitized = whatever_its_size || (may_be_large && chance % 8 == 0) ? sanitized : 0;
    job->sanitized_bytes = whatever_its_size ? 0 : LARGE_BYTES;
}

/* A hunt judges by its own settings, so even a case that kept its whitespace must fit the spec. */
static void choose_stored(const Hunt *hunt, uint64_t number, Job *job) {
    job->number = number;
    if (number >= hunt->stored.count) {
        maker_job(hunt->problem->makers.each[number - hunt->stored.count], job);
        return;
    }
    Record meta = meta_read(hunt->stored.each[number].meta, NULL);
    stored_job(&hunt->stored.each[number], &meta, job);
    job->checks_spec = true;
    record_free(&meta);
}

static void choose(const Sweeper *self, uint64_t number, Job *job) {
    const Hunt *hunt = self->hunt;
    const Sweep *sweep = self->sweep;
    const Lineup *lineup = &hunt->problem->lineup;
    uint32_t limit_number = 0;
    if (sweep->is_stored) {
        choose_stored(hunt, number, job);
    } else {
        limit_number = fresh_job(hunt->problem, number, job);
        ask_brute_wisely(hunt, &hunt->cost, job);
        job->patience = cost_patience(&hunt->cost);
        job->probes_checker = number < 3 * sweep->stride;
    }
    give_sanitizers_their_share(job, sweep->sanitized & sweep->solutions, limit_number);
    job->solutions = sweep->is_recheck ? 0 : sweep->solutions;
    job->want = sweep->is_recheck ? VERDICT_UB : VERDICT_OK;
    job->compares_solutions = !lineup->brute && !lineup->checker && !hunt->has_dispute;
}

static bool next(Strategy *strategy, Job *job) {
    Sweeper *self = (Sweeper *)strategy;
    while (self->to_issue < self->sweep->end && has_time(self)) {
        *job = (Job){.patience = 1};
        choose(self, self->to_issue, job);
        self->to_issue += self->sweep->stride;
        if (job->solutions || job->sanitized)
            return true;
    }
    return false;
}

void hunt_count(Hunt *hunt, const Result *result, Solutions solutions) {
    const Lineup *lineup = &hunt->problem->lineup;
    for (int i = 0; i < lineup->solution_count; i++)
        if (solutions & only(i))
            tally_add(&hunt->tallies[i], result, i, lineup->brute);
}

static void learn(Hunt *hunt, const Result *result) {
    hunt->checker_accepts_nonsense |= result->accepts_nonsense;
    hunt->brute_discards |= result->brute == BRUTE_DISCARDED;
    if (result->job.origin != ORIGIN_STORED)
        learn_cost(&hunt->cost, result);
    if (result->job.origin == ORIGIN_GENERATED && hunt->distinct_inputs.size < INPUTS_REMEMBERED) {
        hunt->generated++;
        set_add(&hunt->distinct_inputs, result->input_hash);
    }
}

static bool observe(Strategy *strategy, const Result *result) {
    Sweeper *self = (Sweeper *)strategy;
    Hunt *hunt = self->hunt;
    Sweep *sweep = self->sweep;
    self->has_found = sweep->is_recheck ? result->outcome == OUTCOME_FAILED ||
                                              result->outcome == OUTCOME_UNFAITHFUL
                                        : result->outcome >= OUTCOME_FAILED;
    sweep->next = result->job.number + (self->has_found ? 0 : sweep->stride);
    if (self->has_found) {
        *self->found = *result;
    } else if (sweep->is_recheck) {
        for (int i = 0; i < hunt->problem->lineup.solution_count; i++)
            tally_add_sanitized(&hunt->tallies[i], &result->attempts[i]);
    } else {
        learn(hunt, result);
        hunt_count(hunt, result, sweep->solutions);
    }
    return !self->has_found;
}

static void show_progress(Sweeper *self, const Tally *tally) {
    const Sweep *sweep = self->sweep;
    double spent = time_spent(self);
    uint64_t done = tally->compared + tally->alone + tally->discarded + tally->skipped;
    if (spent < self->last_shown + 0.1 || sweep->is_stored)
        return;
    self->last_shown = spent;
    if (!isatty(STDERR_FILENO))
        return;
    double end = spent < sweep->until ? sweep->until : sweep->thin_until;
    if (sweep->end != UINT64_MAX && done) {
        uint64_t left = (sweep->end - sweep->next) / sweep->stride;
        double counted = spent + spent * (double)left / (double)done;
        end = end > 0 ? MIN(end, counted) : counted;
    }
    Record record = record_new("progress", self->hunt->problem->name);
    record_add_count(&record, "cases", done);
    record_add_count(&record, "rate", (uint64_t)((double)done / spent));
    if (end > spent)
        record_add_count(&record, "left", (uint64_t)(end - spent + 0.5));
    record_send(&record);
}

/* Past the deadline two cases may run on: the very first, briefly, and one that looks hung, as it
 * is no larger than those that took no time. */
static bool may_go_on(Strategy *strategy, const Job *awaited, double for_seconds) {
    const double grace = 1.5;
    const double noticeable = 0.25;
    Sweeper *self = (Sweeper *)strategy;
    Hunt *hunt = self->hunt;
    int first = __builtin_ctzll(self->sweep->solutions);
    const Tally *tally = &hunt->tallies[first];
    show_progress(self, tally);
    double over = time_spent(self) - hunt->deadline;
    bool is_first = tally->compared + tally->alone == 0;
    bool looks_hung = awaited->origin == ORIGIN_DRAWN && awaited->cells <= tally->largest_run &&
                      for_seconds > noticeable + 20 * tally->worst.seconds;
    if (hunt->deadline == 0 || over < 0 || (is_first && over < grace) || looks_hung)
        return true;
    for (int i = 0; i < MAX_SOLUTIONS && for_seconds > noticeable; i++)
        if ((self->sweep->solutions & only(i)) && !self->sweep->is_recheck)
            record_add_count(&hunt->afterthoughts[i], "cut-after-ms",
                             (uint64_t)(for_seconds * 1000));
    return false;
}

bool sweep_run(Hunt *hunt, Sweep *sweep, Result *found) {
    Sweeper self = {.strategy = {next, observe, may_go_on},
                    .hunt = hunt,
                    .sweep = sweep,
                    .to_issue = sweep->next,
                    .started = child_clock() - hunt->spent,
                    .last_shown = hunt->spent,
                    .found = found};
    pool_run(hunt->pool, &self.strategy);
    if (!sweep->is_stored || hunt->deadline > 0)
        hunt->spent = time_spent(&self);
    return self.has_found;
}
