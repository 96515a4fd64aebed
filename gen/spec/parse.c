/* The blocks and settings of a spec. */
#include "spec/parse.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void parse_block(Parser *p, Chain *chain);

/* Reads what lies under `opened_at`, whose fields are not visible afterwards. */
static Node *parse_body(Parser *p, Chain *body, int outer_fields, size_t opened_at) {
    const Node *before = body->last;
    lex_end_line(p);
    if (++p->nesting > MAX_NESTING)
        lex_fail(p, opened_at, "blocks may be nested at most %d deep", MAX_NESTING);
    parse_block(p, body);
    if (!lex_peek(p))
        lex_fail(p, opened_at, "this block has no 'end'");
    if (body->last == before)
        lex_fail(p, opened_at, "this block is empty");
    p->nesting--;
    p->visible_count = outer_fields;
    return body->first;
}

static void parse_end(Parser *p) {
    if (!lex_keyword(p, "end"))
        lex_fail(p, p->at, "'or' belongs in an 'either' block; expected 'end'");
    lex_end_line(p);
}

static const char *expect_name(Parser *p, const char *what) {
    const char *name = lex_name(p);
    if (!name)
        lex_fail(p, p->at, "expected a name for %s", what);
    return name;
}

static void parse_index(Parser *p, Chain *body) {
    size_t at = p->at;
    Field *index = parse_new_field(p, FIELD_INDEX, expect_name(p, "the row's number"), at);
    parse_set_range(p, index, expr_number(p, 1), expr_number(p, MAX(p->loop->count->most, 1)));
    parse_make_visible(p, index);
    parse_add_node(p, body, NODE_VALUE)->field = index;
}

/* repeat = "repeat" count ("as" NAME | "distinct" | "until" STRING)* block "end" */
static void parse_repeat(Parser *p, Chain *chain, size_t at) {
    Node *loop = parse_add_loop(p, chain, "repeat", LOOP_LINES);
    int outer_fields = p->visible_count;
    Chain body = {0};
    p->loop = loop;
    for (size_t option_at = p->at;; option_at = p->at) {
        if (lex_keyword(p, "as")) {
            parse_index(p, &body);
        } else if (lex_keyword(p, "distinct")) {
            loop->distinct_rows = true;
        } else if (lex_keyword(p, "until")) {
            loop->text = lex_string(p);
            if (!loop->text || !loop->field)
                lex_fail(p, option_at, "write this as in: repeat 1..20 until \"0 0\"");
        } else {
            break;
        }
    }
    loop->body = parse_body(p, &body, outer_fields, at);
    p->loop = loop->loop;
    parse_end(p);
    bool runs_to_the_end = loop->field && !loop->text;
    if (runs_to_the_end && (p->nesting > 0 || lex_peek(p)))
        lex_fail(p, at,
                 "with a range and no 'until', a repeat runs to the end of the input, so it must "
                 "come last");
}

static void parse_graph_options(Parser *p, Graph *graph) {
    static const char *const names[] = {"simple", "connected", "directed", "acyclic"};
    bool *const flags[] = {&graph->simple, &graph->connected, &graph->directed, &graph->acyclic};
    while (lex_peek(p) && lex_peek(p) != '\n') {
        if (lex_keyword(p, "from")) {
            lex_expect(p, "0", "as the first vertex");
            graph->first_vertex = 0;
            continue;
        }
        size_t which = 0;
        while (!graph->is_tree && which < COUNT_OF(names) && !lex_keyword(p, names[which]))
            which++;
        if (graph->is_tree || which == COUNT_OF(names))
            lex_fail(p, p->at, "expected %s'from 0' or the end of the line",
                     graph->is_tree ? "" : "simple, connected, directed, acyclic, ");
        *flags[which] = true;
    }
}

static void check_ends_are_listed(Parser *p, const Node *loop, size_t at) {
    for (int end = 0; end < 2; end++) {
        const Node *node = loop->body;
        while (node && node->field != loop->graph->ends[end])
            node = node->next;
        if (!node)
            lex_fail(p, at, "'%s' must stand on a line of this block, as in 'u, v'",
                     loop->graph->ends[end]->name);
    }
}

/* graph = ("tree" | "graph") NAME NAME "on" sum ("edges" sum)? option* block "end" */
static void parse_graph(Parser *p, Chain *chain, size_t at, bool is_tree) {
    Graph *graph = lex_alloc(p, sizeof *graph);
    *graph =
        (Graph){.first_vertex = 1, .is_tree = is_tree, .connected = is_tree, .acyclic = is_tree};
    Node *loop = parse_add_node(p, chain, NODE_LOOP);
    loop->graph = graph;
    p->loop = loop;
    for (int end = 0; end < 2; end++)
        graph->ends[end] =
            parse_new_field(p, FIELD_NUMBER, expect_name(p, "each end of an edge"), at);
    if (!lex_keyword(p, "on"))
        lex_fail(p, p->at, "expected 'on' and the number of vertices");
    graph->vertices = expr_parse_whole(p, "the number of vertices");
    if (graph->vertices->most > MAX_VERTICES)
        lex_fail(p, at, "a graph may have at most %d vertices", MAX_VERTICES);
    if (!is_tree && !lex_keyword(p, "edges"))
        lex_fail(p, p->at, "expected 'edges' and their number");
    Expr *one_less = expr_combine(p, OP_SUB, graph->vertices, expr_number(p, 1));
    loop->count = is_tree ? one_less : expr_parse_whole(p, "the number of edges");
    parse_graph_options(p, graph);
    for (int end = 0; end < 2; end++)
        parse_set_range(p, graph->ends[end], expr_number(p, graph->first_vertex),
                        graph->first_vertex ? graph->vertices : one_less);
    Chain body = {0};
    loop->body = parse_body(p, &body, p->visible_count, at);
    check_ends_are_listed(p, loop, at);
    p->loop = loop->loop;
    parse_end(p);
}

/* either = "either" "required"? block ("or" "required"? block)+ "end" */
static void parse_either(Parser *p, Chain *chain, size_t at) {
    enum { MAX_BRANCHES = 64 };
    Node *either = parse_add_node(p, chain, NODE_EITHER);
    Branch **link = &either->branches;
    do {
        Branch *branch = *link = lex_alloc(p, sizeof *branch);
        link = &branch->next;
        branch->line = spec_line_of(p->spec, p->at);
        if (++either->branch_count > MAX_BRANCHES)
            lex_fail(p, p->at, "an 'either' may have at most %d branches", MAX_BRANCHES);
        if (lex_sees_keyword(p, "required") && !p->loop)
            lex_fail(p, p->at,
                     "'required' means at least once in a repeat, and there is none here");
        branch->required = lex_keyword(p, "required");
        Chain body = {0};
        branch->body = parse_body(p, &body, p->visible_count, at);
    } while (lex_keyword(p, "or"));
    if (either->branch_count < 2)
        lex_fail(p, at, "this 'either' has no 'or'");
    parse_end(p);
}

/* block = (repeat | graph | either | line)* */
static void parse_block(Parser *p, Chain *chain) {
    while (lex_peek(p) && !lex_sees_keyword(p, "end") && !lex_sees_keyword(p, "or")) {
        size_t at = p->at;
        if (lex_keyword(p, "repeat"))
            parse_repeat(p, chain, at);
        else if (lex_keyword(p, "tree"))
            parse_graph(p, chain, at, true);
        else if (lex_keyword(p, "graph"))
            parse_graph(p, chain, at, false);
        else if (lex_keyword(p, "either"))
            parse_either(p, chain, at);
        else
            parse_line(p, chain);
    }
}

static const char *parse_amount(Parser *p, const char *what, const char *characters) {
    const char *text = p->spec->text + p->at;
    char *end = NULL;
    size_t length = strspn(text, characters);
    double amount = strtod(text, &end);
    if (!is_digit(*text) || end != text + length || !(amount > 0 && amount <= 1e6))
        lex_fail(p, p->at, "expected %s, above zero and at most a million", what);
    lex_advance(p, length);
    return lex_copy(p, text, length);
}

static bool parse_setting(Parser *p) {
    Spec *spec = p->spec;
    if (lex_keyword(p, "title")) {
        spec->title = lex_string(p);
        if (!spec->title)
            lex_fail(p, p->at, "expected the title in quotes");
    } else if (lex_keyword(p, "time")) {
        spec->time = parse_amount(p, "the time limit in seconds", "0123456789.");
    } else if (lex_keyword(p, "memory")) {
        spec->memory = parse_amount(p, "the memory limit in MB", "0123456789");
    } else if (lex_keyword(p, "float")) {
        spec->epsilon = parse_amount(p, "a tolerance such as 1e-6", "0123456789.eE-");
    } else if (lex_keyword(p, "compare")) {
        if (!lex_sees_keyword(p, "tokens") && !lex_sees_keyword(p, "lines") &&
            !lex_sees_keyword(p, "exact"))
            lex_fail(p, p->at, "expected tokens, lines or exact");
        spec->compare = lex_name(p);
    } else {
        return false;
    }
    lex_end_line(p);
    return true;
}

/* spec = setting* block */
static bool parse_spec(Parser *p, const Buf *text) {
    if (setjmp(p->escape))
        return false;
    p->spec->text = lex_copy(p, text->data, text->size);
    if (strlen(p->spec->text) != text->size)
        lex_fail(p, strlen(p->spec->text), "there is a NUL byte here; a spec is plain text");
    lex_advance(p, 0);
    lex_skip_empty_lines(p);
    while (parse_setting(p))
        continue;
    Chain root = {0};
    parse_block(p, &root);
    if (lex_peek(p))
        lex_fail(p, p->at, "no block is open here");
    if (!root.first)
        lex_fail(p, p->at, "the spec describes no input; start with a line such as 'n: 1..10'");
    p->spec->root = root.first;
    return true;
}

Spec *spec_parse(const char *path, const Buf *text, Buf *error) {
    Parser parser = {.spec = xalloc(1, sizeof(Spec)), .error = error};
    parser.spec->path = path;
    if (!parse_spec(&parser, text)) {
        spec_free(parser.spec);
        return NULL;
    }
    spec_analyse(parser.spec);
    return parser.spec;
}
