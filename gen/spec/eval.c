#include "spec/eval.h"

bool expr_try_apply(Op op, int64_t left, int64_t right, int64_t *result) {
    bool overflow = false;
    bool negative = left < 0;
    if (op == OP_ADD) {
        overflow = __builtin_add_overflow(left, right, result);
    } else if (op == OP_SUB) {
        overflow = __builtin_sub_overflow(left, right, result);
    } else if (op == OP_MUL) {
        overflow = __builtin_mul_overflow(left, right, result);
        negative = (left < 0) != (right < 0);
    } else if (op == OP_DIV) {
        overflow = right == 0 || (left == INT64_MIN && right == -1);
        *result = overflow ? 0 : left / right;
        negative = false;
    } else if (op == OP_POW) {
        *result = 1;
        for (int64_t i = 0; i < MIN(right, 64) && !overflow; i++)
            overflow = __builtin_mul_overflow(*result, left, result);
    } else {
        *result = (op == OP_MIN) == (left < right) ? left : right;
    }
    if (overflow)
        *result = negative ? INT64_MIN : INT64_MAX;
    return !overflow;
}

int64_t expr_apply(Op op, int64_t left, int64_t right) {
    int64_t result = 0;
    expr_try_apply(op, left, right, &result);
    return result;
}

int64_t expr_eval(const Expr *expr, const int64_t *env) {
    if (expr->op == OP_NUMBER)
        return expr->number;
    if (expr->op == OP_FIELD)
        return env[expr->field->id];
    return expr_apply(expr->op, expr_eval(expr->left, env), expr_eval(expr->right, env));
}

bool expr_names(const Expr *expr, const Field *field) {
    if (expr->op == OP_NUMBER || expr->op == OP_FIELD)
        return expr->field == field;
    return expr_names(expr->left, field) || expr_names(expr->right, field);
}
