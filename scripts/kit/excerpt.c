/* Parts of files that may be huge or hostile, indented and fit for 80 columns. */
#include "kit.h"

#include "base/escape.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 74, BEFORE_THE_MARK = 40, KEPT_OF_A_LINE = 400 };

typedef struct {
    Buf start; /* up to KEPT_OF_A_LINE bytes of it */
    uint64_t size;
} Line;

static FILE *must_open(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        die("%s: cannot read it: %s", path, strerror(errno));
    return file;
}

static bool read_line(FILE *file, Line *line) {
    int byte = 0;
    buf_cut(&line->start, 0);
    for (line->size = 0; (byte = getc_unlocked(file)) != EOF && byte != '\n'; line->size++)
        if (line->size < KEPT_OF_A_LINE)
            buf_add_byte(&line->start, byte);
    return byte != EOF || line->size > 0;
}

/* Adds at most `room` columns of the text. Returns the columns used; `*size` becomes the bytes. */
static size_t add_clipped(Buf *out, const char *text, size_t *size, size_t room) {
    size_t columns = 0;
    size_t at = 0;
    while (at < *size) {
        uint32_t code = 0;
        size_t length = MAX(utf8_next(text + at, *size - at, &code), 1);
        size_t before = out->size;
        if (text[at] == '\t' || text[at] == '\r')
            buf_add_text(out, text[at] == '\t' ? "\\t" : "\\r");
        else
            escape_terminal(out, text + at, length);
        size_t width = out->size - before != length   ? out->size - before
                       : code >= 0x1100 && length > 2 ? 2
                                                      : 1;
        if (columns + width > room) {
            buf_cut(out, before);
            break;
        }
        columns += width;
        at += length;
    }
    *size = at;
    return columns;
}

static void add_line(Buf *out, const Line *line, size_t width) {
    size_t size = line->start.size;
    buf_add_text(out, "  ");
    add_clipped(out, line->start.data, &size, width);
    buf_add_text(out, size < line->size ? " ...\n" : "\n");
}

static void add_rest(Buf *out, FILE *file, uint64_t shown) {
    Line line = {0};
    uint64_t left = 0;
    for (; shown > 0 && read_line(file, &line); shown--)
        add_line(out, &line, WIDTH);
    while (read_line(file, &line))
        left++;
    if (left)
        buf_printf(out, "  ... and %" PRIu64 " more line%s\n", left, left == 1 ? "" : "s");
    buf_free(&line.start);
}

/* head FILE LINES */
int kit_head(char **operands, Buf *out) {
    FILE *file = must_open(operands[0]);
    add_rest(out, file, must_parse_count(operands[1]));
    if (out->size == 0)
        buf_add_text(out, "  (nothing)\n");
    return fclose(file);
}

static void replace_all(Buf *text, const char *old, const char *new) {
    Buf result = {0};
    size_t length = strlen(old);
    for (size_t at = 0; at < text->size;) {
        bool found = length && strncmp(text->data + at, old, length) == 0;
        buf_add(&result, found ? new : text->data + at, found ? strlen(new) : 1);
        at += found ? length : 1;
    }
    buf_add(&result, "", 0);
    buf_free(text);
    *text = result;
}

/* tail FILE LINES [OLD NEW]...: a message, with our names for files put back to the user's. A
 * negative LINES takes the first lines instead. Long lines are left for the terminal to wrap. */
int kit_tail(char **operands, Buf *out) {
    Buf text = {0};
    bool from_start = *operands[1] == '-';
    size_t wanted = must_parse_count(operands[1] + from_start);
    if (!read_file(operands[0], MEGABYTE, &text) && errno != EFBIG)
        die("%s: cannot read it: %s", operands[0], strerror(errno));
    for (char **pair = operands + 2; pair[0] && pair[1]; pair += 2)
        replace_all(&text, pair[0], pair[1]);
    text_tidy(&text);
    size_t lines = line_number_at(&text, text.size) - 1;
    size_t first = from_start ? 0 : lines - MIN(lines, wanted);
    buf_add_text(out, first ? "  ...\n" : "");
    for (size_t at = 0, number = 0; at < text.size; number++) {
        size_t size =
            (size_t)((char *)memchr(text.data + at, '\n', text.size - at) - (text.data + at));
        size_t indent = strspn(text.data + at, "\t");
        memset(text.data + at, ' ', indent);
        if (number >= first && number < first + wanted)
            add_line(out, &(Line){{text.data + at, MIN(size, KEPT_OF_A_LINE), 0}, size},
                     (size_t)3 * WIDTH);
        at += size + 1;
    }
    buf_add_text(out, first + wanted < lines ? "  ...\n" : "");
    buf_free(&text);
    return 0;
}

/* The line that starts at `start`, with a caret under byte `at`. */
static void add_marked_line(Buf *out, FILE *file, uint64_t start, uint64_t at, uint64_t number) {
    uint64_t from = at - start > WIDTH - 10 ? at - BEFORE_THE_MARK : start;
    Line line = {0};
    fseeko(file, (off_t)from, SEEK_SET);
    if (!read_line(file, &line)) {
        buf_printf(out, "  ^ the output ends here, before line %" PRIu64 "\n", number);
        buf_free(&line.start);
        return;
    }
    buf_add_text(out, from > start ? "  ..." : "  ");
    size_t before = MIN(at - from, line.start.size);
    size_t columns =
        add_clipped(out, line.start.data, &before, KEPT_OF_A_LINE) + (from > start ? 3 : 0);
    size_t after = line.start.size - before;
    add_clipped(out, line.start.data + before, &after, WIDTH - MIN(columns, WIDTH - 8));
    buf_add_text(out, before + after < line.size ? " ...\n" : "\n");
    char place[64];
    int length =
        snprintf(place, sizeof place, "line %" PRIu64 ", column %" PRIu64, number, at - start + 1);
    if (columns > WIDTH / 2)
        buf_printf(out, "  %*s%s ^\n", (int)columns - length - 1, "", place);
    else
        buf_printf(out, "  %*s^ %s\n", (int)columns, "", place);
    buf_free(&line.start);
}

/* around FILE OFFSET: the lines near a byte, with that byte marked. */
int kit_around(char **operands, Buf *out) {
    enum { CONTEXT = 3 };
    FILE *file = must_open(operands[0]);
    uint64_t at = must_parse_count(operands[1]);
    uint64_t starts[CONTEXT + 1] = {0}; /* of the latest lines, by their number modulo its size */
    uint64_t number = 0;
    for (uint64_t offset = 0; offset < at; offset++)
        if (getc_unlocked(file) == '\n')
            starts[++number % COUNT_OF(starts)] = offset + 1;
    uint64_t first = number - MIN(number, CONTEXT);
    if (first)
        buf_printf(out, "  ... %" PRIu64 " line%s before\n", first, first == 1 ? "" : "s");
    Line line = {0};
    fseeko(file, (off_t)starts[first % COUNT_OF(starts)], SEEK_SET);
    for (; first < number && read_line(file, &line); first++)
        add_line(out, &line, WIDTH);
    add_marked_line(out, file, starts[number % COUNT_OF(starts)], at, number + 1);
    for (int shown = 0; shown <= CONTEXT && read_line(file, &line); shown++) {
        if (shown < CONTEXT)
            add_line(out, &line, WIDTH);
        else
            buf_add_text(out, "  ...\n");
    }
    buf_free(&line.start);
    return fclose(file);
}

/* size FILE: prints LINES BYTES. */
int kit_size(char **operands, Buf *out) {
    FILE *file = must_open(operands[0]);
    Line line = {0};
    uint64_t lines = 0;
    while (read_line(file, &line))
        lines++;
    buf_printf(out, "%" PRIu64 " %" PRIu64 "\n", lines, (uint64_t)ftello(file));
    buf_free(&line.start);
    return fclose(file);
}
