/* What can be said of an output without knowing the problem, and what has held of all answers. */
#ifndef TRAITS_H
#define TRAITS_H

#include "base/measures.h"
#include "proc/file.h"

/* The kinds of token. A short word has one of the bits above these, by its hash. */
enum {
    HAS_ZERO = 1,
    HAS_MINUS_ONE = 2,
    HAS_NEGATIVE = 4, /* a whole number below -1 */
    HAS_POSITIVE = 8,
    HAS_REAL = 16, /* a number that is not written as a whole one, or nan or inf */
    HAS_TEXT = 32,
};

typedef struct {
    uint64_t hash; /* equal for files of equal tokens, and 0 for one that has none */
    uint64_t tokens;
    uint64_t largest; /* of its whole numbers, without the sign; it sticks at the top */
    uint32_t kinds;
} Traits;

Traits traits_of(const File *file);

typedef struct {
    uint32_t absent;  /* HAS_NEGATIVE and HAS_REAL, if no answer had them */
    uint64_t modulus; /* if set, every number was below it */
    bool counts_tokens;
    int tokens_by; /* they were as many as this measure; or with -1, always `tokens` */
    uint64_t tokens;
} Norms;

static inline bool norms_are_set(const Norms *norms) {
    return norms->absent || norms->modulus || norms->counts_tokens;
}

/* Null, or the norm that the output breaks: a name in report/words.c. */
const char *norm_broken(const Norms *norms, const Traits *output, const Measures *measures);

#endif
