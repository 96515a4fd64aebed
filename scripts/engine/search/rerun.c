/* replay, regress and test: stored cases, each judged as it was when it was found, in fresh
 * processes. Only a long regress has a shortcut. */
#include "search/commands.h"

#include "base/hash.h"
#include "base/path.h"
#include "proc/lifeline.h"
#include "search/cases.h"
#include "search/describe.h"
#include "search/scrutiny.h"
#include "search/tally.h"
#include "store/meta.h"

#include <stdlib.h>

typedef struct {
    Stored stored;
    Record meta;
    uint64_t group; /* cases that are judged alike run together */
    bool is_done;
    Outcome outcome;
    Usage usage;
    char *output; /* for test, where there is no answer */
    Result *stop; /* all of the result, if it left evidence */
} Rerun;

/* The strategy: one solution, on the cases of one group. */
typedef struct {
    Strategy strategy;
    Problem *problem;
    Pool *pool;
    Rerun *cases;
    size_t count, next;
    uint64_t group;
    int which;
    Solutions sanitized, filled;
    Tally *tally;
    bool is_warm, has_stumbled;
} Group;

static bool is_a_test(const Problem *problem) {
    return text_is(record_name(&problem->options), "test");
}

/* A case with a meta file has failed before, perhaps only in a fresh process. */
static bool may_run_warm(const Group *g, const Rerun *rerun) {
    enum { FIRST_COLD = 16, LARGEST_WARM = 1 << 14 };
    return rerun - g->cases >= FIRST_COLD && !rerun->stored.meta &&
           path_size(rerun->stored.input) <= LARGEST_WARM;
}

static bool is_due(const Group *g, const Rerun *rerun) {
    return rerun->group == g->group && !rerun->is_done && (!g->is_warm || may_run_warm(g, rerun));
}

static bool next(Strategy *strategy, Job *job) {
    Group *g = (Group *)strategy;
    while (g->next < g->count && !is_due(g, &g->cases[g->next]))
        g->next++;
    if (g->next == g->count)
        return false;
    job->number = g->next++;
    stored_job(&g->cases[job->number].stored, &g->cases[job->number].meta, job);
    job->cold = !g->is_warm;
    job->audit = is_audited(job->number);
    job->solutions = only(g->which);
    job->keeps_evidence = is_a_test(g->problem) && !job->answer_path;
    job->sanitized = g->sanitized & only(g->which);
    job->panel.of[WITNESS_FILLED] =
        needs_a_filled_build(&g->cases[job->number].meta) ? g->filled : 0;
    return true;
}

static bool observe(Strategy *strategy, const Result *result) {
    Group *g = (Group *)strategy;
    Rerun *rerun = &g->cases[result->job.number];
    g->has_stumbled = g->is_warm && result->outcome >= OUTCOME_FAILED;
    if (g->has_stumbled) {
        evidence_remove(result);
        return false;
    }
    rerun->is_done = true;
    rerun->outcome = result->outcome;
    rerun->usage = result->attempts[g->which].usage;
    rerun->output = result->job.keeps_evidence ? evidence_path(result, "actual") : NULL;
    if (result->outcome >= OUTCOME_FAILED)
        *(rerun->stop = xalloc(1, sizeof *result)) = *result;
    if (result->outcome <= OUTCOME_FAILED)
        tally_add(g->tally, result, g->which, g->problem->lineup.brute);
    return true;
}

/* A saved answer needs no validator but one that is asked for. A test does not lean on the brute or
 * on the spec's lines either, which may be half written. */
static Group group_start(Rerun *cases, size_t count, const Rerun *first, int most_workers) {
    Problem *problem = problem_load(&first->meta);
    if (!option(problem, "validator") && !text_is(record_name(&problem->options), "explain"))
        problem->lineup.validator = NULL;
    if (is_a_test(problem))
        problem->lineup.fits_spec = NULL;
    if (is_a_test(problem) && !option(problem, "brute"))
        problem->lineup.brute = problem->lineup.sanitized_brute = NULL;
    Programs programs = problem_programs(problem, NULL);
    must_build_all(&programs);
    problem->jobs = MIN(problem->jobs, most_workers);
    Solutions lucky = 0;
    for (size_t i = 0; i < count; i++)
        lucky |= needs_a_filled_build(&cases[i].meta) ? all_solutions(problem) : 0;
    return (Group){.strategy = {next, observe, NULL},
                   .problem = problem,
                   .pool = pool_create(&problem->lineup, problem->jobs),
                   .cases = cases,
                   .count = count,
                   .group = first->group,
                   .filled = problem_finish_builds(problem, "filled", lucky),
                   .sanitized =
                       problem_finish_builds(problem, "sanitized", all_solutions(problem))};
}

static void group_run(Group *g, int which, Tally *tally) {
    g->which = which;
    g->next = 0;
    g->tally = tally;
    pool_run(g->pool, &g->strategy);
}

/* Warm results stand only if all of them are passes. */
static void take_the_shortcut(Group *g, int which, Tally *tally) {
    Tally before = *tally;
    g->is_warm = true;
    g->has_stumbled = false;
    group_run(g, which, tally);
    g->is_warm = false;
    if (!g->has_stumbled)
        return;
    *tally = before;
    for (size_t i = 0; i < g->count; i++)
        g->cases[i].is_done = false;
}

/* With one worker a failure has had the machine to itself already. Returns the sanitizers' report.
 */
static const char *weigh(const Group *g, Rerun *rerun) {
    if (rerun->outcome != OUTCOME_FAILED)
        return NULL;
    Confirmation confirmation =
        g->problem->jobs > 1 ? pool_confirm(g->pool, rerun->stop, 0) : CONFIRMED;
    if (confirmation == DISMISSED)
        pool_try(g->pool, &rerun->stop->job, rerun->stop);
    excuse_short_stack(g->problem, g->pool, rerun->stop);
    rerun->outcome = confirmation == CONFIRM_ABANDONED ? OUTCOME_ABANDONED : rerun->stop->outcome;
    return rerun->outcome == OUTCOME_FAILED ? scrutinise(g->problem, g->pool, rerun->stop) : NULL;
}

/* What is wrong with the case itself, or an empty record. A wrong answer cannot be checked again
 * once its answer is gone. */
static Record trouble_of(const Group *g, const Rerun *rerun) {
    Record trouble = {0};
    if (rerun->outcome == OUTCOME_INVALID || rerun->outcome == OUTCOME_TROUBLE)
        return describe_trouble(g->problem, rerun->stop, rerun->stored.input);
    if (rerun->outcome == OUTCOME_ALONE && text_is(record_get(&rerun->meta, "verdict"), "WA") &&
        !record_get(&rerun->meta, "witness")) {
        trouble = record_new("trouble", "answer-is-gone");
        record_add(&trouble, "stored", rerun->stored.input);
    }
    return trouble;
}

static Record describe(const Group *g, const Rerun *rerun, const char *kind, const char *finding) {
    static const char *const repeated[] = {
        "spec",      "brute",      "checker",      "checker-style", "compare",
        "float",     "time-limit", "memory-limit", "input-file",    "include",
        "any-order", "validator",  "interactor",   "output-file"};
    bool has_failed = rerun->outcome == OUTCOME_FAILED;
    Record record = describe_solution(g->problem, kind,
                                      has_failed ? rerun->stop->verdict : VERDICT_OK, g->which);
    record_add(&record, "case", rerun->stored.input);
    if (!has_failed)
        return record;
    describe_evidence(&record, rerun->stop);
    record_add(&record, "finding", finding);
    RECORD_EACH (entry, &g->problem->options) {
        for (size_t i = 0; i < COUNT_OF(repeated); i++) {
            record_add(&record, "option",
                       text_is(entry->key, repeated[i]) ? xformat("--%s", entry->key) : NULL);
            record_add(&record, "option", text_is(entry->key, repeated[i]) ? entry->value : NULL);
        }
    }
    record_add(&record, "option", option(g->problem, "ignore-case") ? "--ignore-case" : NULL);
    return record;
}

static Rerun rerun_of(const Stored *stored) {
    Buf fault = {0};
    Rerun rerun = {.stored = *stored, .meta = meta_read(stored->meta, &fault)};
    if (fault.size)
        die("%s", fault.data);
    rerun.group = meta_judging_hash(&rerun.meta);
    return rerun;
}

static void replay_with(Group *g, Rerun *rerun, int which, Explainer *explain) {
    const double usual_seconds = 30;
    enum { LARGEST_PICTURED = 400 };
    Tally tally = {0};
    rerun->is_done = false;
    group_run(g, which, &tally);
    const char *finding = weigh(g, rerun);
    if (lifeline_is_cut())
        exit(EXIT_INTERRUPTED);
    Record trouble = trouble_of(g, rerun);
    if (trouble.count)
        give_up(&trouble);
    if (rerun->outcome == OUTCOME_DISCARDED)
        die("the brute discards %s (exit status 77), so it is not valid input",
            rerun->stored.input);
    Record record = describe(g, rerun, "replayed", finding);
    tally_describe(&tally, &record);
    record_add(&record, "seed", record_get(&rerun->meta, "seed"));
    record_add(&record, "remark", rerun->outcome == OUTCOME_ALONE ? "no-answer" : NULL);
    if (rerun->outcome == OUTCOME_ALONE && text_is(record_get(&rerun->meta, "verdict"), "OK") &&
        !record_get(&rerun->meta, "slowest"))
        record_add(&record, "remark", "was-a-suspicion");
    if (rerun->outcome == OUTCOME_FAILED && rerun->stop->input_bytes <= LARGEST_PICTURED &&
        !option(g->problem, "trace") && brute_draws(g->problem))
        describe_picture(&record, g->pool, rerun->stored.input);
    bool is_explained = explain && rerun->outcome == OUTCOME_FAILED;
    record_add_flag(&record, "to-be-explained", is_explained);
    record_send(&record);
    if (!is_explained)
        return;
    const Record *options = &g->problem->options;
    Programs generators = problem_programs(g->problem, "generator");
    must_build_all(&generators);
    g->problem->jobs = problem_load(NULL)->jobs;
    explain(g->problem, rerun->stop, finding,
            record_get(options, "for") ? record_real(options, "for") : usual_seconds);
}

void replay_command(Explainer *explain) {
    const char *path = option(problem_load(NULL), "input");
    Stored stored = stored_at(path);
    Rerun rerun = rerun_of(&stored);
    Group g = group_start(&rerun, 1, &rerun, 1);
    const Lineup *lineup = &g.problem->lineup;
    if (!stored.answer && !stored.meta && !lineup->brute && !lineup_arbiter(lineup))
        die("%s has no answer beside it (.out or .ans); add one, or name a --brute", path);
    if (option(g.problem, "trace") && !brute_draws(g.problem))
        die("--trace needs a brute that draws when DIVERGE_TRACE is set (docs/commands.md)");
    for (int which = 0; which < lineup->solution_count; which++)
        replay_with(&g, &rerun, which, explain);
    if (option(g.problem, "trace")) {
        Record record = record_new("picture", "");
        describe_picture(&record, g.pool, path);
        record_send(&record);
    }
}

typedef struct {
    Tally tally;
    uint64_t judged;
    Record first_failure;
    bool has_trouble;
} Score;

/* A case with a meta file but no answer was a crash or a broken limit, so to end well is to pass.
 */
static void report_test(const Group *g, Rerun *rerun, Score *score) {
    const char *finding = weigh(g, rerun);
    Record trouble = trouble_of(g, rerun);
    bool is_unanswered = rerun->outcome == OUTCOME_ALONE && !rerun->stored.meta;
    if (rerun->outcome == OUTCOME_ABANDONED)
        return;
    Record test = describe(g, rerun, "test", finding);
    record_add_real(&test, "own-seconds", rerun->usage.seconds);
    record_add_real(&test, "own-mb", (double)rerun->usage.bytes / MEGABYTE);
    record_add(&test, "output", rerun->output);
    record_add_all(&test, &trouble);
    record_add(&test, "solution", g->problem->lineup.solutions[g->which]->file);
    if (is_unanswered || rerun->outcome == OUTCOME_DISCARDED)
        record_add(&test, "skipped", is_unanswered ? "skipped-unanswered" : "skipped-discarded");
    else
        score->judged++;
    score->has_trouble |= trouble.count > 0;
    if (rerun->outcome == OUTCOME_FAILED && !score->first_failure.count)
        score->first_failure = describe(g, rerun, "summary", finding);
    record_send(&test);
    record_free(&trouble);
    free(rerun->stop);
    rerun->stop = NULL;
}

static void run_group(Rerun *cases, size_t count, size_t first, Score *scores, Record *passes) {
    size_t size = 0;
    for (size_t i = first; i < count; i++)
        size += cases[i].group == cases[first].group;
    Group g = group_start(cases, count, &cases[first], (int)MIN(size, 9999));
    for (int which = 0; which < g.problem->lineup.solution_count; which++) {
        if (!is_a_test(g.problem))
            take_the_shortcut(&g, which, &scores[which].tally);
        group_run(&g, which, &scores[which].tally);
        for (size_t i = first; i < count; i++) {
            if (cases[i].is_done)
                report_test(&g, &cases[i], &scores[which]);
            cases[i].is_done = false;
        }
        record_free(&passes[which]);
        passes[which] = describe_solution(g.problem, "summary", VERDICT_OK, which);
    }
    pool_end(g.pool);
    if (lifeline_is_cut())
        exit(EXIT_INTERRUPTED);
}

/* The case that failed last is a group of its own, so that its verdict comes at once. */
static void run_all(const Problem *problem, Listing listing) {
    static Score scores[MAX_SOLUTIONS];
    static Record passes[MAX_SOLUTIONS];
    Rerun *cases = xalloc(listing.count, sizeof *cases);
    for (size_t i = 0; i < listing.count; i++) {
        cases[i] = rerun_of(&listing.each[i]);
        cases[i].group += failed_last(&listing.each[i]);
    }
    Set groups = {0};
    for (size_t i = 0; i < listing.count; i++)
        if (set_add(&groups, cases[i].group))
            run_group(cases, listing.count, i, scores, passes);
    for (int which = 0; which < problem->lineup.solution_count; which++) {
        Score *score = &scores[which];
        if (!score->judged)
            die("none of the cases of %s has an answer (.out or .ans), so nothing was compared",
                problem->name);
        Record *summary = score->first_failure.count ? &score->first_failure : &passes[which];
        score->tally.compared = score->judged;
        score->tally.alone = 0;
        tally_describe(&score->tally, summary);
        if (score->first_failure.count || !score->has_trouble)
            record_send(summary);
    }
    free(cases);
}

void regress_command(void) {
    const Problem *problem = problem_load(NULL);
    Listing listing = stored_cases(problem);
    const char *folder = record_get(&problem->layout, "folder");
    if (!listing.count)
        die("%s has no saved cases, in %s%s%s; with nothing to run there is no pass", problem->name,
            folder ? folder : "", folder ? " or " : "", problem->cases_folder);
    run_all(problem, listing);
}

void test_command(void) {
    const Problem *problem = problem_load(NULL);
    Listing listing = own_cases(problem);
    if (!listing.count) {
        Record trouble = record_new("trouble", "no-samples");
        record_add(&trouble, "file", problem->lineup.solutions[0]->file);
        record_add(&trouble, "stem", record_get(&problem->layout, "stem"));
        give_up(&trouble);
    }
    run_all(problem, listing);
    if (program_finish_build(problem->lineup.solutions[0])) {
        Programs headers = problem_start_headers(problem);
        finish_builds(&headers);
    }
}
