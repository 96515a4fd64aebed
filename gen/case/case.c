#include "case/case.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

size_t case_skip_row(const Case *c, const Node *loop, size_t at) {
    for (const Node *node = loop->body; node; node = node->next)
        if (node->kind != NODE_TEXT && node->kind != NODE_NEWLINE)
            at = case_skip(c, at);
    return at;
}

uint64_t case_hash(const Case *c, size_t from, size_t to) {
    uint64_t hash = 0;
    for (size_t at = from; at < to; at++)
        if (!case_field(c, at) || case_field(c, at)->kind < FIELD_INDEX)
            hash = hash_pair(hash, (uint64_t)c->cells[at].value);
    return hash;
}

void case_copy(Case *to, const Case *from) {
    to->spec = from->spec;
    to->cells = xgrow(to->cells, &to->room, from->size, sizeof *to->cells);
    to->size = from->size;
    if (from->size)
        memcpy(to->cells, from->cells, from->size * sizeof *to->cells);
}

void case_free(Case *c) {
    free(c->cells);
    *c = (Case){.spec = c->spec};
}

const Branch *branch_at(const Node *either, int64_t which) {
    const Branch *branch = either->branches;
    while (which-- > 0)
        branch = branch->next;
    return branch;
}

int case_measured_fields(const Spec *spec, const Field *fields[MAX_MEASURES]) {
    int count = 0;
    for (int sizes = 1; sizes >= 0; sizes--) {
        for (int i = 0; i < spec->field_count && count < MAX_MEASURES; i++) {
            const Field *field = spec->fields[i];
            bool is_amount = field->kind == FIELD_NUMBER && !field->points_into && !field->decimals;
            if (sizes ? field->is_size : !field->is_size && is_amount)
                fields[count++] = field;
        }
    }
    return count;
}

void case_measure(const Case *c, Measures *measures) {
    uint64_t largest[MAX_FIELDS] = {0};
    for (size_t at = 0; at < c->size; at++) {
        const Field *field = case_field(c, at);
        int64_t value = c->cells[at].value;
        if (field)
            largest[field->id] = MAX(largest[field->id], magnitude(value));
    }
    const Field *fields[MAX_MEASURES];
    int count = case_measured_fields(c->spec, fields);
    *measures = (Measures){.count = (uint32_t)count};
    for (int i = 0; i < count; i++) {
        measures->of[i] = largest[fields[i]->id];
        measures->sizes += fields[i]->is_size;
    }
}
