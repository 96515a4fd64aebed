/* Where the brute is too slow to be worth asking, as learned from its runs. */
#ifndef COST_H
#define COST_H

#include "base/base.h"
#include "base/measures.h"

enum { MAX_SLOW_POINTS = 64 };

typedef struct {
    uint64_t largest_quick[MAX_MEASURES];
    Measures slow[MAX_SLOW_POINTS]; /* a case that reaches one in every measure is not compared */
    uint32_t slow_count;
} Cost;

void cost_was_quick(Cost *cost, const Measures *measures);
void cost_was_slow(Cost *cost, const Measures *measures);
bool cost_would_be_slow(const Cost *cost, const Measures *measures);

/* Where the only measure is bytes: the least that would be slow, or 0. */
uint64_t cost_slow_bytes(const Cost *cost);

/* The share of its time limit that the brute gets. It falls each time the brute runs out. */
double cost_patience(const Cost *cost);

/* As in "n >= 23, or n >= 950 with q >= 950". There is a name for each measure. */
void cost_describe(const Cost *cost, const char *const *names, Buf *out);

#endif
