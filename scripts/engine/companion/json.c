#include "companion/companion.h"

#include "base/text.h"

#include <stdlib.h>

enum { DEEPEST = 32, LONGEST_PATH = 400, MOST_VALUES = 100000 };

typedef struct {
    const Buf *text;
    const char *at;
    Record *values;
    Buf *error;
    Buf path, value;
} Reader;

static bool fails(Reader *r, const char *cause) {
    buf_printf(
        r->error, "%zu: %s",
        text_line_at(r->text, (size_t)(r->at - r->text->data) - (!*r->at && r->at > r->text->data)),
        cause);
    return false;
}

static bool takes(Reader *r, char sign) {
    r->at += strspn(r->at, " \t\r\n");
    bool is_there = *r->at == sign;
    r->at += is_there;
    return is_there;
}

/* The code of a \uXXXX that stands here, or 0. */
static uint32_t code_at(const char *at) {
    char digits[5] = "";
    for (size_t i = 0; i < 4 && text_starts(at, "\\u"); i++) {
        if (!at[2 + i] || !strchr("0123456789abcdefABCDEF", at[2 + i]))
            return 0;
        digits[i] = at[2 + i];
    }
    return (uint32_t)strtoul(digits, NULL, 16);
}

static bool read_escape(Reader *r, Buf *into) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = r->at[1] ? strchr(letters, r->at[1]) : NULL;
    uint32_t code = letter ? (uint32_t)meanings[letter - letters] : code_at(r->at);
    if (!code)
        return fails(r, "this escape is unknown, or a NUL");
    r->at += letter ? 2 : 6;
    if (code >> 10 == 0xD800 >> 10 && code_at(r->at) >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (code_at(r->at) & 0x3FF));
        r->at += 6;
    }
    text_add_utf8(into, code);
    return true;
}

/* After its opening quote. */
static bool read_string(Reader *r, Buf *into) {
    buf_add(into, "", 0);
    while (*r->at != '"') {
        if ((unsigned char)*r->at < ' ')
            return fails(r, "this quote is never closed");
        if (*r->at != '\\')
            buf_add_byte(into, *r->at++);
        else if (!read_escape(r, into))
            return false;
    }
    r->at++;
    return true;
}

static bool read_value(Reader *r, int depth);

static bool read_member(Reader *r, int depth) {
    size_t outer = r->path.size;
    buf_add_text(&r->path, outer ? "." : "");
    if (!takes(r, '"'))
        return fails(r, "expected a key in quotes");
    if (!read_string(r, &r->path))
        return false;
    bool is_read = takes(r, ':') ? read_value(r, depth) : fails(r, "expected a colon");
    buf_cut(&r->path, outer);
    return is_read;
}

static bool read_items(Reader *r, char closing, int depth) {
    if (takes(r, closing))
        return true;
    do {
        if (!(closing == '}' ? read_member : read_value)(r, depth + 1))
            return false;
    } while (takes(r, ','));
    return takes(r, closing) || fails(r, "expected a comma, or a closing bracket");
}

static bool read_value(Reader *r, int depth) {
    if (depth > DEEPEST || r->path.size > LONGEST_PATH || r->values->count > MOST_VALUES)
        return fails(r, "this is nested too deeply, or has too many values");
    if (takes(r, '['))
        return read_items(r, ']', depth);
    if (takes(r, '{')) {
        record_add(r->values, r->path.data, "");
        return read_items(r, '}', depth);
    }
    buf_cut(&r->value, 0);
    if (takes(r, '"')) {
        if (!read_string(r, &r->value))
            return false;
    } else {
        buf_add(&r->value, r->at, strspn(r->at, "+-.0123456789Eaeflnrstu"));
        if (!is_digit(r->value.data[*r->at == '-']) &&
            !word_is_in(r->value.data, "true false null"))
            return fails(r, "expected a value");
        r->at += r->value.size;
        if (text_is(r->value.data, "null"))
            return true;
    }
    record_add(r->values, r->path.data, r->value.data);
    return true;
}

bool json_read(const Buf *text, Record *values, Buf *error) {
    Reader r = {text, text->data, values, error, {0}, {0}};
    buf_add(&r.path, "", 0);
    bool is_read = read_value(&r, 0);
    if (is_read && r.at + strspn(r.at, " \t\r\n") != text->data + text->size)
        is_read = fails(&r, "expected the text to end here");
    buf_free(&r.path);
    buf_free(&r.value);
    return is_read;
}
