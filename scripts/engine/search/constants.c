#include "search/constants.h"

#include "base/text.h"
#include "spec/eval.h"
#include "store/source.h"

#include <stdlib.h>

enum { LEAST_OF_INTEREST = 5 };

static void keep(Constants *constants, int64_t value) {
    bool is_new = value >= LEAST_OF_INTEREST && value < INT64_MAX;
    for (size_t i = 0; i < constants->count; i++)
        is_new &= constants->each[i] != value;
    if (is_new && constants->count < MAX_CONSTANTS)
        constants->each[constants->count++] = value;
}

static int64_t read_number(const char **at) {
    char digits[64];
    size_t count = 0;
    for (; source_is_in_name(**at) || **at == '.' || (**at == '\'' && is_digit((*at)[1])); ++*at)
        if (**at != '_' && **at != '\'' && count + 1 < sizeof digits)
            digits[count++] = **at;
    digits[count] = 0;
    long double value = strtold(digits, NULL);
    return value < 9e18L ? (int64_t)value : INT64_MAX;
}

/* True if that operator and then a number come next; `at` moves to the number. */
static bool take(const char **at, const char *sign) {
    const char *next = *at + strspn(*at, " )");
    if (!text_starts(next, sign))
        return false;
    next += strlen(sign);
    next += strspn(next, " (");
    *at = is_digit(*next) ? next : *at;
    return is_digit(*next);
}

static int64_t read_power(const char **at) {
    int64_t value = read_number(at);
    if (take(at, "**"))
        return expr_apply(OP_POW, value, read_number(at));
    if (take(at, "<<"))
        return expr_apply(OP_MUL, value, expr_apply(OP_POW, 2, read_number(at)));
    return value;
}

static int64_t read_product(const char **at) {
    int64_t value = read_power(at);
    while (take(at, "*"))
        value = expr_apply(OP_MUL, value, read_power(at));
    return value;
}

void constants_gather(Constants *constants, const char *text) {
    for (const char *at = text; *at;) {
        if (!is_digit(*at) || (at > text && (source_is_in_name(at[-1]) || at[-1] == '.'))) {
            at++;
            continue;
        }
        int64_t value = read_product(&at);
        if (take(&at, "+"))
            value = expr_apply(OP_ADD, value, read_product(&at));
        else if (take(&at, "-"))
            value = expr_apply(OP_SUB, value, read_product(&at));
        keep(constants, value);
    }
}

void constants_gather_from(Constants *constants, const char *path) {
    Buf text = {0};
    if (read_file(path, MAX_SOURCE_BYTES, &text)) {
        text_decode(&text);
        if (strlen(text.data) == text.size)
            constants_gather(constants, text.data);
    }
    buf_free(&text);
}

/* The larger of two, as a large constant is the harder to meet by chance. */
static int64_t any(const Constants *constants, Rng *rng) {
    int64_t first = constants->each[rng_upto(rng, constants->count - 1)];
    int64_t second = constants->each[rng_upto(rng, constants->count - 1)];
    return MAX(first, second);
}

int64_t constants_pick(const Constants *constants, Rng *rng) {
    int64_t value = any(constants, rng);
    uint64_t choice = rng_upto(rng, 7);
    if (choice == 0)
        value = expr_apply(OP_MUL, value, 2 + (int64_t)rng_log_upto(rng, 30));
    else if (choice == 1)
        value -= any(constants, rng);
    else if (choice == 2 && rng_one_in(rng, 2))
        value = expr_apply(OP_MUL, value, any(constants, rng));
    else if (choice == 2)
        value = -value;
    return rng_one_in(rng, 2) ? value : expr_apply(OP_ADD, value, rng_one_in(rng, 2) ? 1 : -1);
}
