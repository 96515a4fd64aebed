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

#endif
