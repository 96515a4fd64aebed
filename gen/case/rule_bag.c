/* `in`, `out of` and `not in`. The bags themselves are kept up to date by the Env. */
#include "case/rule.h"

const char *member_fault(const Field *field, int64_t value, Env *env) {
    const Bag *bag = env_bag(env, field->from);
    BagOrder order = field->from->bag_order;
    if (field->membership == MEMBER_NOT_IN)
        return bag_has(bag, value) ? "is already in" : NULL;
    if (field->kind == FIELD_DROP)
        return bag->size ? NULL : "finds nothing in";
    if (!bag_has(bag, value))
        return "is not in";
    bool must_be_next = field->membership == MEMBER_OUT_OF && order != BAG_ANY;
    return must_be_next && value != bag_next(bag, order) ? "is not the next in" : NULL;
}

/* Where chance finds no free value, the cursor goes through them all in turn. */
static int64_t candidate(const Field *field, const Domain *domain, const Bag *bag, Rng *rng,
                         uint64_t *cursor) {
    if (field->membership == MEMBER_NOT_IN) {
        *cursor = *cursor < domain->last ? *cursor + 1 : 0;
        return domain_value(domain, rng ? rng_upto(rng, domain->last) : *cursor);
    }
    if (field->membership == MEMBER_OUT_OF && field->from->bag_order != BAG_ANY)
        return bag_next(bag, field->from->bag_order);
    uint64_t choice = rng ? rng_upto(rng, 3) : 3;
    size_t which = !rng          ? (*cursor)++ % bag->size
                   : choice == 0 ? bag->size - 1
                                 : rng_upto(rng, bag->size - 1);
    return bag_member(bag, which);
}

bool member_repair(const Field *field, const Domain *domain, Env *env, Rng *rng, uint64_t *cursor,
                   int64_t *value) {
    enum { BY_CHANCE = 4, FEW = 24, MANY = 4096 };
    const Bag *bag = env_bag(env, field->from);
    bool wants_a_member = field->membership != MEMBER_NOT_IN;
    if (!member_fault(field, *value, env))
        return true;
    if (wants_a_member && (!bag->size || field->kind == FIELD_DROP))
        return false;
    int most = wants_a_member || bag->size > domain->last ? FEW : MANY;
    for (int tries = 0; tries < most; tries++, env->work++) {
        uint64_t unmoved = *cursor;
        bool by_chance = rng && (wants_a_member || tries < BY_CHANCE);
        *value =
            candidate(field, domain, bag, by_chance ? rng : NULL, by_chance ? &unmoved : cursor);
        if (domain_has(domain, *value) && !member_fault(field, *value, env))
            return true;
    }
    return false;
}
