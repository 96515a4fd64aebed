/* SplitMix64, and integer arithmetic alone, so that a seed means the same on every machine. */
#ifndef RNG_H
#define RNG_H

#include "base/hash.h"

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    return hash_mix(rng->state += 0x9E3779B97F4A7C15U);
}

/* Uniform in 0..most, near enough for testing. */
static inline uint64_t rng_upto(Rng *rng, uint64_t most) {
    uint64_t bits = rng_next(rng);
    if (most < UINT32_MAX)
        return (bits >> 32) * (most + 1) >> 32;
    uint64_t choices = most + 1;
    return choices ? bits % choices : bits;
}

static inline bool rng_one_in(Rng *rng, uint64_t odds) {
    return rng_upto(rng, odds - 1) == 0;
}

static inline int bit_length(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* In 0..most, with each number of digits as likely as any other. */
static inline uint64_t rng_log_upto(Rng *rng, uint64_t most) {
    int bits = (int)rng_upto(rng, (uint64_t)bit_length(most));
    if (bits == 0)
        return 0;
    uint64_t least = (uint64_t)1 << (bits - 1);
    return least + rng_upto(rng, MIN(least - 1, most - least));
}

#define RNG_SHUFFLE(rng, type, items, count)                                                       \
    for (size_t left = (count); left > 1; left--) {                                                \
        size_t other = rng_upto((rng), left - 1);                                                  \
        type held = (items)[left - 1];                                                             \
        (items)[left - 1] = (items)[other];                                                        \
        (items)[other] = held;                                                                     \
    }

#endif
