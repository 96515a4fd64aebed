/* The values that a field may take at one place in a case, ranked from the lowest. */
#ifndef DOMAIN_H
#define DOMAIN_H

#include "spec/eval.h"

typedef struct {
    int count; /* of spans, which rise and do not overlap; 0 when no value fits */
    struct {
        int64_t low, high;
    } spans[MAX_RANGES + 2 * MAX_MARKS + 1];
    uint64_t step;
    uint64_t last; /* the highest rank */
} Domain;

void domain_of(Domain *domain, const Field *field, Env *env);

/* What drawing may pick from: within --limit, and without the values that stand only once. */
void domain_to_draw(Domain *domain, const Field *field, Env *env);
void domain_remove(Domain *domain, int64_t value);

/* Keeps low..high, unless that would leave nothing. */
bool domain_narrow(Domain *domain, int64_t low, int64_t high);

bool field_has_extra(const Field *field, int64_t value, Env *env);
bool domain_has(const Domain *domain, int64_t value);
int64_t domain_value(const Domain *domain, uint64_t rank);

/* The rank of the highest value not above `value`, or 0 if there is none. */
uint64_t domain_rank(const Domain *domain, int64_t value);

/* Of two that are as near, the higher. */
int64_t domain_nearest(const Domain *domain, int64_t value);

#endif
