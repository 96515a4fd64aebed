/* Parsing integer expressions over earlier fields. */
#ifndef EXPR_H
#define EXPR_H

#include "spec/eval.h"
#include "spec/lex.h"

Expr *expr_parse(Parser *p);
Expr *expr_parse_whole(Parser *p, const char *what);
Expr *expr_number(Parser *p, int64_t number);
Expr *expr_field(Parser *p, Field *field);
Expr *expr_combine(Parser *p, Op op, Expr *left, Expr *right);
Expr *expr_with_decimals(Parser *p, Expr *expr, int decimals);

/* Comparisons, `and`, `or` and `not` over those. */
Expr *expr_parse_condition(Parser *p);

/* reference.c: the name has been read. The second gives null unless it is an aggregate's. */
Expr *expr_parse_reference(Parser *p, const char *name, size_t at);
Expr *expr_parse_aggregate(Parser *p, const char *name);
Expr *expr_aggregate(Parser *p, Op op, Field *field, Node *over);

/* The bag whose name stands here, which is then read; or null. */
Field *expr_take_bag(Parser *p);

#endif
