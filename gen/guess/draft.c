/* Each guessed shape is first written with ranges that allow anything. If the sample reads against
 * that, its values suggest the real ranges. */
#include "guess/draft.h"

#include "base/text.h"
#include "case/case.h"
#include "spec/eval.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    int64_t least, most, longest;
    bool letters[128];
} Seen;

static void observe(const Case *sample, const char *name, Seen *seen) {
    *seen = (Seen){.least = INT64_MAX};
    for (size_t at = 0; at < sample->size; at++) {
        const Field *field = case_field(sample, at);
        int64_t value = sample->cells[at].value;
        if (!field || strcmp(field->name, name) != 0)
            continue;
        if (field->kind == FIELD_LETTER)
            seen->letters[(int)*field->words[value]] = true;
        else if (field->kind == FIELD_LENGTH)
            seen->longest = MAX(seen->longest, value);
        seen->least = MIN(seen->least, value);
        seen->most = MAX(seen->most, (int64_t)magnitude(value));
    }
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

static void add_string(Buf *out, const DraftField *field, const Seen *seen) {
    buf_add_text(out, seen ? "[" : "[!-~");
    if (seen)
        add_letters(out, seen);
    if (strcmp(field->length, "1") == 0)
        buf_add_text(out, "]");
    else if (field->length[0])
        buf_printf(out, "]{%s}", field->length);
    else
        buf_printf(out, "]{1..%" PRId64 "}", seen ? round_up(seen->longest, 10) : MAX_DRAWN_CELLS);
}

static void add_range(Buf *out, const DraftField *field, const Seen *seen) {
    const Field scale = {.decimals = field->decimals};
    int64_t one = expr_apply(OP_POW, 10, field->decimals);
    int64_t most = !seen                                 ? INT64_MAX
                   : seen->most == 1 && seen->least == 0 ? 1
                                                         : round_up(seen->most, 10 * one);
    write_value(out, &scale, !seen || seen->least < 0 ? -most : seen->least < one ? 0 : one);
    buf_add_text(out, "..");
    if (seen && field->most[0])
        buf_add_text(out, field->most);
    else
        write_value(out, &scale, most);
}

/* With no sample, the ranges allow anything. */
static void add_field(Buf *out, const DraftField *field, const Case *sample) {
    if (field->literal[0]) {
        buf_printf(out, "\"%s\"", field->literal);
        return;
    }
    Seen seen;
    if (sample)
        observe(sample, field->name, &seen);
    buf_printf(out, field->count[0] ? "%s[%s]: " : "%s%s: ", field->name, field->count);
    (field->is_string ? add_string : add_range)(out, field, sample ? &seen : NULL);
}

static void render(Buf *out, const Draft *draft, const Case *sample) {
    enum { COMMENT_COLUMN = 36 };
    buf_cut(out, 0);
    for (const DraftLine *line = draft->lines; line < draft->lines + draft->line_count; line++) {
        size_t start = out->size;
        bool has_range = false;
        buf_printf(out, "%*s%s", 2 * line->depth, "", line->keyword);
        for (int i = 0; i < line->field_count; i++) {
            buf_add_text(out, i ? ", " : "");
            add_field(out, &draft->fields[line->first_field + i], sample);
            has_range |= !draft->fields[line->first_field + i].literal[0];
        }
        if (has_range || line->doubt)
            buf_printf(out, "%*s # GUESS: %s%s%s",
                       (int)(COMMENT_COLUMN - MIN(out->size - start, COMMENT_COLUMN)), "",
                       has_range ? "correct the range" : "", has_range && line->doubt ? "; " : "",
                       line->doubt ? line->doubt : "");
        buf_add_byte(out, '\n');
    }
}

/* If the sample reads against the spec in `text`, and `draft` is given, redrafts `text` from it. */
static bool reads(Buf *text, const Buf *sample, const Draft *draft) {
    Buf error = {0};
    Spec *spec = spec_parse("draft", text, &error);
    Case reading = {.spec = spec};
    bool ok = spec && case_read(&reading, sample, &error);
    if (ok && draft)
        render(text, draft, &reading);
    if (spec)
        spec_free(spec);
    case_free(&reading);
    buf_free(&error);
    return ok;
}

static bool fits(Draft *draft, const Buf *sample, Buf *text) {
    for (int attempt = 0; attempt < 2 && !draft->overflowed; attempt++) {
        render(text, draft, NULL);
        if (reads(text, sample, draft) && reads(text, sample, NULL))
            return true;
        for (int i = 0; i < draft->field_count; i++)
            draft->fields[i].most[0] = 0;
    }
    return false;
}

static bool fits_tests(const Table *table, Wrap wrap, const Buf *sample, Buf *text) {
    enum { MAX_PARTS = 6 };
    Draft draft;
    for (int parts = 1; parts <= MAX_PARTS; parts++) {
        draft_shape(&draft, table, wrap, parts);
        if (fits(&draft, sample, text))
            return true;
    }
    return false;
}

static bool ends_with_mark(const Table *table) {
    size_t last = table->line_count - 1;
    const char *text = table_word(table, last, 0)->text;
    bool zeros = text[strspn(text, "0 ")] == '\n';
    bool minus_ones = *text == '-' && text[strspn(text, "-1 ")] == '\n';
    static const char *const marks[] = {"#\n", "*\n", ".\n", "END\n", "end\n", "***\n"};
    bool word = false;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        word |= strcmp(text, marks[i]) == 0;
    return last > 0 && (zeros || minus_ones || word);
}

bool draft_spec(const Buf *sample, Buf *spec) {
    Table table = table_of(sample);
    Draft flat;
    draft_shape(&flat, &table, WRAP_NONE, 0);
    int top_lines = 0;
    bool counts_something = false;
    for (int i = 0; i < flat.line_count; i++)
        top_lines += flat.lines[i].depth == 0 && flat.lines[i].field_count > 0;
    for (int i = 0; i < flat.field_count && i < flat.lines[0].field_count; i++)
        counts_something |= flat.fields[i].is_used;
    bool is_explained = counts_something && top_lines <= 3;
    bool has_test_count =
        table.line_count > 1 && table_width(&table, 0) == 1 && table.words[0].is_integer;
    bool ok = table.word_count &&
              ((has_test_count && !(is_explained && top_lines < 3) &&
                fits_tests(&table, WRAP_COUNTED, sample, spec)) ||
               (ends_with_mark(&table) && !(is_explained && top_lines == 1) &&
                fits_tests(&table, WRAP_SENTINEL, sample, spec)) ||
               fits(&flat, sample, spec) || fits_tests(&table, WRAP_TO_THE_END, sample, spec));
    table_free(&table);
    return ok;
}
