#include "edit/mutate.h"

#include "base/text.h"
#include "edit/edit.h"
#include "spec/eval.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PICKS = 16 };
static const size_t NOWHERE = SIZE_MAX;

static int64_t add(int64_t a, int64_t b) {
    return expr_apply(OP_ADD, a, b);
}

static bool read_back(Mutator *m, const Case *parent) {
    Case *mutant = &m->mutant;
    mutant->spec = parent->spec;
    buf_cut(&m->error, 0);
    if (!case_read(mutant, &m->text, &m->error))
        return false;
    for (size_t at = 0; at < mutant->size; at++)
        if (case_field(mutant, at) && mutant->cells[at].value > case_field(mutant, at)->limit)
            return false;
    return case_hash(mutant, 0, mutant->size) != case_hash(parent, 0, parent->size);
}

static bool mend(Mutator *m, const Case *parent, const Deletion *deletion) {
    if (!edit_case(&m->mended, &m->changed, deletion))
        return false;
    case_write(&m->mended, &m->text);
    return read_back(m, parent);
}

static size_t pick_cell(const Case *c, Rng *rng, bool is_size) {
    for (int tries = 0; tries < PICKS * (is_size ? 8 : 1) && c->size; tries++) {
        size_t at = rng_upto(rng, c->size - 1);
        const Field *field = case_field(c, at);
        if (field && field->is_size == is_size && field->least < field->most &&
            (is_size || field_is_written(field)))
            return at;
    }
    return NOWHERE;
}

/* The next cell of the same field, going round from the end to the start. */
static size_t next_of_its_field(const Case *c, size_t at) {
    size_t next = at;
    do
        next = (next + 1) % c->size;
    while (c->cells[next].node != c->cells[at].node);
    return next;
}

static size_t another_of_its_field(const Case *c, size_t at, Rng *rng) {
    for (uint64_t steps = 1 + rng_log_upto(rng, c->size / 2); steps; steps--)
        at = next_of_its_field(c, at);
    return at;
}

static int64_t either_way(Rng *rng, uint64_t amount) {
    return rng_one_in(rng, 2) ? (int64_t)(amount & INT64_MAX) : -(int64_t)(amount & INT64_MAX);
}

static uint64_t width_of(const Field *field) {
    return (uint64_t)MIN(field->most, field->limit) - (uint64_t)field->least;
}

static int64_t another_value(const Case *c, size_t at, Rng *rng) {
    const Field *field = case_field(c, at);
    int64_t value = c->cells[at].value;
    switch (field->words ? 0 : rng_upto(rng, 6)) {
    case 0:
        return (int64_t)((uint64_t)field->least + rng_upto(rng, width_of(field)));
    case 1:
        return rng_one_in(rng, 2) ? field->least : field->most;
    case 2:
    case 3:
        return add(c->cells[rng_upto(rng, c->size - 1)].value, either_way(rng, rng_upto(rng, 1)));
    case 4:
        return add(value, either_way(rng, rng_log_upto(rng, width_of(field))));
    default:
        return add(value, either_way(rng, 1));
    }
}

/* Moves every value of the field alike, which keeps their pattern. */
static void shift_field(Case *c, size_t first, int64_t factor, int64_t by) {
    size_t at = first;
    do {
        c->cells[at].value = add(expr_apply(OP_MUL, c->cells[at].value, factor), by);
        at = next_of_its_field(c, at);
    } while (at != first);
}

/* Where the two stretches overlap, the copy repeats itself. */
static void copy_stretch(Case *c, size_t from, size_t to, Rng *rng) {
    for (uint64_t left = 1 + rng_log_upto(rng, 15); left; left--) {
        c->cells[to].value = c->cells[from].value;
        from = next_of_its_field(c, from);
        to = next_of_its_field(c, to);
    }
}

/* Neighbours, such as a point, from any place to any other. */
static void copy_neighbours(Case *c, size_t from, size_t to, Rng *rng) {
    for (uint64_t left = 2 + rng_upto(rng, 1); left && MAX(from, to) < c->size; left--) {
        if (!case_field(c, from) || !case_field(c, to) || case_field(c, to)->is_size)
            return;
        c->cells[to++].value = c->cells[from++].value;
    }
}

static void change_values(Case *c, Rng *rng) {
    size_t at = pick_cell(c, rng, false);
    if (at == NOWHERE)
        return;
    size_t other = another_of_its_field(c, at, rng);
    int64_t value = c->cells[at].value;
    uint64_t choice = rng_upto(rng, 8);
    size_t elsewhere = choice == 0 ? pick_cell(c, rng, false) : NOWHERE;
    if (elsewhere != NOWHERE && elsewhere != at) {
        copy_neighbours(c, elsewhere, at, rng);
    } else if (other == at || choice < 4 || (choice >= 7 && case_field(c, at)->words)) {
        c->cells[at].value = another_value(c, at, rng);
    } else if (choice == 4) {
        c->cells[at].value = c->cells[other].value;
        c->cells[other].value = value;
    } else if (choice < 7) {
        copy_stretch(c, at, other, rng);
    } else if (rng_one_in(rng, 2)) {
        shift_field(c, at, 0, rng_one_in(rng, 2) ? value : another_value(c, at, rng));
    } else if (rng_one_in(rng, 4)) {
        shift_field(c, at, 2 + (int64_t)rng_log_upto(rng, width_of(case_field(c, at)) / 64), 0);
    } else {
        shift_field(c, at, 1, expr_apply(OP_SUB, another_value(c, at, rng), value));
    }
}

/* Copies the cells from `at` to `end`. Each loop that the size counts has a span of its rows twice.
 */
static void copy_growing(Case *to, const Case *from, size_t at, size_t end, const Deletion *span) {
    for (; at < end; at = case_skip(from, at)) {
        const Node *node = case_node(from, at);
        int64_t more = span->to - span->from;
        size_t copy = case_add(to, node, add(from->cells[at].value, at == span->cell ? more : 0));
        if (node->kind == NODE_VALUE)
            continue;
        int64_t rows = from->cells[at].value;
        if (node->kind == NODE_LOOP && at > span->cell && rows >= more &&
            from->cells[span->cell].value >= rows - 1 &&
            expr_names(node->count, case_field(from, span->cell))) {
            size_t start = at + 1;
            for (int64_t row = 0; row < MIN(span->from, rows - more); row++)
                start = case_skip_row(from, node, start);
            size_t stop = start;
            for (int64_t row = 0; row < more; row++)
                stop = case_skip_row(from, node, stop);
            copy_growing(to, from, at + 1, stop, span);
            copy_growing(to, from, start, case_skip(from, at), span);
            to->cells[copy].value += more;
        } else {
            copy_growing(to, from, at + 1, case_skip(from, at), span);
        }
        case_close(to, copy);
    }
}

static bool change_size(Mutator *m, const Case *parent, Rng *rng) {
    Deletion span = {.cell = pick_cell(parent, rng, true), .repair = REPAIR_REDIRECT};
    int64_t size = span.cell == NOWHERE ? 0 : parent->cells[span.cell].value;
    if (size < 1 || (uint64_t)size > parent->size)
        return false;
    int64_t length = 1 + (int64_t)rng_log_upto(rng, (uint64_t)size - 1);
    span.from = (int64_t)rng_upto(rng, (uint64_t)(size - length));
    span.to = span.from + length;
    if (rng_one_in(rng, 3))
        return mend(m, parent, &span);
    m->changed.size = 0;
    copy_growing(&m->changed, parent, 0, parent->size, &span);
    if (rng_one_in(rng, 2))
        change_values(&m->changed, rng);
    return mend(m, parent, NULL);
}

bool mutate(Mutator *m, const Case *parent, Rng *rng) {
    case_copy(&m->changed, parent);
    if (rng_one_in(rng, 4))
        return change_size(m, parent, rng);
    do
        change_values(&m->changed, rng);
    while (rng_one_in(rng, 3));
    return mend(m, parent, NULL);
}

bool mutate_cell(Mutator *m, const Case *parent, size_t cell, int64_t value) {
    case_copy(&m->changed, parent);
    m->changed.cells[cell].value = value;
    return mend(m, parent, NULL);
}

bool mutate_pick_move(const Case *parent, Rng *rng, size_t *cell, int64_t *value) {
    enum { LEAST_WIDTH = 16 };
    for (int tries = 0; tries < PICKS; tries++) {
        *cell = pick_cell(parent, rng, false);
        const Field *field = *cell == NOWHERE ? NULL : case_field(parent, *cell);
        if (field && !field->words && !field->points_into && width_of(field) >= LEAST_WIDTH) {
            int64_t end = rng_one_in(rng, 2) ? field->least : MIN(field->most, field->limit);
            int64_t from = parent->cells[*cell].value;
            uint64_t near = 1 + rng_upto(rng, MIN(magnitude(from), INT64_MAX / 2) + LEAST_WIDTH);
            *value = rng_one_in(rng, 2)   ? add(from, either_way(rng, near))
                     : rng_one_in(rng, 2) ? end
                                          : another_value(parent, *cell, rng);
            return true;
        }
    }
    return false;
}

/* The token around a random byte of the text. */
static size_t pick_token(const Buf *text, Rng *rng, size_t *end) {
    size_t start = rng_upto(rng, text->size - 1);
    while (start && !is_space(text->data[start - 1]))
        start--;
    *end = start + strcspn(text->data + start, " \n");
    return start;
}

bool mutate_with_token(Mutator *m, const Case *parent, const char *token, Rng *rng) {
    Buf old = {0};
    size_t end = 0;
    case_write(parent, &old);
    size_t start = pick_token(&old, rng, &end);
    buf_cut(&m->text, 0);
    buf_printf(&m->text, "%.*s%s%s", (int)start, old.data, token, old.data + end);
    buf_free(&old);
    if (!read_back(m, parent))
        return false;
    case_write(&m->mutant, &m->text); /* a decimal gets all its digits, as when it is drawn */
    return true;
}

/* This works on the text, as a big integer has a cell for each digit. */
static bool replace_token(Mutator *m, const Case *parent, int64_t number, Rng *rng) {
    char token[24];
    size_t end = 0;
    if (rng_one_in(rng, 2)) {
        case_write(parent, &m->text);
        number = add(number, strtoll(m->text.data + pick_token(&m->text, rng, &end), NULL, 10));
    }
    snprintf(token, sizeof token, "%" PRId64, number);
    return mutate_with_token(m, parent, token, rng);
}

bool mutate_with_number(Mutator *m, const Case *parent, int64_t number, Rng *rng) {
    size_t at = pick_cell(parent, rng, false);
    if (at == NOWHERE)
        return false;
    if (case_field(parent, at)->words || rng_one_in(rng, 2))
        return replace_token(m, parent, number, rng);
    if (rng_one_in(rng, 2))
        return mutate_cell(m, parent, at, number);
    case_copy(&m->changed, parent);
    shift_field(&m->changed, at, 1,
                rng_one_in(rng, 2) ? number : expr_apply(OP_SUB, number, parent->cells[at].value));
    return mend(m, parent, NULL);
}

void mutator_free(Mutator *m) {
    case_free(&m->mutant);
    case_free(&m->changed);
    case_free(&m->mended);
    buf_free(&m->text);
    buf_free(&m->error);
}
