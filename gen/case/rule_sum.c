/* `total` and `sum`: how drawing meets them. A sum is checked, and mended while shrinking, as a
 * condition on its loop. */
#include "case/rule.h"

static int64_t lowest(const Domain *domain) {
    return domain->spans[0].low;
}

static int64_t highest(const Domain *domain) {
    return domain->spans[domain->count - 1].high;
}

/* What is left of `amount` once each of `times` values has taken `each`. */
static int64_t left_after(int64_t amount, int64_t times, int64_t each) {
    return expr_apply(OP_SUB, amount, expr_apply(OP_MUL, times, each));
}

/* Leaves enough of the total for the values to come, or takes only a fair share. */
void total_narrow(const Field *field, Env *env, int64_t so_far, int64_t later, bool is_fair,
                  Domain *domain) {
    int64_t left = expr_apply(OP_SUB, expr_eval(field->total, env), so_far);
    int64_t most =
        is_fair ? left / expr_apply(OP_ADD, later, 1) : left_after(left, later, lowest(domain));
    domain_narrow(domain, INT64_MIN, MAX(most, lowest(domain)));
}

void sum_narrow(const Field *field, Env *env, int64_t later, Domain *domain) {
    int64_t so_far = env_aggregate(env, OP_SUM, field, field->loop, 0);
    int64_t least = left_after(expr_apply(OP_SUB, expr_eval(field->sum.low, env), so_far), later,
                               highest(domain));
    int64_t most = left_after(expr_apply(OP_SUB, expr_eval(field->sum.high, env), so_far), later,
                              lowest(domain));
    domain_narrow(domain, MIN(least, highest(domain)), MAX(most, lowest(domain)));
}

int64_t sum_rows_needed(const Field *field, Env *env, const Domain *domain, int64_t rows) {
    int64_t low = expr_eval(field->sum.low, env);
    int64_t high = expr_eval(field->sum.high, env);
    if (lowest(domain) > 0 && left_after(high, rows, lowest(domain)) < 0)
        return high / lowest(domain);
    if (highest(domain) > 0 && left_after(low, rows, highest(domain)) > 0)
        return expr_apply(OP_MUL, low / highest(domain) + 1, 2);
    return rows;
}

static uint64_t sum_of(const uint64_t *ranks, size_t rows) {
    uint64_t sum = 0;
    for (size_t i = 0; i < rows; i++)
        sum = ranks[i] > UINT64_MAX - sum ? UINT64_MAX : sum + ranks[i];
    return sum;
}

/* That sum of values as a sum of ranks, less what distinct ranks need to stay apart. */
static uint64_t in_ranks(int64_t sum, const Domain *domain, size_t rows, uint64_t apart,
                         bool rounds_up) {
    uint64_t above = (uint64_t)MAX(left_after(sum, (int64_t)rows, lowest(domain)), 0);
    uint64_t ranks = above / domain->step + (rounds_up && above % domain->step);
    return ranks - MIN(ranks, apart * rows * (rows - 1) / 2);
}

void sum_fit(const Field *field, Env *env, const Domain *domain, uint64_t *ranks, size_t rows) {
    uint64_t apart = field->node->distinct;
    uint64_t least = in_ranks(expr_eval(field->sum.low, env), domain, rows, apart, true);
    uint64_t most = in_ranks(expr_eval(field->sum.high, env), domain, rows, apart, false);
    uint64_t top = domain->last - apart * (rows - 1);
    for (size_t i = 0; i < rows; i++)
        ranks[i] -= apart * i;
    uint64_t sum = sum_of(ranks, rows);
    for (; sum > most; sum = sum_of(ranks, rows))
        for (size_t i = 0; i < rows; i++)
            ranks[i] = most ? ranks[i] / ((sum - 1) / most + 1) : 0;
    for (size_t i = rows; i-- > 0;) {
        uint64_t share = sum < least ? (least - sum - 1) / (i + 1) + 1 : 0;
        share = MIN(share, top - ranks[i]);
        sum += share;
        ranks[i] += share + apart * i;
        top = MIN(top, ranks[i] - apart * i);
    }
}
