#include "guess/draft.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LOOSE_FIELDS = 6 };

typedef struct {
    Draft *draft;
    const Table *sample;
    size_t line, end;
} Shaper;

static DraftLine *add_line(Draft *draft) {
    draft->overflowed |= draft->line_count == MAX_DRAFT_LINES;
    draft->line_count = MIN(draft->line_count + 1, MAX_DRAFT_LINES);
    DraftLine *line = &draft->lines[draft->line_count - 1];
    *line = (DraftLine){.first_field = draft->field_count, .depth = draft->depth};
    return line;
}

static DraftLine *open_block(Draft *draft, const char *keyword, const char *operand) {
    DraftLine *line = add_line(draft);
    snprintf(line->keyword, sizeof line->keyword, "%s%.60s", keyword, operand);
    draft->depth++;
    return line;
}

static void close_block(Draft *draft) {
    draft->depth--;
    snprintf(add_line(draft)->keyword, NAME_SIZE, "end");
}

static bool name_is_taken(const Draft *draft, const char *name) {
    for (int i = 0; i < draft->field_count; i++)
        if (strcmp(draft->fields[i].name, name) == 0)
            return true;
    return false;
}

static DraftField *add_field(Draft *draft, const char *letters) {
    DraftField field = {0};
    for (size_t i = 0; !field.name[0] || name_is_taken(draft, field.name); i++)
        snprintf(field.name, NAME_SIZE, i < strlen(letters) ? "%c" : "%c%d",
                 letters[i % strlen(letters)], (int)(i / strlen(letters)) + 1);
    draft->overflowed |= draft->field_count == MAX_DRAFT_FIELDS;
    draft->field_count = MIN(draft->field_count + 1, MAX_DRAFT_FIELDS);
    draft->lines[draft->line_count - 1].field_count++;
    draft->fields[draft->field_count - 1] = field;
    return &draft->fields[draft->field_count - 1];
}

/* The earlier number with this value: one that counts nothing yet if there is one. */
static DraftField *find_count(Draft *draft, size_t value, bool may_be_used) {
    for (int used = 0; used <= may_be_used; used++)
        for (int i = 0; i < draft->field_count; i++)
            if (draft->fields[i].is_visible && draft->fields[i].is_used == used &&
                draft->fields[i].value == (int64_t)value)
                return &draft->fields[i];
    return NULL;
}

static void use_count(char name[NAME_SIZE], DraftField *count, size_t otherwise) {
    if (count) {
        count->is_used = true;
        memcpy(name, count->name, NAME_SIZE);
    } else {
        snprintf(name, NAME_SIZE, "%u", (unsigned)otherwise);
    }
}

/* -1 unless the word is a number. */
static int decimals_of(const Word *word) {
    size_t whole = (*word->text == '-') + strspn(word->text + (*word->text == '-'), "0123456789");
    if (word->is_integer || whole + 1 >= word->size || word->text[whole] != '.' ||
        whole == (*word->text == '-'))
        return word->is_integer ? 0 : -1;
    size_t decimals = strspn(word->text + whole + 1, "0123456789");
    return whole + 1 + decimals == word->size && decimals <= 9 ? (int)decimals : -1;
}

/* Sets the field's type from the words in columns from..to of `rows` lines. */
static void describe(Shaper *s, DraftField *field, size_t rows, size_t from, size_t to) {
    size_t size = table_word(s->sample, s->line, from)->size;
    bool one_size = true;
    bool binary = true;
    int64_t least = INT64_MAX;
    int64_t most = 0;
    for (size_t line = s->line; line < s->line + rows; line++) {
        for (size_t column = from; column < MIN(to, table_width(s->sample, line)); column++) {
            const Word *word = table_word(s->sample, line, column);
            field->is_string |= decimals_of(word) < 0;
            field->decimals = MAX(field->decimals, decimals_of(word));
            one_size &= word->size == size;
            binary &= strspn(word->text, "01") >= word->size;
            least = MIN(least, word->value);
            most = MAX(most, word->value);
        }
    }
    DraftField *length = one_size && size > 1 ? find_count(s->draft, size, true) : NULL;
    bool alone = table_width(s->sample, s->line) == 1 && !field->decimals;
    field->is_string |= alone && one_size && size > 2 &&
                        ((length && (rows > 1 || !length->is_used)) || (binary && size > 4));
    if (field->is_string && one_size &&
        (length || rows > 2 || (size == 1 && (rows > 1 || to - from > 1))))
        use_count(field->length, length, size);
    for (int i = 0; i < s->draft->field_count && !field->is_string && !field->decimals &&
                    rows > 2 && to - from == 1;
         i++) {
        const DraftField *count = &s->draft->fields[i];
        if (count->is_visible && count->value >= most && count->value <= 2 * most &&
            count->value != (int64_t)rows && least >= 1 && !field->most[0])
            memcpy(field->most, count->name, NAME_SIZE);
    }
}

static void add_array(Shaper *s, DraftField *count, size_t rows, size_t from) {
    DraftField *array = add_field(s->draft, "abcd");
    use_count(array->count, count, table_width(s->sample, s->line) - from);
    describe(s, array, rows, from, SIZE_MAX);
}

static bool counts_itself(const Shaper *s, size_t rows) {
    size_t widest = 0;
    for (size_t line = s->line; line < s->line + rows; line++) {
        size_t width = table_width(s->sample, line);
        if (width == 0 || !table_word(s->sample, line, 0)->is_integer ||
            table_word(s->sample, line, 0)->value != (int64_t)width - 1)
            return false;
        widest = MAX(widest, width);
    }
    return widest > (rows > 1 ? 2 : 3);
}

/* One spec line for `rows` lines that are alike, from column `from` on. */
static void add_row(Shaper *s, size_t rows, size_t from, bool in_repeat) {
    size_t width = table_width(s->sample, s->line);
    DraftLine *line = &s->draft->lines[s->draft->line_count - 1];
    DraftField *count = from ? NULL : find_count(s->draft, width, width > (in_repeat ? 2 : 1));
    /* Three rows of three are seldom a matrix while another number still counts nothing. */
    if (count && count->is_used && in_repeat && width == 3 && count != s->draft->fields)
        count = NULL;
    if (width == 0) {
        snprintf(line->keyword, NAME_SIZE, "\"\"");
    } else if (!from && !count && counts_itself(s, rows)) {
        add_array(s, add_field(s->draft, "kc"), rows, 1);
    } else if ((count && width > 1) || width - from > MAX_LOOSE_FIELDS) {
        add_array(s, count, rows, from);
        line->doubt = !count       ? "nothing announces this length"
                      : width <= 3 ? "this may be separate fields"
                                   : NULL;
    } else {
        for (size_t column = from; column < width; column++) {
            bool is_string = decimals_of(table_word(s->sample, s->line, column)) < 0;
            DraftField *field = add_field(s->draft, is_string   ? "sw"
                                                    : in_repeat ? "xyzuv"
                                                                : "nmkq");
            describe(s, field, rows, column, column + 1);
            field->is_visible = !in_repeat && !field->is_string && !field->decimals;
            field->value = table_word(s->sample, s->line, column)->value;
        }
    }
}

static bool are_alike(const Table *sample, size_t first, size_t second) {
    size_t width = table_width(sample, first);
    if (table_width(sample, second) != width)
        return false;
    if (width != 1)
        return true;
    const Word *a = table_word(sample, first, 0);
    const Word *b = table_word(sample, second, 0);
    return a->size == b->size || (decimals_of(a) < 0) == (decimals_of(b) < 0);
}

static size_t run_of(const Shaper *s) {
    size_t run = 1;
    while (s->line + run < s->end && are_alike(s->sample, s->line, s->line + run))
        run++;
    return run;
}

static DraftLine *add_repeat(Shaper *s, const char *count, size_t rows) {
    DraftLine *repeat = open_block(s->draft, "repeat ", count);
    add_line(s->draft);
    add_row(s, rows, 0, true);
    close_block(s->draft);
    s->line += rows;
    return repeat;
}

static bool same_first_word(const Table *sample, size_t first, size_t second) {
    const Word *a = table_word(sample, first, 0);
    const Word *b = table_word(sample, second, 0);
    return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

/* Rows whose first word decides their width are commands. */
static bool add_commands(Shaper *s, DraftField *count) {
    enum { MAX_KINDS = 9 };
    size_t firsts[MAX_KINDS];
    size_t kinds = 0;
    size_t start = s->line;
    for (size_t line = start; line < s->end; line++) {
        size_t kind = 0;
        if (table_width(s->sample, line) == 0 ||
            strcspn(table_word(s->sample, line, 0)->text, "\"\\ \n") >= NAME_SIZE)
            return false;
        while (kind < kinds && !same_first_word(s->sample, firsts[kind], line))
            kind++;
        if (kind == MAX_KINDS ||
            (kind < kinds && table_width(s->sample, firsts[kind]) != table_width(s->sample, line)))
            return false;
        if (kind == kinds)
            firsts[kinds++] = line;
    }
    if (kinds < 2 || kinds == s->end - start)
        return false;
    count->is_used = true;
    open_block(s->draft, "repeat ", count->name);
    for (size_t kind = 0; kind < kinds; kind++) {
        const Word *first = table_word(s->sample, s->line = firsts[kind], 0);
        open_block(s->draft, kind ? "or" : "either", "")->doubt =
            kind ? NULL : "there may be commands that the sample lacks";
        add_line(s->draft);
        snprintf(add_field(s->draft, "o")->literal, NAME_SIZE, "%.*s", (int)first->size,
                 first->text);
        add_row(s, 1, 1, true);
        s->draft->depth -= kind + 1 < kinds;
    }
    close_block(s->draft);
    close_block(s->draft);
    s->line = s->end;
    return true;
}

/* The first count, of those not yet used if any, that announces rows starting here. */
static bool add_counted_rows(Shaper *s, size_t run) {
    Draft *draft = s->draft;
    for (int attempt = 0; attempt < 4; attempt++) {
        for (int i = 0; i < draft->field_count; i++) {
            DraftField *count = &draft->fields[i];
            size_t rows = (size_t)count->value - (attempt == 3);
            if (!count->is_visible || count->value < 2 || rows > s->end - s->line ||
                count->is_used != (attempt == 2 || (attempt == 3 && count->is_used)))
                continue;
            bool splits_run = attempt == 1 && rows < run &&
                              (find_count(draft, run - rows, true) ||
                               table_width(s->sample, s->line) == 1 || run % rows == 0);
            if ((rows == run && rows > 1) || splits_run ||
                (attempt == 1 && counts_itself(s, rows))) {
                char text[2 * NAME_SIZE];
                snprintf(text, sizeof text, "%s%s", count->name, attempt == 3 ? "-1" : "");
                count->is_used = true;
                add_repeat(s, text, rows)->doubt =
                    attempt == 3 ? "if these are a tree's edges, write 'tree u v on n'" : NULL;
                return true;
            }
            if (attempt == 1 && rows > run && rows == s->end - s->line &&
                !find_count(draft, table_width(s->sample, s->line), false) &&
                add_commands(s, count))
                return true;
        }
    }
    return false;
}

/* Whether the line in hand holds a number that counts the rest of its run. */
static bool heads_run(const Shaper *s, size_t run) {
    for (size_t line = s->line; line < s->line + MIN(run, 2); line++)
        for (size_t column = 0; column < MIN(table_width(s->sample, line), 4); column++)
            for (size_t spare = 0; spare <= 1; spare++)
                if (table_word(s->sample, line, column)->value ==
                    (int64_t)(s->line + run - line - 1 + spare))
                    return true;
    return false;
}

static void add_part(Shaper *s, bool in_test) {
    size_t run = run_of(s);
    size_t width = table_width(s->sample, s->line);
    bool is_array =
        width > 1 && find_count(s->draft, width, false) && !find_count(s->draft, run, false);
    if (!is_array && add_counted_rows(s, run))
        return;
    bool may_be_header =
        width <= 4 && (s->line == 0 ? heads_run(s, run) || run < s->end : heads_run(s, run));
    if (run > 3 && !in_test && !is_array && !may_be_header) {
        char text[NAME_SIZE];
        use_count(text, NULL, run);
        add_repeat(s, text, run)->doubt = "nothing announces this number of rows";
        return;
    }
    add_line(s->draft);
    add_row(s, 1, 0, false);
    s->line++;
}

static void open_tests(Shaper *s, Wrap wrap) {
    if (wrap == WRAP_COUNTED) {
        add_line(s->draft);
        open_block(s->draft, "repeat ", add_field(s->draft, "t")->name);
        s->line = 1;
    } else if (wrap == WRAP_SENTINEL) {
        char until[64];
        const char *last = table_word(s->sample, --s->end, 0)->text;
        snprintf(until, sizeof until, "\"%.*s\"", (int)MIN(strcspn(last, "\n"), 40), last);
        open_block(s->draft, "repeat 1..100 until ", until)->doubt =
            "the last line looks like an end mark";
    } else {
        open_block(s->draft, "repeat 1..100", "")->doubt =
            "the rows seem to run to the end of the input";
    }
}

void draft_shape(Draft *draft, const Table *sample, Wrap wrap, int parts) {
    *draft = (Draft){0};
    Shaper s = {draft, sample, 0, sample->line_count};
    if (wrap != WRAP_NONE)
        open_tests(&s, wrap);
    if (wrap != WRAP_NONE && parts == 1 && s.line < s.end && run_of(&s) == s.end - s.line) {
        add_line(draft);
        add_row(&s, s.end - s.line, 0, true);
        s.line = s.end;
    }
    while (s.line < s.end && !draft->overflowed && (wrap == WRAP_NONE || parts-- > 0))
        add_part(&s, wrap != WRAP_NONE);
    if (wrap != WRAP_NONE)
        close_block(draft);
}
