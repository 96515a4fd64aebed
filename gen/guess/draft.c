/* From an outline to a spec: names, ranges and rules. Each bolder guess is kept only if the samples
 * still read against the spec. */
#include "guess/draft.h"

#include "base/text.h"
#include "case/case.h"

#include <stdlib.h>

static bool is_taken(const Draft *d, const char *name) {
    for (int field = 0; field < DRAFT_FIELDS; field++)
        if (text_is(d->names[field], name))
            return true;
    return false;
}

static void name_field(Draft *d, int field, const char *letters) {
    letters = draft_is_string(d, field) ? "sw" : letters;
    for (size_t i = 0, count = strlen(letters); !d->names[field]; i++) {
        char *name = xformat(i < count ? "%c" : "%c%zu", letters[i % count], i / count + 1);
        if (is_taken(d, name))
            free(name);
        else
            d->names[field] = name;
    }
}

static void name_fields(Draft *d) {
    const Step *steps = d->outline.steps;
    int count = d->outline.step_count;
    if (count > 4 && steps[0].singles == 1 && steps[1].kind == STEP_REPEAT &&
        steps[3].kind != STEP_END && steps[count - 1].kind == STEP_END)
        name_field(d, 0, "t");
    for (int at = 0; at < count; at++) {
        const Step *row = &steps[at];
        bool is_alone = at && row[-1].kind == STEP_REPEAT && row[1].kind == STEP_END;
        for (int field = row->field; field < row->field + row->singles; field++)
            name_field(d, field, is_alone && !row->count.kind ? "xyzuv" : "nmkq");
        if (row->kind == STEP_ROW && row->count.kind)
            name_field(d, row->field + row->singles, "abcd");
    }
    for (int field = d->outline.field_count; field < d->reading.field_count; field++)
        name_field(d, field, "xyzuv");
}

static bool fits(const Draft *d) {
    Buf error = {0};
    draft_render(d);
    Spec *spec = spec_parse("draft", d->text, &error);
    Case reading = {.spec = spec};
    bool is_read = spec;
    for (size_t i = 0; i < d->sample_count && is_read; i++)
        is_read = case_read(&reading, &d->samples[i], &error);
    if (spec)
        spec_free(spec);
    case_free(&reading);
    buf_free(&error);
    return is_read;
}

/* The text is kept or freed. */
static bool try_text(const Draft *d, char **place, char *text) {
    char *old = *place;
    *place = text;
    bool is_kept = fits(d);
    *place = is_kept ? text : old;
    free(is_kept ? old : text);
    return is_kept;
}

/* After commands, the order of the reads says nothing. */
static void follow_validator(Draft *d, const TestlibReads *reads) {
    int count = reads->count == d->reading.field_count ? reads->count : 0;
    for (const Step *step = d->outline.steps; step < d->outline.steps + d->outline.step_count;
         step++)
        count = step->kind == STEP_COMMAND ? MIN(step->field, reads->count) : count;
    for (int field = 0; field < count; field++) {
        Buf range = {0};
        if (!testlib_range(reads, field, d->names, &range))
            buf_free(&range);
        else if (try_text(d, &d->ranges[field], range.data))
            d->certain |= field_bit(field);
    }
}

/* A rule is kept if the samples have it. */
static void try_rule(Draft *d, int field, const char *rule) {
    if (try_text(d, &d->ranges[field], xformat("%s %s", d->ranges[field], rule)))
        d->certain &= ~field_bit(field);
}

static void guess_rules(Draft *d) {
    for (int at = 0; at < d->outline.step_count; at++) {
        const Step *step = &d->outline.steps[at];
        int last = step->field + step->singles;
        if (step->kind == STEP_REPEAT && step->count.kind == COUNT_LESS_ONE &&
            step[1].singles >= 2 && step[2].kind == STEP_END) {
            d->is_tree[at] = true;
            d->is_tree[at] = fits(d);
        } else if (at && step[-1].kind == STEP_REPEAT && !d->is_tree[at - 1] &&
                   step->singles >= 2 && draft_bound_of(d, step->field) >= 0 &&
                   draft_bound_of(d, step->field) == draft_bound_of(d, step->field + 1) &&
                   d->reading.seen[step->field].count > 3) {
            char *rule = xformat("except %s", d->names[step->field]);
            try_rule(d, step->field + 1, rule);
            free(rule);
        } else if (step->kind == STEP_ROW && step->count.kind == COUNT_FIELD &&
                   d->reading.seen[last].longest_array > 2) {
            bool is_a_matrix =
                at && step[-1].kind == STEP_REPEAT && step[-1].count.first == step->count.first;
            if (is_a_matrix) {
                try_rule(d, last, "symmetric");
                try_rule(d, last, "diagonal 0");
            } else if (d->reading.seen[last].longest_array > 3 &&
                       draft_bound_of(d, last) == step->count.first) {
                try_rule(d, last, "distinct");
            }
        }
    }
}

/* A start or an end stands once in a large grid. */
static void guess_marks(Draft *d, int field) {
    const Seen *seen = &d->reading.seen[field];
    for (int letter = '!';
         letter <= '~' && seen->as_long && seen->count * seen->longest >= 16 && seen->count > 2;
         letter++) {
        char *rule = xformat("once [%c]", letter);
        if (seen->letters[letter] && !strstr(d->ranges[field], "a-z") &&
            !strstr(d->ranges[field], "A-Z") && !strstr(d->ranges[field], "0-9"))
            try_rule(d, field, rule);
        free(rule);
    }
}

static void guess_clocks(Draft *d) {
    for (int field = 0; field < d->reading.field_count; field++) {
        const Seen *seen = &d->reading.seen[field];
        const char *name = d->names[field];
        if (!seen->letters[':'] || (d->certain & field_bit(field)))
            continue;
        char *clock = xformat("0..23 digits 2 & \":\" & %s_m: 0..59 digits 2", name);
        try_text(
            d, &d->ranges[field],
            xformat(seen->longest > 5 ? "%s & \":\" & %s_s: 0..59 digits 2" : "%s", clock, name));
        free(clock);
    }
}

static bool complete(Draft *d, const TestlibReads *reads) {
    name_fields(d);
    for (int field = 0; field < d->reading.field_count; field++) {
        Buf range = {0};
        if (draft_is_string(d, field))
            draft_add_string(&range, d, &d->reading.seen[field]);
        else
            draft_add_range(&range, d, field);
        d->ranges[field] = range.data;
    }
    if (!fits(d))
        return false;
    follow_validator(d, reads);
    guess_rules(d);
    guess_clocks(d);
    for (int field = 0; field < d->reading.field_count; field++)
        guess_marks(d, field);
    draft_render(d);
    return true;
}

bool draft_spec(const Buf *samples, size_t count, const Buf *validator, Buf *spec) {
    Draft *d = xalloc(1, sizeof *d);
    Table *tables = xalloc(count, sizeof *tables);
    TestlibReads reads = {0};
    bool is_drafted = true;
    *d = (Draft){samples, count, .text = spec};
    for (size_t i = 0; i < count; i++) {
        tables[i] = table_of(&samples[i]);
        is_drafted &= tables[i].word_count && table_width(&tables[i], tables[i].line_count - 1);
    }
    if (validator)
        testlib_scan(&reads, validator);
    d->mark = is_drafted ? table_word(tables, tables->line_count - 1, 0)->text : NULL;
    is_drafted = is_drafted && outline_search(tables, count, reads.count, &d->outline) &&
                 outline_read(&d->outline, tables, count, &d->reading) && complete(d, &reads);
    for (int field = 0; field < DRAFT_FIELDS; field++) {
        free(d->names[field]);
        free(d->ranges[field]);
    }
    for (size_t i = 0; i < count; i++)
        table_free(&tables[i]);
    testlib_free(&reads);
    free(tables);
    free(d);
    return is_drafted;
}
