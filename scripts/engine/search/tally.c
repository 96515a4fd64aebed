#include "search/tally.h"

enum { ENOUGH_CASES = 40, MOST_PERCENT_DISCARDED = 80 };

void tally_add_sanitized(Tally *tally, const Attempt *attempt) {
    tally->sanitized += attempt->sanitizer == SANITIZER_CLEAN;
    tally->unsanitized += attempt->sanitizer == SANITIZER_UNABLE;
}

/* Among the cases at the limits some have a few sizes at their least, and so are small. */
static bool is_large(const Tally *tally, uint64_t size) {
    return size >= tally->largest_made / 4;
}

static void add_run(Tally *tally, const Attempt *attempt) {
    tally->warm += attempt->was_warm;
    tally->host = attempt->ran ? attempt->host : tally->host;
    tally->led_with_blank_line |= attempt->led_with_blank_line;
    tally->spacing_differs |= attempt->spacing_differs;
    tally->worst.seconds = MAX(tally->worst.seconds, attempt->usage.seconds);
    tally->worst.bytes = MAX(tally->worst.bytes, attempt->usage.bytes);
    if (attempt->ran && !attempt->failed &&
        (tally->quickest == 0 || attempt->usage.seconds < tally->quickest))
        tally->quickest = MAX(attempt->usage.seconds, 1e-6);
    tally_add_sanitized(tally, attempt);
}

void tally_add(Tally *tally, const Result *result, int which, bool has_brute) {
    const Job *job = &result->job;
    bool is_stored = job->origin == ORIGIN_STORED;
    uint64_t size = is_stored ? 0 : job->origin == ORIGIN_DRAWN ? job->cells : result->input_bytes;
    tally->largest_made = MAX(tally->largest_made, size);
    tally->discarded += result->outcome == OUTCOME_DISCARDED;
    tally->skipped += result->outcome == OUTCOME_SKIPPED;
    if (result->outcome == OUTCOME_DISCARDED || result->outcome == OUTCOME_SKIPPED)
        return;
    bool is_compared = result->outcome == OUTCOME_PASSED ||
                       (result->outcome == OUTCOME_FAILED && (result->has_answer || !has_brute));
    bool is_at_limits = job->is_at_limits && is_large(tally, size);
    tally->compared += is_compared;
    tally->alone += !is_compared;
    tally->stored += is_compared && is_stored;
    tally->at_limits += is_compared && is_at_limits;
    tally->ran_at_limits |= is_at_limits;
    tally->largest_run = MAX(tally->largest_run, size);
    tally->answers += result->has_answer;
    tally->empty_answers += result->has_answer && !result->answer.tokens;
    add_run(tally, &result->attempts[which]);
}

const char *tally_thinness(const Tally *tally, bool is_drawn) {
    uint64_t turned_away = tally->discarded + tally->skipped;
    if (turned_away && (!is_large(tally, tally->largest_run) ||
                        (is_drawn && tally->compared >= ENOUGH_CASES && !tally->ran_at_limits)))
        return "large-ones-invalid";
    if (100 * tally->discarded >
        MOST_PERCENT_DISCARDED * (tally->discarded + tally->compared + tally->alone))
        return "mostly-discarded";
    if (tally->compared < ENOUGH_CASES)
        return tally->alone + tally->skipped > tally->compared ? "slow-brute" : "few-cases";
    return is_drawn && !tally->ran_at_limits ? "none-at-limits" : NULL;
}

void tally_describe(const Tally *tally, Record *record) {
    const struct {
        const char *key;
        uint64_t count;
    } counts[] = {
        {"alone", tally->alone},   {"discarded", tally->discarded}, {"skipped", tally->skipped},
        {"stored", tally->stored}, {"at-limits", tally->at_limits}, {"sanitized", tally->sanitized},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i].count)
            record_add_count(record, counts[i].key, counts[i].count);
    uint64_t made = tally->discarded + tally->compared + tally->alone;
    record_add_count(record, "cases", tally->compared);
    record_add_count(record, "warm", tally->warm);
    record_add_count(record, "cold", tally->compared + tally->alone - tally->warm);
    record_add(record, "host", tally->host);
    record_add_count(record, "percent-discarded", 100 * tally->discarded / MAX(made, 1));
    record_add_real(record, "slowest", tally->worst.seconds);
    record_add_real(record, "peak-mb", (double)tally->worst.bytes / MEGABYTE);
    record_add(record, "remark", tally->led_with_blank_line ? "blank-line" : NULL);
    record_add(record, "remark", tally->spacing_differs ? "spacing" : NULL);
    record_add(record, "remark", tally->unsanitized && !tally->sanitized ? "unsanitized" : NULL);
}
