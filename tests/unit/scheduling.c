/* The pool's order and window, the plan of sizes, and what is learned of a slow brute. */
#include "unit.h"

#include "draw/plan.h"
#include "search/cost.h"
#include "search/pool.h"

#include <stdlib.h>
#include <time.h>

enum { JOBS = 2000, SLOW_JOB = 5 };

/* It stands in for the work of a case, in a worker. */
static bool take_a_while(const Lineup *lineup, const File *input, Buf *why_not) {
    (void)lineup;
    (void)why_not;
    if (file_size(input) == SLOW_JOB)
        nanosleep(&(struct timespec){0, 200000000}, NULL);
    return true;
}

typedef struct {
    Strategy strategy;
    uint64_t issued, observed, stops_at, most_ahead;
} Counter;

static bool next(Strategy *strategy, Job *job) {
    static char filler[JOBS];
    static Buf bytes = {filler, 0, 0};
    Counter *self = (Counter *)strategy;
    if (self->issued == JOBS)
        return false;
    bytes.size = job->number = self->issued++;
    job->bytes = &bytes;
    job->checks_spec = true;
    self->most_ahead = MAX(self->most_ahead, self->issued - self->observed);
    return true;
}

static bool observe(Strategy *strategy, const Result *result) {
    Counter *self = (Counter *)strategy;
    CHECK(result->job.number == self->observed && result->input_bytes == self->observed);
    return self->observed++ != self->stops_at;
}

static void test_pool(void) {
    static Lineup lineup = {.fits_spec = take_a_while};
    for (int workers = 1; workers <= 5; workers += 2) {
        Pool *pool = pool_create(&lineup, workers);
        Counter stopped = {{next, observe, NULL}, .stops_at = 700};
        Counter whole = {{next, observe, NULL}, .stops_at = JOBS};
        pool_run(pool, &stopped.strategy);
        pool_run(pool, &whole.strategy);
        CHECK(stopped.observed == 701 && whole.observed == JOBS);
        CHECK(whole.most_ahead <= POOL_WINDOW && whole.most_ahead >= (uint64_t)workers);
        pool_end(pool);
    }
}

static void test_plan(void) {
    Buf text = {0};
    Buf error = {0};
    buf_add_text(&text, "n: 1..100000\na[n]: 0..9\n");
    Spec *spec = spec_parse("test", &text, &error);
    Schedule schedule = schedule_of(spec);
    uint32_t at_limits = 0;
    for (uint64_t number = 0; number < 5000; number++) {
        Plan plan;
        plan_case(&plan, &schedule, number, &(Rng){number});
        CHECK(!plan.limit_number || plan.limit_number == ++at_limits);
        CHECK((number == 40) == (plan.limit_number == 1));
    }
    CHECK(at_limits > 10 && at_limits < 500);
    spec_free(spec);
    buf_free(&text);
}

static Measures sizes(uint64_t n, uint64_t q) {
    return (Measures){{n, q}, 2, 2};
}

static bool would_be_slow(const Cost *cost, Measures measures) {
    return cost_would_be_slow(cost, &measures);
}

static void test_cost(void) {
    Cost cost = {0};
    Measures quick = sizes(10, 100);
    Measures slow = sizes(1000, 100);
    cost_was_quick(&cost, &quick);
    CHECK(!would_be_slow(&cost, slow) && cost_patience(&cost) == 1);
    cost_was_slow(&cost, &slow);
    CHECK(would_be_slow(&cost, slow) && would_be_slow(&cost, sizes(200, 50)));
    CHECK(!would_be_slow(&cost, quick) && !would_be_slow(&cost, sizes(50, 100000)));
    CHECK(cost_patience(&cost) < 1);
}

void test_scheduling(void) {
    test_pool();
    test_plan();
    test_cost();
}
