/* What a solution has been through, and how much a pass on that is worth. */
#ifndef TALLY_H
#define TALLY_H

#include "judge/job.h"

typedef struct {
    uint64_t compared, alone, discarded, skipped;
    uint64_t stored, at_limits; /* of those compared */
    uint64_t warm, sanitized, unsanitized;
    const char *host; /* as of the last case */
    uint64_t answers, empty_answers;
    uint64_t largest_made, largest_run; /* in values, or for a generator in bytes */
    bool ran_at_limits, led_with_blank_line, spacing_differs;
    double quickest;
    Usage worst;
} Tally;

/* Counts a case for that solution, whether it passed or failed. */
void tally_add(Tally *tally, const Result *result, int which, bool has_brute);

/* Counts only a run under the sanitizers, of a case that is counted already. */
void tally_add_sanitized(Tally *tally, const Attempt *attempt);

/* Null, or why more cases are needed: a name in report/words.c. */
const char *tally_thinness(const Tally *tally, bool is_drawn);

void tally_describe(const Tally *tally, Record *record);

#endif
