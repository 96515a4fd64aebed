#include "spec/expr.h"

#include "base/text.h"

#include <string.h>

Expr *expr_number(Parser *p, int64_t number) {
    Expr *expr = lex_alloc(p, sizeof *expr);
    *expr = (Expr){.op = OP_NUMBER, .number = number, .least = number, .most = number};
    return expr;
}

Expr *expr_field(Parser *p, Field *field) {
    Expr *expr = lex_alloc(p, sizeof *expr);
    *expr = (Expr){.op = OP_FIELD, .field = field, .decimals = field->decimals};
    expr->least = field->least;
    expr->most = field->most;
    return expr;
}

/* Each operator is monotonic in each operand, so its extremes lie at the four corners. */
static void find_extremes(Expr *expr) {
    expr->least = INT64_MAX;
    expr->most = INT64_MIN;
    for (int corner = 0; corner < 4; corner++) {
        int64_t value = expr_apply(expr->op, corner & 1 ? expr->left->most : expr->left->least,
                                   corner & 2 ? expr->right->most : expr->right->least);
        expr->least = MIN(expr->least, value);
        expr->most = MAX(expr->most, value);
    }
}

Expr *expr_combine(Parser *p, Op op, Expr *left, Expr *right) {
    int decimals =
        op == OP_MUL ? left->decimals + right->decimals : MAX(left->decimals, right->decimals);
    if (op == OP_DIV && (right->decimals || (right->least <= 0 && right->most >= 0)))
        lex_fail(p, p->at, "the divisor before this must be a whole number that is never zero");
    if (op == OP_POW && (decimals || left->least < 0 || right->least < 0))
        lex_fail(p, p->at, "'^' takes whole numbers that are never negative");
    if (decimals > MAX_DECIMALS)
        lex_fail(p, p->at, "a number may have at most %d decimals", MAX_DECIMALS);
    if (op != OP_MUL && op != OP_DIV) {
        left = expr_with_decimals(p, left, decimals);
        right = expr_with_decimals(p, right, decimals);
    }
    Expr *expr = expr_number(p, 0);
    expr->decimals = decimals;
    if (left->op == OP_NUMBER && right->op == OP_NUMBER) {
        if (!expr_try_apply(op, left->number, right->number, &expr->number))
            lex_fail(p, p->at, "the value before this does not fit in 64 bits");
        expr->least = expr->most = expr->number;
        return expr;
    }
    expr->op = op;
    expr->left = left;
    expr->right = right;
    expr->depth = 1 + MAX(left->depth, right->depth);
    if (expr->depth > MAX_EXPR_DEPTH)
        lex_fail(p, p->at, "an expression may be at most %d operators deep", MAX_EXPR_DEPTH);
    find_extremes(expr);
    return expr;
}

Expr *expr_with_decimals(Parser *p, Expr *expr, int decimals) {
    if (expr->decimals > decimals)
        lex_fail(p, p->at, "the value before this has more decimals than its field");
    if (expr->decimals == decimals)
        return expr;
    Expr *one = expr_number(p, expr_apply(OP_POW, 10, decimals - expr->decimals));
    one->decimals = decimals - expr->decimals;
    return expr_combine(p, OP_MUL, expr, one);
}

static Expr *parse_name(Parser *p, const char *name, size_t at) {
    for (int i = p->visible_count - 1; i >= 0; i--)
        if (strcmp(p->visible[i]->name, name) == 0)
            return expr_field(p, p->visible[i]);
    for (int i = 0; i < p->spec->field_count; i++)
        if (strcmp(p->spec->fields[i]->name, name) == 0)
            lex_fail(p, at, "'%s' is not an earlier single number of this block or one around it",
                     name);
    lex_fail(p, at, "no earlier field is named '%s'", name);
}

/* atom = NUMBER | NAME | "(" sum ")" | ("min" | "max") "(" sum ("," sum)+ ")" */
static Expr *parse_atom(Parser *p) {
    size_t at = p->at;
    if (is_digit(lex_peek(p))) {
        int decimals = 0;
        Expr *number = expr_number(p, lex_number(p, &decimals));
        number->decimals = decimals;
        return number;
    }
    const char *name = lex_name(p);
    if (!lex_take(p, "(")) {
        if (!name)
            lex_fail(p, at, "expected a number or a field's name");
        return parse_name(p, name, at);
    }
    if (name && strcmp(name, "min") != 0 && strcmp(name, "max") != 0)
        lex_fail(p, at, "the only functions are min and max");
    p->open_calls += name != NULL;
    Expr *expr = expr_parse(p);
    if (name) {
        lex_expect(p, ",", "and a second value");
        do
            expr = expr_combine(p, name[1] == 'i' ? OP_MIN : OP_MAX, expr, expr_parse(p));
        while (lex_take(p, ","));
        p->open_calls--;
    }
    lex_expect(p, ")", "to close the parenthesis");
    return expr;
}

/* factor = "-" factor | atom ("^" factor)? */
static Expr *parse_factor(Parser *p) {
    if (++p->expr_nesting > MAX_EXPR_DEPTH)
        lex_fail(p, p->at, "an expression may be at most %d operators deep", MAX_EXPR_DEPTH);
    Expr *expr = NULL;
    if (lex_take(p, "-")) {
        expr = expr_combine(p, OP_SUB, expr_number(p, 0), parse_factor(p));
    } else {
        expr = parse_atom(p);
        if (lex_take(p, "^"))
            expr = expr_combine(p, OP_POW, expr, parse_factor(p));
    }
    p->expr_nesting--;
    return expr;
}

static bool sees_power_of_ten(const Parser *p) {
    const char *text = p->spec->text + p->at;
    return text_starts(text, "1e") ||
           (text_starts(text, "10") && text[2 + strspn(text + 2, " ")] == '^');
}

/* 2.5*10^5 is a way of writing 2.5e5, so each zero of the power takes a decimal away. */
static void move_the_point(Expr *number, Expr *power) {
    while (number->op == OP_NUMBER && power->op == OP_NUMBER && number->decimals > 0 &&
           power->decimals == 0 && power->number % 10 == 0) {
        number->decimals--;
        power->least = power->most = power->number /= 10;
    }
}

/* product = factor (("*" | "/") factor)* */
static Expr *parse_product(Parser *p) {
    bool is_power = sees_power_of_ten(p);
    Expr *expr = parse_factor(p);
    for (char op = lex_peek(p); lex_take(p, "*") || lex_take(p, "/"); op = lex_peek(p)) {
        bool is_by_power = sees_power_of_ten(p);
        Expr *factor = parse_factor(p);
        if (op == '*' && (is_by_power || is_power))
            move_the_point(is_by_power ? expr : factor, is_by_power ? factor : expr);
        expr = expr_combine(p, op == '*' ? OP_MUL : OP_DIV, expr, factor);
        is_power = false;
    }
    return expr;
}

/* sum = product (("+" | "-") product)* */
Expr *expr_parse(Parser *p) {
    Expr *expr = parse_product(p);
    for (char op = lex_peek(p); lex_take(p, "+") || lex_take(p, "-"); op = lex_peek(p))
        expr = expr_combine(p, op == '+' ? OP_ADD : OP_SUB, expr, parse_product(p));
    return expr;
}

Expr *expr_parse_whole(Parser *p, const char *what) {
    size_t at = p->at;
    Expr *expr = expr_parse(p);
    if (expr->decimals)
        lex_fail(p, at, "%s must be a whole number", what);
    if (expr->most < 0)
        lex_fail(p, at, "%s cannot be negative", what);
    return expr;
}
