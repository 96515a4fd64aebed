#include "search/cost.h"

#include <inttypes.h>

void cost_was_quick(Cost *cost, const Measures *measures) {
    for (uint32_t i = 0; i < measures->count; i++)
        cost->largest_quick[i] = MAX(cost->largest_quick[i], measures->of[i]);
}

static uint64_t geometric_mean(uint64_t low, uint64_t high) {
    double product = (double)MAX(low, 1) * (double)high;
    double root = (double)high;
    for (int step = 0; step < 80 && root >= 1; step++)
        root = (root + product / root) / 2;
    return root + 1 >= (double)high ? high : (uint64_t)root + 1;
}

/* The measures beyond anything that was quick take the blame, from half way there; further slow
 * cases bisect the rest. Other sizes count for a little, as a cost is often their product. */
void cost_was_slow(Cost *cost, const Measures *measures) {
    Measures point = *measures;
    bool any_suspect = false;
    for (uint32_t i = 0; i < point.count; i++)
        any_suspect |= point.of[i] > cost->largest_quick[i];
    for (uint32_t i = 0; i < point.count; i++) {
        if (point.of[i] > cost->largest_quick[i])
            point.of[i] = geometric_mean(cost->largest_quick[i], point.of[i]);
        else if (i < point.sizes)
            point.of[i] = any_suspect ? geometric_mean(1, point.of[i]) - (point.of[i] > 0)
                                      : point.of[i] - point.of[i] / 4;
        else
            point.of[i] = any_suspect || point.sizes ? 0 : point.of[i] / 2;
    }
    if (point.count && cost->slow_count < MAX_SLOW_POINTS)
        cost->slow[cost->slow_count++] = point;
}

static bool reaches(const Measures *measures, const Measures *point) {
    for (uint32_t i = 0; i < point->count; i++)
        if (measures->of[i] < point->of[i])
            return false;
    return measures->count == point->count;
}

bool cost_would_be_slow(const Cost *cost, const Measures *measures) {
    for (uint32_t i = 0; i < cost->slow_count; i++)
        if (reaches(measures, &cost->slow[i]))
            return true;
    return false;
}

uint64_t cost_slow_bytes(const Cost *cost) {
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < cost->slow_count; i++)
        least = MIN(least, MAX(cost->slow[i].of[0], 1));
    return cost->slow_count ? least : 0;
}

double cost_patience(const Cost *cost) {
    return 1.0 / (1 << MIN(cost->slow_count, 3));
}

static bool is_implied(const Cost *cost, uint32_t which) {
    for (uint32_t i = 0; i < cost->slow_count; i++)
        if (i != which && reaches(&cost->slow[which], &cost->slow[i]) &&
            (i < which || !reaches(&cost->slow[i], &cost->slow[which])))
            return true;
    return false;
}

void cost_describe(const Cost *cost, const char *const *names, Buf *out) {
    enum { MOST_SHOWN = 3 };
    int shown = 0;
    for (uint32_t which = cost->slow_count; which-- > 0 && shown <= MOST_SHOWN;) {
        if (is_implied(cost, which))
            continue;
        const Measures *point = &cost->slow[which];
        const char *joint = shown++ ? ", or " : "";
        if (shown > MOST_SHOWN)
            buf_add_text(out, ", and the like");
        for (uint32_t i = 0; i < point->count && shown <= MOST_SHOWN; i++) {
            if (point->of[i] <= 1)
                continue;
            buf_printf(out, "%s%s >= %" PRIu64, joint, names[i], point->of[i]);
            joint = " with ";
        }
    }
}
