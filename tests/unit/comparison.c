#include "unit.h"

#include "judge/compare.h"
#include "proc/file.h"

static File expected, actual;

static Difference compare(Comparison how, const char *wanted, const char *found) {
    file_set(&expected, &(Buf){(char *)wanted, strlen(wanted), 0});
    file_set(&actual, &(Buf){(char *)found, strlen(found), 0});
    return compare_files(&how, &expected, &actual);
}

/* The strictest mode under which they agree, or -1. */
static int strictest(const char *wanted, const char *found) {
    int mode = COMPARE_EXACT;
    while (mode >= 0 &&
           compare((Comparison){(CompareMode)mode, .epsilon = -1}, wanted, found).differs)
        mode--;
    return mode;
}

static void test_modes(void) {
    CHECK(strictest("1 2\n", "1 2\n") == COMPARE_EXACT);
    CHECK(strictest("1 2\n", "1 2 \r\n\n") == COMPARE_LINES);
    CHECK(strictest("1 2\n", "1\n2\n") == COMPARE_SPACING);
    CHECK(strictest(" *\n**\n", "*\n**\n") == COMPARE_TOKENS);
    CHECK(strictest("1 2\n", "1  2\n") == COMPARE_TOKENS);
    CHECK(strictest("1 2\n", "12\n") == -1);
    CHECK(strictest("1\n", "1 1\n") == -1);
    CHECK(strictest("", "0") == -1);
    CHECK(strictest("yes", "Yes") == -1);
}

static void test_looser_rules(void) {
    Comparison any_case = {.ignores_case = true, .epsilon = -1};
    Comparison lines = {.order = ORDER_ANY_LINES, .epsilon = -1};
    Comparison tokens = {.order = ORDER_ANY_TOKENS, .epsilon = -1};
    Comparison near = {.epsilon = 0.5};
    CHECK(!compare(any_case, "YES a", "yes A").differs);
    CHECK(compare(any_case, "[", "{").differs);
    CHECK(!compare(lines, "1 2\n3\n", "3\n1  2").differs);
    CHECK(compare(lines, "1 2\n3\n", "2 1\n3\n").differs);
    CHECK(!compare(tokens, "1 2\n3\n", "3 2 1").differs);
    CHECK(compare(tokens, "1 1 2", "1 2 2").differs);
    CHECK(compare(tokens, "1 2", "1 2 2").differs);
    CHECK(!compare(near, "0 100", "0.5 150").differs);
    CHECK(compare(near, "0", "0.51").differs);
    CHECK(compare(near, "nan", "0").differs);
    tokens.epsilon = 1e-3;
    CHECK(!compare(tokens, "1.0 2.0", "2.0001 0.9999").differs);
}

/* Files are read in chunks, so a difference is put at each place near the end of one. */
static void test_place_of_a_difference(void) {
    enum { SIZE = 70000, CHUNK = 1 << 15 };
    static char wanted[SIZE + 1], found[SIZE + 1];
    for (size_t at = 0; at < SIZE; at++)
        wanted[at] = at % 4 == 3 ? ' ' : '7';
    for (size_t at = CHUNK - 8; at < CHUNK + 8; at++) {
        memcpy(found, wanted, SIZE);
        found[at] = '8';
        Difference difference = compare((Comparison){.epsilon = -1}, wanted, found);
        CHECK(difference.differs && difference.actual_at == at / 4 * 4);
        CHECK(compare((Comparison){COMPARE_EXACT, .epsilon = -1}, wanted, found).actual_at == at);
    }
}

void test_comparison(void) {
    expected = file_create(".", "expected", false);
    actual = file_create(".", "actual", false);
    test_modes();
    test_looser_rules();
    test_place_of_a_difference();
}
