/* What must hold between values: totals, order, distinctness, marks, matrices and graphs. */
#include "case/graph.h"
#include "spec/domain.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Case *c;
    Buf *error;
    Env env;
    size_t at, end; /* the loop in hand: its own cell, and the cell after it */
} Checker;

/* Starts a message with the line of the first value at or after `at`, or else of the last one. */
static Buf *blame(Checker *k, size_t at) {
    uint32_t line = 1;
    for (size_t i = 0; i < k->c->size; i++) {
        if (!case_field(k->c, i))
            continue;
        line = k->c->cells[i].line;
        if (i >= at)
            break;
    }
    buf_cut(k->error, 0);
    buf_printf(k->error, "%" PRIu32 ": ", line);
    return k->error;
}

static bool fail(Checker *k, size_t at, const Field *field, const char *cause, int64_t value) {
    buf_printf(blame(k, at), "%s %s", field->name, cause);
    write_value(k->error, field, value);
    return false;
}

static bool is_distinct(Checker *k, const Node *node) {
    Set seen = {0};
    size_t at = k->at;
    while (++at < k->end)
        if (k->c->cells[at].node == node->id &&
            !set_add(&seen, case_hash(k->c, at, case_skip(k->c, at))))
            break;
    set_free(&seen);
    if (at < k->end && node->kind == NODE_VALUE)
        return fail(k, at, node->field, "must be distinct, and repeats ", k->c->cells[at].value);
    if (at < k->end)
        buf_printf(blame(k, at), "%s must be distinct, and this one repeats",
                   node->body->field->name);
    return at == k->end;
}

static bool has_distinct_rows(Checker *k, const Node *loop) {
    Set seen = {0};
    size_t at = k->at + 1;
    int64_t rows = k->c->cells[k->at].value;
    for (; rows > 0 && set_add(&seen, case_hash(k->c, at, case_skip_row(k->c, loop, at))); rows--)
        at = case_skip_row(k->c, loop, at);
    set_free(&seen);
    if (rows)
        buf_add_text(blame(k, at), "the rows must be distinct, and this one repeats");
    return rows == 0;
}

static bool is_sorted(Checker *k, const Field *field) {
    int64_t previous = INT64_MIN;
    for (size_t at = k->at; at < k->end; at++) {
        if (case_field(k->c, at) != field)
            continue;
        if (k->c->cells[at].value < previous)
            return fail(k, at, field, "must be sorted, and falls to ", k->c->cells[at].value);
        previous = k->c->cells[at].value;
    }
    return true;
}

static bool has_marks(Checker *k, const Field *field) {
    const Mark *one_of_some = NULL;
    bool holds_some = false;
    for (const Mark *mark = field->marks; mark < field->marks + field->mark_count; mark++) {
        size_t found = 0;
        for (size_t at = k->at; at < k->end; at++)
            if (k->c->cells[at].value == mark->value && case_field(k->c, at) == field && found++ &&
                mark->kind == MARK_ONCE)
                return fail(k, at, field, "must not hold a second ", mark->value);
        if (!found && mark->kind != MARK_SOME)
            return fail(k, k->end - 1, field, "must somewhere hold ", mark->value);
        one_of_some = mark->kind == MARK_SOME ? mark : one_of_some;
        holds_some |= mark->kind == MARK_SOME && found;
    }
    return !one_of_some || holds_some ||
           fail(k, k->end - 1, field, "must hold one of the values after 'some', such as ",
                one_of_some->value);
}

static bool is_matrix(Checker *k, const Field *field) {
    size_t *rows = xalloc((size_t)k->c->cells[k->at].value, sizeof *rows);
    size_t row = 0;
    Domain domain;
    domain_of(&domain, field, k->env);
    bool ok = true;
    for (size_t at = k->at; ok && at < k->end; at++) {
        if (k->c->cells[at].node != field->loop->id)
            continue;
        const Cell *cells = k->c->cells;
        size_t width = (size_t)cells[at].value;
        rows[row] = at + 1;
        for (size_t column = 0; ok && column < width; column++) {
            int64_t value = cells[rows[row] + column].value;
            bool mirrored = field->symmetric && column < row && row < width;
            if (field->has_diagonal && column == row && value != field->diagonal)
                ok = fail(k, at, field, "must on its diagonal be ", field->diagonal);
            else if (field->has_diagonal && column != row && value == field->diagonal &&
                     field->is_fixed && !domain_has(&domain, value))
                ok = fail(k, at, field, "may only on its diagonal be ", value);
            else if (mirrored && value != cells[rows[column] + row].value)
                ok = fail(k, at, field, "must be symmetric, and nothing mirrors ", value);
        }
        row++;
    }
    free(rows);
    return ok;
}

static bool has_required_branches(Checker *k, const Node *either) {
    uint64_t taken = 0;
    for (size_t at = k->at; at < k->end; at++)
        if (k->c->cells[at].node == either->id)
            taken |= (uint64_t)1 << k->c->cells[at].value;
    for (const Branch *branch = either->branches; branch; branch = branch->next, taken >>= 1) {
        if (branch->required && !(taken & 1)) {
            buf_printf(
                blame(k, k->end - 1),
                "the repeat that ends here lacks the branch that line %zu of the spec requires",
                branch->line);
            return false;
        }
    }
    return true;
}

static bool is_graph(Checker *k, const Node *loop) {
    Edge *edges = graph_edges(k->c, k->at);
    int64_t vertices = expr_eval(loop->graph->vertices, k->env);
    size_t culprit = 0;
    const char *fault = graph_fault(loop->graph, (size_t)MAX(vertices, 0), edges,
                                    (size_t)k->c->cells[k->at].value, &culprit);
    free(edges);
    if (!fault)
        return true;
    size_t at = k->at + 1;
    while (culprit-- > 0)
        at = case_skip_row(k->c, loop, at);
    buf_add_text(blame(k, at), fault);
    return false;
}

static bool field_obeys(Checker *k, const Node *loop, const Field *field) {
    if (field->sorted && field->loop == loop && !is_sorted(k, field))
        return false;
    if (field->grid != loop)
        return true;
    return has_marks(k, field) &&
           ((!field->symmetric && !field->has_diagonal) || is_matrix(k, field));
}

static bool loop_obeys(Checker *k, const Node *loop) {
    const Spec *spec = k->c->spec;
    /* Nodes are numbered in the order of the spec, so a loop's own follow it. */
    size_t end = loop->next ? loop->next->id : spec->node_count;
    for (size_t id = loop->id + 1; id < end; id++) {
        const Node *node = spec->nodes[id];
        if (node->kind == NODE_VALUE && !field_obeys(k, loop, node->field))
            return false;
        if (node->loop == loop && node->distinct && !is_distinct(k, node))
            return false;
        if (node->loop == loop && node->kind == NODE_EITHER && !has_required_branches(k, node))
            return false;
    }
    return (!loop->distinct_rows || has_distinct_rows(k, loop)) &&
           (!loop->graph || is_graph(k, loop));
}

bool case_obeys_rules(const Case *c, Buf *error) {
    Checker k = {.c = c, .error = error};
    Env sums = {0};
    for (size_t at = 0; at < c->size; at++) {
        const Node *node = case_node(c, at);
        if (node->has_rules) {
            k.at = at;
            k.end = case_skip(c, at);
            if (!loop_obeys(&k, node))
                return false;
        }
        if (node->kind != NODE_VALUE)
            continue;
        const Field *field = node->field;
        k.env[field->id] = c->cells[at].value;
        if (!field->total)
            continue;
        sums[field->id] = expr_apply(OP_ADD, sums[field->id], c->cells[at].value);
        if (sums[field->id] > expr_eval(field->total, k.env))
            return fail(&k, at, field, "adds up to more than its total of ",
                        expr_eval(field->total, k.env));
    }
    return true;
}
