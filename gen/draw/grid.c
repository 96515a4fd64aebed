/* The touches that a grid gets once all its rows are there. */
#include "draw/draw.h"

#include <stdlib.h>

void grid_mark(Case *c, size_t at, const Field *field, Rng *rng) {
    size_t end = case_skip(c, at);
    size_t *places = xalloc(field->mark_count ? end - at : 0, sizeof *places);
    size_t count = 0;
    for (size_t i = at; i < end && field->mark_count; i++)
        if (case_field(c, i) == field)
            places[count++] = i;
    size_t *free_places = places;
    bool has_some = false;
    for (int i = 0; i < field->mark_count && count > 0; i++) {
        if (field->marks[i].kind == MARK_SOME) {
            bool is_last = i + 1 == field->mark_count || field->marks[i + 1].kind != MARK_SOME;
            if (has_some || (!is_last && rng_one_in(rng, 2)))
                continue;
            has_some = true;
        }
        uint64_t where = rng_upto(rng, 3);
        size_t pick = where == 0 ? 0 : where == 1 ? count - 1 : rng_upto(rng, count - 1);
        c->cells[free_places[pick]].value = field->marks[i].value;
        if (pick + 1 < count)
            free_places[pick] = *free_places, free_places++;
        count--;
    }
    free(places);
}

void grid_mirror(Case *c, size_t at, const Field *field) {
    if (!field->symmetric && !field->has_diagonal)
        return;
    size_t *rows = xalloc((size_t)c->cells[at].value, sizeof *rows);
    size_t row = 0;
    for (size_t end = case_skip(c, at); at < end; at++) {
        if (c->cells[at].node != field->loop->id)
            continue;
        size_t width = (size_t)c->cells[at].value;
        rows[row] = at + 1;
        for (size_t column = 0; field->symmetric && column < row && row < width; column++)
            c->cells[rows[row] + column].value = c->cells[rows[column] + row].value;
        if (field->has_diagonal && row < width)
            c->cells[rows[row] + row].value = field->diagonal;
        row++;
    }
    free(rows);
}
