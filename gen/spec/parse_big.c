/* A range with a bound beyond 64 bits. Such a number is kept as a string of digits, which
 * case/rule_big.c keeps within the range. */
#include "spec/parse.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

enum { SMALL = 1000 * 1000 * 1000, MOST_STEPS = 5000 };

typedef struct {
    Buf digits; /* the lowest first */
    bool is_negative;
} Big;

/* The result must not be negative. */
static void multiply_and_add(Big *big, int64_t factor, int64_t carry) {
    Buf *digits = &big->digits;
    for (size_t at = 0; at < digits->size || carry > 0; at++) {
        if (at == digits->size)
            buf_add_byte(digits, '0');
        carry += (digits->data[at] - '0') * factor;
        int64_t digit = (carry % 10 + 10) % 10;
        digits->data[at] = (char)('0' + digit);
        carry = (carry - digit) / 10;
    }
    while (digits->size > 1 && digits->data[digits->size - 1] == '0')
        buf_cut(digits, digits->size - 1);
}

static void add_zeros(Big *big, size_t zeros) {
    size_t size = big->digits.size;
    buf_reserve(&big->digits, zeros);
    memmove(big->digits.data + zeros, big->digits.data, size);
    memset(big->digits.data, '0', zeros);
    buf_cut(&big->digits, size + zeros);
    multiply_and_add(big, 1, 0);
}

/* A plain whole number of up to SMALL, or -1. */
static int64_t take_small(Parser *p) {
    const char *text = p->spec->text + p->at;
    char *end = NULL;
    int64_t number = is_digit(*text) ? strtoll(text, &end, 10) : -1;
    if (number < 0 || number > SMALL)
        return -1;
    lex_advance(p, (size_t)(end - text));
    return number;
}

/* power = SMALL "^" exponent, where exponent = SMALL | "(" exponent ")" | "10^" SMALL */
static int64_t take_exponent(Parser *p) {
    bool has_parentheses = lex_take(p, "(");
    int64_t exponent = take_small(p);
    if (exponent == 10 && lex_take(p, "^")) {
        int64_t inner = take_small(p);
        exponent = inner < 0 ? -1 : expr_apply(OP_POW, 10, inner);
    }
    return has_parentheses && !lex_take(p, ")") ? -1 : exponent;
}

static bool take_power(Parser *p, Big *big, int64_t base) {
    int64_t exponent = lex_take(p, "^") || lex_take(p, "**") ? take_exponent(p) : -1;
    if (exponent < 0 || base < 2)
        return false;
    if (exponent > (base == 10 ? MAX_DIGITS : MOST_STEPS)) {
        buf_free(&big->digits);
        lex_fail(p, p->at, "a power may go up to 10^%d, or to the %dth for another base",
                 MAX_DIGITS, MOST_STEPS);
    }
    if (base == 10)
        add_zeros(big, (size_t)exponent);
    for (; base != 10 && exponent > 0; exponent--)
        multiply_and_add(big, base, 0);
    return true;
}

/* term = DIGITS ("e" SMALL | "*" power)? | power */
static bool take_term(Parser *p, Big *big) {
    const char *text = p->spec->text + p->at;
    size_t length = strspn(text, "0123456789");
    for (size_t i = length; i-- > 0;)
        buf_add_byte(&big->digits, text[i]);
    multiply_and_add(big, 1, 0);
    lex_advance(p, length);
    if (length && (text[length] | 0x20) == 'e') {
        lex_advance(p, 1 + (text[length + 1] == '+'));
        int64_t zeros = take_small(p);
        add_zeros(big, (size_t)MAX(MIN(zeros, MAX_DIGITS), 0));
        return zeros >= 0 && zeros <= MAX_DIGITS;
    }
    if (length && length < 10 && (lex_peek(p) == '^' || text_starts(p->spec->text + p->at, "**"))) {
        buf_cut(&big->digits, 0);
        buf_add_byte(&big->digits, '1');
        return take_power(p, big, strtoll(text, NULL, 10));
    }
    return length && (!lex_take(p, "*") || take_power(p, big, take_small(p)));
}

static const char *text_of(Parser *p, const Big *big) {
    size_t sign = big->is_negative && !text_is(big->digits.data, "0");
    char *text = lex_alloc(p, big->digits.size + 2);
    *text = '-';
    for (size_t i = 0; i < big->digits.size; i++)
        text[sign + i] = big->digits.data[big->digits.size - 1 - i];
    return text;
}

static bool fits(const char *text, int64_t *value) {
    errno = 0;
    *value = strtoll(text, NULL, 10);
    return errno == 0;
}

/* bound = "-"? term (("+" | "-") SMALL)?. Null unless that is all of it. */
static const char *take_bound(Parser *p, bool *overflows) {
    Big big = {.is_negative = lex_take(p, "-")};
    int64_t value = 0;
    bool is_whole = take_term(p, &big);
    bool is_large = is_whole && !fits(text_of(p, &(Big){.digits = big.digits}), &value);
    char sign = lex_peek(p);
    if (is_large && (lex_take(p, "+") || lex_take(p, "-"))) {
        int64_t more = take_small(p);
        multiply_and_add(&big, 1, (sign == '-') == big.is_negative ? more : -more);
        is_whole = more >= 0;
    }
    *overflows |= is_large;
    const char *text =
        is_whole && !(lex_peek(p) && strchr("+-*/^%|", lex_peek(p))) ? text_of(p, &big) : NULL;
    buf_free(&big.digits);
    return text;
}

static Node *add_digits(Parser *p, Chain *chain, const char *name, size_t at, const char *low,
                        const char *high) {
    Field *length = parse_new_field(p, FIELD_LENGTH, name, at);
    bool has_zero = *low == '-' && *high != '-';
    size_t shortest = has_zero ? 1 : MIN(strlen(low), strlen(high));
    parse_set_range(p, length, expr_number(p, (int64_t)shortest),
                    expr_number(p, (int64_t)MAX(strlen(low), strlen(high))));
    parse_add_value(p, chain, length);
    Node *loop = parse_add_node(p, chain, NODE_LOOP);
    loop->at = at;
    loop->style = LOOP_STRING;
    loop->count = expr_field(p, length);
    loop->field = length;
    p->loop = loop;
    loop->body =
        parse_add_letters(p, &(Chain){0}, name, at, *low == '-' ? "0123456789-" : "0123456789");
    Rule *rule = parse_add_rule(p, RULE_BIG, loop, loop->body, at);
    rule->low = low;
    rule->high = high;
    if (decimal_compare(low, high) > 0)
        lex_fail(p, at, "the range of '%s' is empty: it starts above its end", name);
    return loop;
}

int decimal_compare(const char *first, const char *second) {
    if ((*first == '-') != (*second == '-'))
        return *first == '-' ? -1 : 1;
    size_t lengths[] = {strlen(first), strlen(second)};
    int order =
        lengths[0] != lengths[1] ? (lengths[0] > lengths[1] ? 1 : -1) : strcmp(first, second);
    return *first == '-' ? -order : order;
}

Node *parse_big_range(Parser *p, Chain *chain, const char *name, size_t at) {
    size_t start = p->at;
    bool overflows = false;
    const char *low = take_bound(p, &overflows);
    const char *high = low && lex_take(p, "..") ? take_bound(p, &overflows) : NULL;
    int64_t bounds[2];
    if (!high || !overflows) {
        p->at = start;
        return NULL;
    }
    if (!fits(low, &bounds[0]) || !fits(high, &bounds[1]))
        return add_digits(p, chain, name, at, low, high);
    Field *field = parse_new_field(p, FIELD_NUMBER, name, at); /* as for 1..2^63-1 */
    parse_set_range(p, field, expr_number(p, bounds[0]), expr_number(p, bounds[1]));
    return parse_add_value(p, chain, field);
}

bool field_is_big(const Field *field) {
    const Rule *rule = field->loop ? field->loop->rules : NULL;
    while (rule && rule->kind != RULE_BIG)
        rule = rule->next;
    return rule;
}
