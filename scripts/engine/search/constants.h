/* The numbers that programs mention, as in 998244353, 1e9+7, 10**5 or 1<<20. */
#ifndef CONSTANTS_H
#define CONSTANTS_H

#include "case/rng.h"

enum { MAX_CONSTANTS = 64 };

typedef struct {
    int64_t each[MAX_CONSTANTS];
    size_t count;
} Constants;

/* Adds those of a text, in any language, but for the smallest, which cases are full of anyway. */
void constants_gather(Constants *constants, const char *text);

/* The same for a file. An executable has none. */
void constants_gather_from(Constants *constants, const char *path);

/* One of them, or a multiple, difference or product; or a number beside that. There must be one. */
int64_t constants_pick(const Constants *constants, Rng *rng);

#endif
