/* The fields of one spec line. */
#include "spec/parse.h"

#include "base/text.h"

#include <string.h>

Node *parse_add_node(Parser *p, Chain *chain, NodeKind kind) {
    Spec *spec = p->spec;
    Node *node = lex_alloc(p, sizeof *node);
    *node = (Node){.kind = kind, .id = (uint32_t)spec->node_count, .at = p->at, .loop = p->loop};
    spec->nodes = xgrow(spec->nodes, &spec->node_room, spec->node_count + 1, sizeof(Node *));
    spec->nodes[spec->node_count++] = node;
    *(chain->last ? &chain->last->next : &chain->first) = node;
    chain->last = node;
    return node;
}

Field *parse_new_field(Parser *p, FieldKind kind, const char *name, size_t at) {
    if (p->spec->field_count == MAX_FIELDS)
        lex_fail(p, at, "a spec may have at most %d fields", MAX_FIELDS);
    Field *field = lex_alloc(p, sizeof *field);
    *field = (Field){.id = p->spec->field_count, .kind = kind, .name = name, .at = at, .step = 1};
    field->loop = p->loop;
    field->limit = field->least = INT64_MAX;
    field->most = INT64_MIN;
    return p->spec->fields[p->spec->field_count++] = field;
}

void parse_set_range(Parser *p, Field *field, Expr *low, Expr *high) {
    if (field->range_count == MAX_RANGES)
        lex_fail(p, p->at, "a field may have at most %d alternatives", MAX_RANGES);
    if (low->least > high->most)
        lex_fail(p, field->at, "the range of '%s' is empty: it starts above its end", field->name);
    field->ranges[field->range_count++] = (Range){low, high};
    field->least = MIN(field->least, low->least);
    field->most = MAX(field->most, high->most);
}

void parse_make_visible(Parser *p, Field *field) {
    for (int i = 0; i < p->visible_count; i++)
        if (strcmp(p->visible[i]->name, field->name) == 0)
            lex_fail(p, field->at, "'%s' already names a field on line %zu", field->name,
                     spec_line_of(p->spec, p->visible[i]->at));
    p->visible[p->visible_count++] = field;
}

Node *parse_add_loop(Parser *p, Chain *chain, const char *name, LoopStyle style) {
    size_t at = p->at;
    Expr *count = expr_parse_whole(p, "a count");
    Field *length = NULL;
    if (lex_take(p, "..")) {
        length = parse_new_field(p, FIELD_LENGTH, name, at);
        if (count->least < 0)
            count = expr_combine(p, OP_MAX, count, expr_number(p, 0));
        parse_set_range(p, length, count, expr_parse_whole(p, "a count"));
        parse_add_node(p, chain, NODE_VALUE)->field = length;
        count = expr_field(p, length);
    }
    if (count->least > MAX_CELLS)
        lex_fail(p, at, "a case may hold at most %d values", MAX_CELLS);
    Node *loop = parse_add_node(p, chain, NODE_LOOP);
    loop->at = at;
    loop->style = style;
    loop->count = count;
    loop->field = length;
    return loop;
}

/* ranges = sum (".." sum)? ("|" ranges)? */
static void parse_ranges(Parser *p, Field *field) {
    Range ranges[MAX_RANGES];
    int count = 0;
    do {
        if (count == MAX_RANGES)
            lex_fail(p, p->at, "a field may have at most %d alternatives", MAX_RANGES);
        Expr *low = expr_parse(p);
        Expr *high = lex_take(p, "..") ? expr_parse(p) : low;
        ranges[count++] = (Range){low, high};
        field->decimals = MAX(field->decimals, MAX(low->decimals, high->decimals));
    } while (lex_take(p, "|"));
    for (int i = 0; i < count; i++) {
        Expr *low = expr_with_decimals(p, ranges[i].low, field->decimals);
        parse_set_range(p, field, low, expr_with_decimals(p, ranges[i].high, field->decimals));
    }
}

/* The word's place in the field's list, at the end of it if it is new. */
static int add_word(Parser *p, Field *field, const char *word) {
    enum { MAX_WORDS = 1024 };
    if (!field->words)
        field->words = lex_alloc(p, MAX_WORDS * sizeof *field->words);
    for (int i = 0; i < field->word_count; i++)
        if (strcmp(field->words[i], word) == 0)
            return i;
    if (field->word_count == MAX_WORDS)
        lex_fail(p, p->at, "a list may have at most %d words", MAX_WORDS);
    field->words[field->word_count] = word;
    return field->word_count++;
}

/* words = STRING ("|" STRING)* */
static void parse_words(Parser *p, Field *field) {
    field->kind = FIELD_WORD;
    do {
        size_t at = p->at;
        const char *word = lex_string(p);
        if (!word || !*word || strchr(word, ' '))
            lex_fail(p, at, "expected one word in quotes, with no space in it");
        add_word(p, field, word);
    } while (lex_take(p, "|"));
    parse_set_range(p, field, expr_number(p, 0), expr_number(p, field->word_count - 1));
}

static int64_t parse_constant(Parser *p, Field *field) {
    size_t at = p->at;
    Expr *expr = expr_with_decimals(p, expr_parse(p), field->decimals);
    if (expr->op != OP_NUMBER)
        lex_fail(p, at, "expected a number that depends on no field");
    return expr->number;
}

/* Reads the values after `once`, `required` or `diagonal`: [letters], or NUMBER ("|" NUMBER)*. */
static int parse_values(Parser *p, Field *field, int64_t values[MAX_MARKS]) {
    int count = 0;
    if (field->kind == FIELD_NUMBER) {
        do
            values[count++] = parse_constant(p, field);
        while (count < MAX_MARKS && lex_take(p, "|"));
        return count;
    }
    char letters[128] = "";
    if (field->kind != FIELD_LETTER || lex_peek(p) != '[')
        lex_fail(p, p->at, "expected a number after numbers, or [letters] after letters");
    lex_letters(p, letters);
    if (strlen(letters) > MAX_MARKS || strchr(letters, ' '))
        lex_fail(p, p->at, "expected at most %d letters before this, and no space", MAX_MARKS);
    for (; letters[count]; count++)
        values[count] = add_word(p, field, lex_copy(p, letters + count, 1));
    return count;
}

/* Rows of one fixed width inside a repeat make a grid. Any other row stands alone. */
static Node *grid_of(Parser *p, const Field *field, size_t at, bool needs_rows) {
    Node *row = field->loop;
    if (!row || row->style == LOOP_LINES)
        lex_fail(p, at, "this applies only to an array or a string");
    bool is_grid = row->loop && row->loop->style == LOOP_LINES;
    for (int i = 0; is_grid && i < p->spec->field_count; i++)
        is_grid =
            p->spec->fields[i]->loop != row->loop || !expr_names(row->count, p->spec->fields[i]);
    if (needs_rows && !is_grid)
        lex_fail(p, at, "this applies only to a matrix: rows of one width in a repeat");
    return is_grid ? row->loop : row;
}

static void parse_marks(Parser *p, Field *field, size_t at, MarkKind kind) {
    int64_t values[MAX_MARKS];
    field->grid = grid_of(p, field, at, false);
    for (int i = 0, count = parse_values(p, field, values); i < count; i++) {
        if (field->mark_count == MAX_MARKS)
            lex_fail(p, at, "a field may have at most %d such values", MAX_MARKS);
        field->marks[field->mark_count++] = (Mark){values[i], kind};
    }
}

static void parse_total(Parser *p, Field *field, size_t at) {
    Field *summed = field->kind == FIELD_LETTER && field->loop ? field->loop->field : field;
    if (!summed || summed->words || summed->least < 0)
        lex_fail(p, at,
                 "'total' needs a number that is never negative, or a string of free length");
    summed->total = expr_with_decimals(p, expr_parse(p), summed->decimals);
}

static void need(Parser *p, bool holds, size_t at, const char *what) {
    if (!holds)
        lex_fail(p, at, "this applies only to %s", what);
}

/* `whole` is the field's own node, or for a string its loop. */
static bool parse_modifier(Parser *p, Field *field, Node *whole) {
    size_t at = p->at;
    if (lex_keyword(p, "total")) {
        parse_total(p, field, at);
    } else if (lex_keyword(p, "distinct")) {
        need(p, whole->loop, at, "an array, or a field in a repeat");
        whole->distinct = true;
    } else if (lex_keyword(p, "sorted")) {
        need(p, field->loop && !field->words, at, "numbers in an array or a repeat");
        field->sorted = true;
    } else if (lex_keyword(p, "step")) {
        need(p, !field->words, at, "numbers");
        field->step = parse_constant(p, field);
        if (field->step < 1)
            lex_fail(p, at, "a step must be above zero");
    } else if (lex_keyword(p, "except")) {
        need(p, !field->words, at, "numbers");
        field->except = expr_with_decimals(p, expr_parse(p), field->decimals);
    } else if (lex_keyword(p, "once")) {
        parse_marks(p, field, at, MARK_ONCE);
    } else if (lex_keyword(p, "required")) {
        parse_marks(p, field, at, MARK_REQUIRED);
    } else if (lex_keyword(p, "some")) {
        parse_marks(p, field, at, MARK_SOME);
    } else if (lex_keyword(p, "symmetric")) {
        field->grid = grid_of(p, field, at, true);
        field->symmetric = true;
    } else if (lex_keyword(p, "diagonal")) {
        int64_t values[MAX_MARKS] = {0};
        field->grid = grid_of(p, field, at, true);
        if (parse_values(p, field, values) != 1)
            lex_fail(p, at, "a diagonal has one value");
        field->diagonal = values[0];
        field->has_diagonal = true;
    } else {
        return false;
    }
    return true;
}

/* string = "[" LETTERS "]" ("{" count "}")? */
static Node *parse_string(Parser *p, Chain *chain, const char *name, size_t at) {
    char letters[128] = "";
    lex_letters(p, letters);
    Node *whole = NULL;
    Chain inside = {0};
    if (lex_take(p, "{")) {
        p->loop = whole = parse_add_loop(p, chain, name, LOOP_STRING);
        lex_expect(p, "}", "after the string's length");
        chain = &inside;
    }
    if (strchr(letters, ' ') &&
        (!whole || !letters[1] || (whole->loop && whole->loop->style == LOOP_ARRAY)))
        lex_fail(p, at, "a space can only be one of several letters of a single string");
    Node *value = parse_add_node(p, chain, NODE_VALUE);
    value->field = parse_new_field(p, FIELD_LETTER, name, at);
    for (const char *letter = letters; *letter; letter++)
        add_word(p, value->field, lex_copy(p, letter, 1));
    parse_set_range(p, value->field, expr_number(p, 0),
                    expr_number(p, value->field->word_count - 1));
    if (whole)
        whole->body = value;
    if (strchr(letters, ' ') && strchr(",", lex_peek(p)) && lex_peek(p))
        lex_fail(p, p->at, "a string with spaces must be the last field of its line");
    return whole ? whole : value;
}

static void parse_vertex(Parser *p, Chain *chain, const char *name, size_t at) {
    Graph *graph = p->loop ? p->loop->graph : NULL;
    for (int end = 0; graph && end < 2; end++) {
        if (strcmp(graph->ends[end]->name, name) == 0) {
            graph->ends[end]->at = at;
            parse_make_visible(p, graph->ends[end]);
            parse_add_node(p, chain, NODE_VALUE)->field = graph->ends[end];
            return;
        }
    }
    lex_fail(p, p->at, "expected ':' and a range after '%s', as in '%s: 1..10'", name, name);
}

/* field = NAME ("[" count "]")? ":" (ranges | words | string) modifier* | VERTEX */
static void parse_field(Parser *p, Chain *chain, const char *name, size_t at) {
    Node *outer = p->loop;
    Node *array = NULL;
    Chain inside = {0};
    if (lex_take(p, "[")) {
        p->loop = array = parse_add_loop(p, chain, name, LOOP_ARRAY);
        lex_expect(p, "]", "after the array's length");
        lex_expect(p, ":", "and a range after the array");
        chain = &inside;
    } else if (!lex_take(p, ":")) {
        parse_vertex(p, chain, name, at);
        return;
    }
    Node *whole = NULL;
    if (lex_peek(p) == '[') {
        whole = parse_string(p, chain, name, at);
    } else {
        whole = parse_add_node(p, chain, NODE_VALUE);
        whole->field = parse_new_field(p, FIELD_NUMBER, name, at);
        (lex_peek(p) == '"' ? parse_words : parse_ranges)(p, whole->field);
    }
    Field *field = whole->kind == NODE_LOOP ? whole->body->field : whole->field;
    while (parse_modifier(p, field, whole))
        continue;
    p->loop = outer;
    if (array)
        array->body = inside.first;
    else if (field->kind == FIELD_NUMBER)
        parse_make_visible(p, field);
}

/* Each word of a literal is a token of its own, so spacing is as free there as anywhere. */
static void add_literal(Parser *p, Chain *chain, const char *text) {
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        parse_add_node(p, chain, NODE_TEXT)->text = lex_copy(p, text, length);
        text += length;
    }
}

static const char *parse_literal(Parser *p) {
    const char *text = p->spec->text + p->at;
    size_t sign = *text == '-';
    if (!is_digit(text[sign]))
        return lex_string(p);
    size_t length = sign + strspn(text + sign, "0123456789");
    lex_advance(p, length);
    return lex_copy(p, text, length);
}

/* line = (field | STRING | INTEGER) ("," line)? */
void parse_line(Parser *p, Chain *chain) {
    do {
        size_t at = p->at;
        const char *literal = parse_literal(p);
        const char *name = literal ? NULL : lex_name(p);
        if (literal)
            add_literal(p, chain, literal);
        else if (name)
            parse_field(p, chain, name, at);
        else
            lex_fail(p, at, "expected a field, as in 'n: 1..10'");
    } while (lex_take(p, ","));
    parse_add_node(p, chain, NODE_NEWLINE);
    if (lex_peek(p) && lex_peek(p) != '\n')
        lex_fail(p, p->at, "expected ',', the end of the line, or a word such as 'distinct'");
    lex_skip_empty_lines(p);
}
