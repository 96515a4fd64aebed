/* Shared by the two halves of the parser: parse.c reads blocks, parse_field.c reads one line. */
#ifndef PARSE_H
#define PARSE_H

#include "spec/expr.h"

/* A list of nodes that is being built. */
typedef struct {
    Node *first, *last;
} Chain;

Node *parse_add_node(Parser *p, Chain *chain, NodeKind kind);
Field *parse_new_field(Parser *p, FieldKind kind, const char *name, size_t at);
void parse_set_range(Parser *p, Field *field, Expr *low, Expr *high);
void parse_make_visible(Parser *p, Field *field);

/* Adds a loop over COUNT or LOW..HIGH. The second form gets a length field before it. */
Node *parse_add_loop(Parser *p, Chain *chain, const char *name, LoopStyle style);
void parse_line(Parser *p, Chain *chain);

/* Works out what drawing and shrinking need to know of each field and loop. */
void spec_analyse(Spec *spec);

#endif
