/* Loading a spec, and working out the roles of its fields. */
#include "spec/parse.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void mark_sizes(const Expr *expr, bool splits_total) {
    if (expr->op == OP_NUMBER)
        return;
    if (expr->op != OP_FIELD) {
        mark_sizes(expr->left, splits_total);
        mark_sizes(expr->right, splits_total);
        return;
    }
    Field *field = expr->field;
    field->splits_total |= splits_total;
    if (field->is_size || field->kind == FIELD_INDEX)
        return;
    field->is_size = true;
    for (int i = 0; i < field->range_count; i++)
        mark_sizes(field->ranges[i].low, false);
}

static void analyse_node(Node *node) {
    if (node->distinct)
        node->loop->has_rules = true;
    for (const Branch *branch = node->branches; branch; branch = branch->next)
        if (branch->required)
            node->loop->has_rules = true;
    if (node->kind != NODE_LOOP)
        return;
    mark_sizes(node->count, false);
    node->has_rules |= node->distinct_rows || node->graph;
    if (node->graph)
        mark_sizes(node->graph->vertices, false);
    if (node->graph && node->count->op == OP_FIELD &&
        !expr_names(node->graph->vertices, node->count->field))
        node->count->field->counts_edges = node;
}

static Field *size_behind(Field *field) {
    return field->is_size ? field : field->points_into;
}

static void analyse_field(const Spec *spec, Field *field) {
    field->is_fixed = !field->except;
    for (int i = 0; i < field->range_count; i++) {
        const Range *range = &field->ranges[i];
        field->is_fixed &= range->low->op == OP_NUMBER && range->high->op == OP_NUMBER;
        for (int other = 0; other < field->id && !field->is_size; other++)
            if (expr_names(range->high, spec->fields[other]))
                field->points_into = size_behind(spec->fields[other]);
    }
    if (field->sorted)
        field->loop->has_rules = true;
    if (field->grid)
        field->grid->has_rules = field->loop->rows_vary = true;
    if (field->kind == FIELD_INDEX)
        field->loop->rows_vary = true;
    for (Node *loop = field->loop; loop && field->total; loop = loop->loop) {
        loop->rows_vary = true;
        mark_sizes(loop->count, true);
    }
}

void spec_analyse(Spec *spec) {
    for (size_t i = 0; i < spec->node_count; i++)
        analyse_node(spec->nodes[i]);
    for (int i = 0; i < spec->field_count; i++)
        analyse_field(spec, spec->fields[i]);
}

Spec *spec_load(const char *path) {
    Buf text = {0};
    Buf error = {0};
    must_read_file(path, MAX_SPEC_BYTES, &text);
    text_decode(&text);
    text_tidy(&text);
    Spec *spec = spec_parse(path, &text, &error);
    if (!spec)
        die("%s", error.data);
    buf_free(&text);
    return spec;
}

/* A string's name stands for its length, an array's for its values. */
static bool takes_limit(const Spec *spec, const Field *field) {
    if (field->kind != FIELD_LENGTH)
        return field->kind == FIELD_NUMBER && !field_is_vertex(field);
    const Field *next = field->id + 1 < spec->field_count ? spec->fields[field->id + 1] : field;
    return next->kind != FIELD_NUMBER || strcmp(next->name, field->name) != 0;
}

void spec_limit(Spec *spec, const char *name_equals_value) {
    size_t length = strcspn(name_equals_value, "=");
    const char *value = name_equals_value + length + (name_equals_value[length] != 0);
    char *end = NULL;
    long double limit = strtold(value, &end);
    if (end == value || *end || !(limit > -9.3e18L && limit < 9.3e18L))
        die("--limit %s: write NAME=N, as in --limit n=10", name_equals_value);
    Buf names = {0};
    bool found = false;
    for (int i = 0; i < spec->field_count; i++) {
        Field *field = spec->fields[i];
        if (!takes_limit(spec, field))
            continue;
        buf_printf(&names, " %s", field->name);
        if (strlen(field->name) != length || strncmp(field->name, name_equals_value, length) != 0)
            continue;
        long double scaled = limit * (long double)expr_apply(OP_POW, 10, field->decimals) + 1e-6L;
        if (scaled < (long double)field->least)
            die("--limit %s: %s allows no value that low", name_equals_value, spec->path);
        field->limit = scaled >= 9.2e18L ? INT64_MAX : (int64_t)scaled - (scaled < 0);
        found = true;
    }
    if (!found)
        die("--limit %s: %s has no such field; it has:%s", name_equals_value, spec->path,
            names.data ? names.data : " none that takes a limit");
    buf_free(&names);
}
