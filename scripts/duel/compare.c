#include "compare.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 1 << 15, LONGEST_NUMBER = 1023, END = -1 };

typedef struct {
    int fd;
    uint64_t chunk_at;
    size_t taken, filled;
    bool is_last_chunk;
    char chunk[CHUNK];
    char token[LONGEST_NUMBER + 2]; /* its start, if it is longer */
    size_t token_size;
} Stream;

static void refill(Stream *s) {
    s->chunk_at += s->filled;
    ssize_t got = pread(s->fd, s->chunk, CHUNK, (off_t)s->chunk_at);
    s->filled = (size_t)MAX(got, 0);
    s->taken = 0;
    s->is_last_chunk = s->filled < CHUNK;
}

static void start(Stream *s, int fd) {
    s->fd = fd;
    s->chunk_at = s->filled = 0;
    refill(s);
}

static inline int peek(Stream *s) {
    if (s->taken == s->filled && !s->is_last_chunk)
        refill(s);
    return s->taken < s->filled ? (unsigned char)s->chunk[s->taken] : END;
}

static uint64_t place(const Stream *s) {
    return s->chunk_at + s->taken;
}

/* Leaves both at their first unequal byte. */
static bool same_bytes(Stream *a, Stream *b) {
    while (a->filled == b->filled && memcmp(a->chunk, b->chunk, a->filled) == 0) {
        if (a->is_last_chunk)
            return true;
        refill(a);
        refill(b);
    }
    while (peek(a) == peek(b) && peek(a) != END) {
        a->taken++;
        b->taken++;
    }
    return false;
}

/* Skips whitespace, and sums up what `lines` cares about: newlines, and the blanks after them. */
static uint64_t skip_gap(Stream *s) {
    uint64_t newlines = 0;
    uint64_t blanks = 0;
    for (; is_space(peek(s)); s->taken++) {
        newlines += peek(s) == '\n';
        blanks = peek(s) == '\n' ? 0 : hash_pair(blanks, (uint64_t)peek(s));
    }
    return peek(s) == END ? 0 : blanks + newlines;
}

static int next_in_token(Stream *s) {
    int byte = peek(s);
    if (byte == END || is_space(byte))
        return END;
    s->taken++;
    if (s->token_size <= LONGEST_NUMBER)
        s->token[s->token_size++] = (char)byte;
    return byte;
}

/* Plain decimals only: "nan", "inf" and hexadecimal are text. */
static bool number_of(Stream *s, long double *number) {
    s->token[s->token_size] = 0;
    char *end = NULL;
    *number = strtold(s->token, &end);
    return s->token_size && s->token_size <= LONGEST_NUMBER && end == s->token + s->token_size &&
           strspn(s->token, "0123456789+-.eE") == s->token_size && *number - *number == 0;
}

static bool same_token(const Comparison *how, Stream *expected, Stream *actual) {
    bool same = true;
    expected->token_size = actual->token_size = 0;
    for (int a = 0, b = 0; a != END || b != END;) {
        a = next_in_token(expected);
        b = next_in_token(actual);
        same &= a == b;
    }
    long double wanted = 0;
    long double found = 0;
    if (same || how->epsilon < 0 || !number_of(expected, &wanted) || !number_of(actual, &found))
        return same;
    long double scale = MAX(1, MAX(wanted, -wanted));
    return MAX(wanted - found, found - wanted) <= (how->epsilon + 1e-15L) * scale;
}

static bool starts_with_blank_line(const Stream *s) {
    size_t at = 0;
    while (at < s->filled && is_blank(s->chunk[at]))
        at++;
    return at + 1 < s->filled && s->chunk[at] == '\n';
}

Difference compare_files(const Comparison *how, int expected_fd, int actual_fd) {
    static Stream expected;
    static Stream actual;
    start(&expected, expected_fd);
    start(&actual, actual_fd);
    Difference result = {.extra_blank_line =
                             starts_with_blank_line(&actual) && !starts_with_blank_line(&expected)};
    if (same_bytes(&expected, &actual))
        return result;
    if (how->mode == COMPARE_EXACT)
        return (Difference){true, place(&expected), place(&actual), false};
    start(&expected, expected_fd);
    start(&actual, actual_fd);
    while (!result.differs && (peek(&expected) != END || peek(&actual) != END)) {
        bool same_gap = skip_gap(&expected) == skip_gap(&actual);
        result.expected_at = place(&expected);
        result.actual_at = place(&actual);
        result.differs =
            !same_token(how, &expected, &actual) || (!same_gap && how->mode == COMPARE_LINES);
    }
    return result;
}
