/* From an outline to a spec: names, ranges and rules. Each bolder guess is kept only if the samples
 * still read against the spec. */
#include "guess/draft.h"

#include "base/text.h"
#include "case/case.h"
#include "spec/eval.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Buf *samples;
    size_t sample_count;
    Outline outline;
    Reading reading;
    const char *mark;
    char *names[DRAFT_FIELDS], *ranges[DRAFT_FIELDS];
    uint64_t certain; /* the fields whose ranges are the validator's */
    bool is_tree[MOST_STEPS];
    Buf *text;
} Draft;

static bool is_digits(const Seen *seen) {
    for (int letter = 0; letter < 128; letter++)
        if (seen->letters[letter] && !is_digit(letter))
            return false;
    return true;
}

/* Of those fields the first, and one that counts nothing yet if there is one; or -1. */
static int first_of(const Draft *d, uint64_t fields) {
    uint64_t idle = fields & ~d->outline.counting;
    return fields ? __builtin_ctzll(idle ? idle : fields) : -1;
}

/* Digits are a string if a number announces how many they are, or if they look like bits. */
static bool is_string(const Draft *d, int field) {
    const Seen *seen = &d->reading.seen[field];
    bool is_idle = seen->as_long & ~d->outline.counting;
    bool is_announced = seen->as_long && !seen->longest_array &&
                        seen->longest >= (seen->count > 1 && is_idle   ? 2
                                          : seen->count > 1 || is_idle ? 3
                                                                       : 5);
    bool is_bits = seen->longest > 4 && seen->shortest == seen->longest && seen->count > 1 &&
                   !memchr(&seen->letters['2'], true, 8);
    return seen->numbers < seen->count || (is_digits(seen) && (is_announced || is_bits));
}

static int64_t round_up(int64_t value, int64_t round) {
    while (round < value && round < INT64_MAX)
        round = expr_apply(OP_MUL, round, 10);
    return round;
}

/* More than a few letters of one kind suggest all of that kind. */
static void add_letters(Buf *out, const Seen *seen) {
    static const char *const kinds[] = {"a-z", "A-Z", "0-9"};
    bool listed[128] = {false};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        int count = 0;
        for (int letter = (unsigned char)kinds[kind][0]; letter <= kinds[kind][2]; letter++)
            count += seen->letters[letter];
        for (int letter = (unsigned char)kinds[kind][0]; count > 4 && letter <= kinds[kind][2];
             letter++)
            listed[letter] = true;
        buf_add_text(out, count > 4 ? kinds[kind] : "");
    }
    for (int letter = '!'; letter <= '~'; letter++)
        if (seen->letters[letter] && !listed[letter])
            buf_printf(out, "%s%c", strchr("\\]-", letter) ? "\\" : "", letter);
}

static void add_quoted(Buf *out, const char *text, size_t size) {
    buf_add_byte(out, '"');
    for (size_t i = 0; i < size; i++)
        buf_printf(out, "%s%c", strchr("\"\\", text[i]) ? "\\" : "", text[i]);
    buf_add_byte(out, '"');
}

static void add_string(Buf *out, const Draft *d, const Seen *seen) {
    int length = seen->longest > 1 ? first_of(d, seen->as_long) : -1;
    bool is_listed = seen->word_count <= MOST_WORDS && seen->longest > 1 && length < 0 &&
                     seen->count >= 2 * (size_t)seen->word_count;
    if (is_listed || (seen->letters[0] && seen->word_count <= MOST_WORDS)) {
        for (int i = 0; i < seen->word_count; i++) {
            buf_add_text(out, i ? "|" : "");
            add_quoted(out, seen->words[i]->text, seen->words[i]->size);
        }
    } else if (is_digits(seen) && length < 0 && seen->longest > 18 && seen->most == INT64_MAX) {
        buf_printf(out, "%d..10^%" PRId64, seen->least > 0, round_up((int64_t)seen->longest, 10));
    } else {
        buf_add_byte(out, '[');
        add_letters(out, seen);
        if (length >= 0)
            buf_printf(out, "]{%s}", d->names[length]);
        else if (seen->shortest == seen->longest && seen->count > (seen->longest > 1 ? 2 : 1))
            buf_printf(out, seen->longest > 1 ? "]{%zu}" : "]", seen->longest);
        else
            buf_printf(out, "]{1..%" PRId64 "}", round_up((int64_t)seen->longest, 10));
    }
}

/* The number that a field's many values come close to, and never pass; or -1. */
static int bound_of(const Draft *d, int field) {
    const Seen *seen = &d->reading.seen[field];
    uint64_t bounds = seen->at_most & seen->reaches;
    for (int other = 0; other < field; other++)
        bounds &= ~(d->reading.seen[other].count >= seen->count ? field_bit(other) : 0);
    return bounds && seen->count > 1 && seen->least >= 0 && seen->most > 1 && !seen->decimals &&
                   !(d->outline.counting & field_bit(field))
               ? __builtin_ctzll(bounds)
               : -1;
}

static void add_range(Buf *out, const Draft *d, int field) {
    const Seen *seen = &d->reading.seen[field];
    const Field scale = {.decimals = seen->decimals};
    int64_t one = expr_apply(OP_POW, 10, seen->decimals);
    bool is_a_bit = seen->most == 1 && seen->least == 0 && seen->count > 2 && !seen->decimals;
    int64_t most =
        is_a_bit
            ? 1
            : round_up(expr_apply(OP_MUL, expr_apply(OP_ADD, seen->most, one > 1), one), 10 * one);
    int bound = bound_of(d, field);
    if (bound >= 0 && seen->count > 2 && bound_of(d, field - 1) == bound &&
        (seen->at_least & field_bit(field - 1)))
        buf_add_text(out, d->names[field - 1]);
    else
        write_value(out, &scale, seen->least < 0 ? -most : seen->least == 0 ? 0 : one);
    buf_add_text(out, "..");
    if (bound >= 0)
        buf_printf(out, "%s%s", d->names[bound], !seen->least && (seen->below & field_bit(bound)) ? "-1" : "");
    else
        write_value(out, &scale, most);
}

static bool is_taken(const Draft *d, const char *name) {
    for (int field = 0; field < DRAFT_FIELDS; field++)
        if (text_is(d->names[field], name))
            return true;
    return false;
}

static void name_field(Draft *d, int field, const char *letters) {
    letters = is_string(d, field) ? "sw" : letters;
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

static void add_count(Buf *out, const Draft *d, Count count) {
    static const char *const forms[] = {
        [COUNT_FIELD] = "%s",     [COUNT_LESS_ONE] = "%s-1", [COUNT_AND_ONE] = "%s+1",
        [COUNT_TWICE] = "2*%s",   [COUNT_POWER] = "2^%s",    [COUNT_SUM] = "%s+%s",
        [COUNT_PRODUCT] = "%s*%s"};
    size_t lines = 0;
    for (size_t i = 0; i < d->sample_count; i++)
        lines = MAX(lines, text_line_at(&d->samples[i], d->samples[i].size));
    if (count.kind < COUNT_FIXED)
        buf_printf(out, forms[count.kind], d->names[count.first], d->names[count.second]);
    else if (count.kind == COUNT_FIXED)
        buf_printf(out, "%d", count.first);
    else
        buf_printf(out, "1..%" PRId64, round_up(MAX((int64_t)lines, count.first), 100));
    if (count.kind == COUNT_UNTIL) {
        buf_add_text(out, " until ");
        add_quoted(out, d->mark, strlen(d->mark) - 1);
    }
}

static void end_line(Buf *out, const char *guess, const char *doubt) {
    enum { COMMENT_COLUMN = 36 };
    size_t width = 0;
    while (width < MIN(out->size, COMMENT_COLUMN) && out->data[out->size - width - 1] != '\n')
        width++;
    if (guess || doubt)
        buf_printf(out, "%*s # GUESS: %s%s%s", (int)(COMMENT_COLUMN - width), "",
                   guess ? guess : "", guess && doubt ? "; " : "", doubt ? doubt : "");
    buf_add_byte(out, '\n');
}

/* `ends` of its fields are those of a tree's edge. */
static void add_row(const Draft *d, const Step *row, bool follows, int ends) {
    Buf *out = d->text;
    int array = row->count.kind ? row->field + row->singles : -1;
    bool is_guessed = false;
    for (int field = row->field; field < row->field + row->singles + (array >= 0); field++) {
        buf_printf(out, "%s%s", follows || field > row->field ? ", " : "", d->names[field]);
        if (field == array) {
            buf_add_byte(out, '[');
            add_count(out, d, row->count);
            buf_add_byte(out, ']');
        }
        if (field >= row->field + ends) {
            buf_printf(out, ": %s", d->ranges[field]);
            is_guessed |= !(d->certain & field_bit(field));
        }
    }
    buf_add_text(out, follows || row->singles || array >= 0 ? "" : "\"\"");
    end_line(out, is_guessed ? "correct the range" : NULL,
             row->count.kind >= COUNT_FIXED ? "nothing announces this length"
             : array >= 0 && d->reading.seen[array].longest_array <= 3
                 ? "this may be separate fields"
                 : NULL);
}

static void add_commands(const Draft *d, int indent) {
    const Reading *reading = &d->reading;
    for (int kind = 0; kind < reading->command_count; kind++) {
        const Word *word = reading->commands[kind].word;
        buf_printf(d->text, "%*s%s", indent, "", kind ? "or" : "either");
        end_line(d->text, kind ? NULL : "there may be commands that the samples lack", NULL);
        buf_printf(d->text, "%*s", indent + 2, "");
        add_quoted(d->text, word->text, word->size);
        add_row(
            d,
            &(Step){STEP_ROW, reading->commands[kind].field, reading->commands[kind].singles, {0}},
            true, 0);
    }
    buf_printf(d->text, "%*send\n", indent, "");
}

static void add_repeat(const Draft *d, int at) {
    static const char *const doubts[] = {[COUNT_FIXED] = "nothing announces this number of rows",
                                         [COUNT_FREE] =
                                             "the rows seem to run to the end of the input",
                                         [COUNT_UNTIL] = "the last line looks like an end mark"};
    const Step *step = &d->outline.steps[at];
    if (d->is_tree[at]) {
        buf_printf(d->text, "tree %s %s on %s", d->names[step->field], d->names[step->field + 1],
                   d->names[step->count.first]);
    } else {
        buf_add_text(d->text, "repeat ");
        add_count(d->text, d, step->count);
    }
    end_line(d->text, d->is_tree[at] ? "the samples are trees" : doubts[step->count.kind], NULL);
}

static void render(const Draft *d) {
    int indent = 0;
    buf_cut(d->text, 0);
    for (int at = 0; at < d->outline.step_count; at++) {
        Step step = d->outline.steps[at];
        indent -= step.kind == STEP_END ? 2 : 0;
        buf_printf(d->text, "%*s", step.kind == STEP_COMMAND ? 0 : indent, "");
        if (step.kind == STEP_ROW && step.count.kind == COUNT_FREE)
            step.count.first = (int)d->reading.seen[step.field].longest_array;
        if (step.kind == STEP_ROW)
            add_row(d, &step, false, at && d->is_tree[at - 1] ? 2 : 0);
        else if (step.kind == STEP_COMMAND)
            add_commands(d, indent);
        else if (step.kind == STEP_REPEAT)
            add_repeat(d, at);
        else
            buf_add_text(d->text, "end\n");
        indent += step.kind == STEP_REPEAT ? 2 : 0;
    }
}

static bool fits(const Draft *d) {
    Buf error = {0};
    render(d);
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
        } else if (step->kind == STEP_ROW && step->count.kind == COUNT_FIELD && d->reading.seen[last].longest_array > 2) {
            bool is_a_matrix = at && step[-1].kind == STEP_REPEAT && step[-1].count.first == step->count.first;
            if (is_a_matrix) {
                try_rule(d, last, "symmetric");
                try_rule(d, last, "diagonal 0");
            } else if (d->reading.seen[last].longest_array > 3 && bound_of(d, last) == step->count.first) {
                try_rule(d, last, "distinct");
            }
        }
    }
}

static bool complete(Draft *d, const TestlibReads *reads) {
    name_fields(d);
    for (int field = 0; field < d->reading.field_count; field++) {
        Buf range = {0};
        if (is_string(d, field))
            add_string(&range, d, &d->reading.seen[field]);
        else
            add_range(&range, d, field);
        d->ranges[field] = range.data;
    }
    if (!fits(d))
        return false;
    follow_validator(d, reads);
    guess_rules(d);
    render(d);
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
