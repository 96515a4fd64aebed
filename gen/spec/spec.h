/* A parsed spec: a tree of nodes over a list of fields. Every value is an integer. A word or a
 * letter is its place in a list, a decimal is scaled, and an array or a string is a loop. */
#ifndef SPEC_H
#define SPEC_H

#include "base/base.h"

/* docs/spec.md states these. */
enum {
    MAX_SPEC_BYTES = 64 * 1024,
    MAX_FIELDS = 256,
    MAX_NESTING = 16,
    MAX_EXPR_DEPTH = 64,
    MAX_RANGES = 16,
    MAX_MARKS = 8,
    MAX_DECIMALS = 12,
    MAX_VERTICES = 10 * 1000 * 1000,
    MAX_CELLS = 20 * 1000 * 1000,
    MAX_DRAWN_CELLS = 5 * 1000 * 1000,
};

typedef struct Field Field;
typedef struct Node Node;
typedef struct Expr Expr;
typedef struct Branch Branch;

typedef enum { OP_NUMBER, OP_FIELD, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_POW, OP_MIN, OP_MAX } Op;

struct Expr {
    Op op;
    int decimals, depth;
    int64_t number;
    Field *field;
    Expr *left, *right;
    int64_t least, most; /* over all inputs */
};

typedef struct {
    Expr *low, *high;
} Range;

/* A value that a grid must hold: `once`, `required`, or `some`, where any one of them will do. */
typedef enum { MARK_ONCE, MARK_REQUIRED, MARK_SOME } MarkKind;

typedef struct {
    int64_t value;
    MarkKind kind;
} Mark;

typedef enum {
    FIELD_NUMBER,
    FIELD_WORD,
    FIELD_LETTER,
    FIELD_LENGTH, /* of a string or a repeat that announces none; not written */
    FIELD_INDEX,  /* `repeat n as i`; not written */
} FieldKind;

struct Field {
    int id;
    FieldKind kind;
    const char *name;
    size_t at;  /* in the spec's text */
    Node *loop; /* the innermost one around it */

    Range ranges[MAX_RANGES];
    int range_count, decimals;
    int64_t step;
    Expr *except, *total;
    const char **words;
    int word_count;

    bool sorted, symmetric, has_diagonal;
    int64_t diagonal;
    Mark marks[MAX_MARKS];
    int mark_count;
    Node *grid; /* the loop that marks, `symmetric` and `diagonal` range over */

    int64_t least, most; /* over all inputs */
    int64_t limit;       /* --limit */
    bool is_fixed;       /* its range names no other field */
    bool is_size;        /* it decides how much input follows */
    bool splits_total;   /* it counts the rows that share a `total` */
    Field *points_into;  /* the size that its upper bound names */
    Node *counts_edges;  /* the graph that takes its number of edges from it */
};

typedef struct {
    Field *ends[2];
    Expr *vertices;
    int64_t first_vertex;
    bool is_tree, simple, connected, directed, acyclic;
} Graph;

struct Branch {
    Node *body;
    bool required;
    size_t line;
    Branch *next;
};

typedef enum { NODE_VALUE, NODE_TEXT, NODE_NEWLINE, NODE_LOOP, NODE_EITHER } NodeKind;
typedef enum { LOOP_LINES, LOOP_ARRAY, LOOP_STRING } LoopStyle;

struct Node {
    NodeKind kind;
    uint32_t id;
    size_t at;
    Node *next;
    Node *loop;       /* the innermost one around it */
    Field *field;     /* VALUE; for a LOOP, its FIELD_LENGTH if it has one */
    const char *text; /* TEXT; for a LOOP, the line that ends it */
    bool distinct;    /* a VALUE or a string that never repeats within `loop` */

    LoopStyle style;
    Expr *count;
    Node *body;
    Graph *graph;
    bool distinct_rows;
    bool has_rules; /* something must hold between its rows */
    bool rows_vary; /* a row depends on its place, so it is no copy of another */

    Branch *branches;
    int branch_count;
};

typedef struct Block Block;

typedef struct {
    const char *path, *text;
    const char *title, *time, *memory, *compare, *epsilon; /* as written, or null */
    Node *root;
    Field *fields[MAX_FIELDS];
    int field_count;
    Node **nodes;
    size_t node_count, node_room;
    Block *blocks;
} Spec;

/* On a fault, returns null and puts the place, a caret and the cause in `error`. */
Spec *spec_parse(const char *path, const Buf *text, Buf *error);
void spec_free(Spec *spec);
size_t spec_line_of(const Spec *spec, size_t at);

/* Dies on a fault. */
Spec *spec_load(const char *path);
void spec_limit(Spec *spec, const char *name_equals_value);

static inline bool field_is_written(const Field *field) {
    return field->kind != FIELD_LENGTH && field->kind != FIELD_INDEX;
}

static inline bool field_is_vertex(const Field *field) {
    const Graph *graph = field->loop ? field->loop->graph : NULL;
    return graph && (graph->ends[0] == field || graph->ends[1] == field);
}

#endif
