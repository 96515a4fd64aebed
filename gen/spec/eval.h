/* The value of an expression. Arithmetic sticks at the ends of 64 bits. */
#ifndef EVAL_H
#define EVAL_H

#include "spec/spec.h"

/* The latest value of each field, by id. */
typedef int64_t Env[MAX_FIELDS];

/* False when the result had to stick at an end. */
bool expr_try_apply(Op op, int64_t left, int64_t right, int64_t *result);
int64_t expr_apply(Op op, int64_t left, int64_t right);
int64_t expr_eval(const Expr *expr, const int64_t *env);
bool expr_names(const Expr *expr, const Field *field);

#endif
