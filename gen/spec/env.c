#include "spec/env.h"

#include <stdlib.h>

enum { MAX_TOTALS = 6 };

/* An aggregate of values[from..upto), which follows them as they change, so that asking for it in
 * every row costs no more than asking once. */
typedef struct {
    const Node *over;
    int64_t counted; /* the value whose occurrences are counted */
    size_t run;      /* the cell of `over` */
    size_t from, upto;
    int64_t sum, carries, count, least, most;
    bool are_ends_stale;
} Totals;

typedef struct Column {
    Kept *values;
    size_t size, room;
    Totals totals[MAX_TOTALS];
    size_t totals_made;
    Bag bag;
} Column;

static Column *column_of(Env *env, const Node *node) {
    env->columns = env->columns ? env->columns : xalloc(env->spec->node_count, sizeof(Column));
    return &env->columns[node->id];
}

void env_free(Env *env) {
    for (size_t id = 0; env->columns && id < env->spec->node_count; id++) {
        free(env->columns[id].values);
        bag_free(&env->columns[id].bag);
    }
    free(env->columns);
    env->columns = NULL;
}

Bag *env_bag(Env *env, const Field *bag) {
    return &column_of(env, bag->node)->bag;
}

static void count_in(Totals *totals, int64_t value) {
    totals->carries +=
        __builtin_add_overflow(totals->sum, value, &totals->sum) ? (value > 0 ? 1 : -1) : 0;
    totals->count += value == totals->counted;
    totals->least = MIN(totals->least, value);
    totals->most = MAX(totals->most, value);
}

static void count_out(Totals *totals, int64_t value) {
    totals->carries -=
        __builtin_sub_overflow(totals->sum, value, &totals->sum) ? (value > 0 ? 1 : -1) : 0;
    totals->count -= value == totals->counted;
    totals->are_ends_stale |= value == totals->least || value == totals->most;
}

void env_keep(Env *env, const Node *node, int64_t value, size_t cell) {
    Column *column = column_of(env, node);
    const Field *field = node->kind == NODE_VALUE ? node->field : NULL;
    column->values = xgrow(column->values, &column->room, column->size + 1, sizeof(Kept));
    column->values[column->size++] = (Kept){value, cell};
    if (field && field->kind == FIELD_BAG)
        bag_free(&column->bag);
    if (field && field->membership == MEMBER_OUT_OF)
        bag_take(env_bag(env, field->from), field->from->bag_order, value, cell);
    if (field && field->into)
        bag_put(env_bag(env, field->into), value, cell);
}

static void pop(Column *column) {
    column->size--;
    for (Totals *totals = column->totals; totals < column->totals + MAX_TOTALS; totals++) {
        if (totals->from > column->size)
            totals->over = NULL;
        else if (totals->over && totals->upto > column->size)
            count_out(totals, column->values[--totals->upto].value);
    }
}

void env_rewind(Env *env, size_t cell) {
    for (size_t id = 0; env->columns && id < env->spec->node_count; id++) {
        Column *column = &env->columns[id];
        while (column->size && column->values[column->size - 1].cell >= cell)
            pop(column);
        if (column->bag.change_count)
            bag_rewind(&column->bag, cell);
    }
}

/* The place of the first value at or after that cell. */
static size_t place_of(const Column *column, size_t cell) {
    size_t low = 0;
    for (size_t high = column->size; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (column->values[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void env_change(Env *env, const Field *field, size_t cell, int64_t value) {
    if (env->cell[field->id] == cell)
        env->of[field->id] = value;
    if (!field->node->is_kept)
        return;
    Column *column = column_of(env, field->node);
    size_t place = place_of(column, cell);
    for (Totals *totals = column->totals; totals < column->totals + MAX_TOTALS; totals++) {
        if (totals->over && place >= totals->from && place < totals->upto) {
            count_out(totals, column->values[place].value);
            count_in(totals, value);
        }
    }
    column->values[place].value = value;
}

static size_t latest_run(Env *env, const Node *loop) {
    const Column *runs = column_of(env, loop);
    return runs->size ? runs->values[runs->size - 1].cell : SIZE_MAX;
}

static Totals *totals_of(Env *env, const Node *node, const Node *over, const int64_t *counted) {
    Column *column = column_of(env, node);
    size_t run = latest_run(env, over);
    Totals *totals = column->totals;
    while (totals < column->totals + MAX_TOTALS &&
           (totals->over != over || (counted && totals->counted != *counted)))
        totals++;
    bool is_known = totals < column->totals + MAX_TOTALS;
    totals = is_known ? totals : &column->totals[column->totals_made++ % MAX_TOTALS];
    if (is_known && totals->run == run)
        return totals;
    size_t from = place_of(column, run);
    *totals = (Totals){.over = over,
                       .counted = counted ? *counted : totals->counted,
                       .run = run,
                       .from = from,
                       .upto = from,
                       .least = INT64_MAX,
                       .most = INT64_MIN};
    return totals;
}

static const Kept *run_of(Env *env, const Node *node, const Node *over, size_t *count) {
    const Column *column = column_of(env, node);
    size_t from = totals_of(env, node, over, NULL)->from;
    *count = column->size - from;
    return *count ? column->values + from : NULL;
}

const Kept *env_run(Env *env, const Field *field, const Node *over, size_t *count) {
    return run_of(env, field->node, over, count);
}

const Kept *env_element(Env *env, const Field *field, const Node *over, int64_t first,
                        int64_t second) {
    size_t count = 0;
    const Kept *rows = run_of(env, over == field->loop ? field->node : field->loop, over, &count);
    if (first < 1 || (uint64_t)first > count)
        return NULL;
    const Kept *element = rows + first - 1;
    if (over != field->loop) {
        const Column *column = column_of(env, field->node);
        size_t start = place_of(column, element->cell);
        size_t end = (uint64_t)first < count ? place_of(column, element[1].cell) : column->size;
        if (second < 1 || (uint64_t)second > end - start)
            return NULL;
        element = column->values + start + second - 1;
    }
    env_touch(env, field, NULL, element->cell);
    return element;
}

int64_t env_aggregate(Env *env, Op op, const Field *field, const Node *over, int64_t counted) {
    const Column *column = column_of(env, field->node);
    Totals *totals = totals_of(env, field->node, over, op == OP_COUNT ? &counted : NULL);
    if (op == OP_SIZE)
        return (int64_t)(column->size - totals->from);
    env_touch(env, field, over, 0);
    if (totals->are_ends_stale && (op == OP_LEAST || op == OP_MOST)) {
        env->work += totals->upto - totals->from;
        totals->run = SIZE_MAX - 1;
        totals = totals_of(env, field->node, over, NULL);
    }
    while (totals->upto < column->size)
        count_in(totals, column->values[totals->upto++].value);
    if (op == OP_SUM)
        return totals->carries > 0 ? INT64_MAX : totals->carries < 0 ? INT64_MIN : totals->sum;
    if (op == OP_COUNT)
        return totals->count;
    return totals->upto == totals->from ? 0 : op == OP_LEAST ? totals->least : totals->most;
}
