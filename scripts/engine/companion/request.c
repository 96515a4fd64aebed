/* Which requests are taken. A page cannot send JSON elsewhere without asking first, which we never
 * grant; its Origin is a site's; and under a name that was pointed at us, its Host is not ours. */
#include "companion/companion.h"

#include "base/text.h"

#include <stdlib.h>
#include <strings.h>

enum { HOST, ORIGIN, TYPE, LENGTH, ENCODING, HEADERS };

static int refuse(Buf *cause, int status, const char *text) {
    buf_add_text(cause, text);
    return status;
}

/* The values point into the head, which is cut up. False if a line is no header, or one repeats. */
static bool split_head(char *head, const char *values[HEADERS]) {
    static const char *const names[] = {"host", "origin", "content-type", "content-length",
                                        "transfer-encoding"};
    strtok(head, "\r\n");
    for (char *line = NULL; (line = strtok(NULL, "\r\n"));) {
        char *colon = line + strcspn(line, ": \t");
        if (*colon != ':' || colon == line)
            return false;
        *colon++ = 0;
        for (int i = 0; i < HEADERS; i++) {
            if (strcasecmp(line, names[i]) == 0 && values[i])
                return false;
            values[i] = strcasecmp(line, names[i]) == 0 ? colon + strspn(colon, " \t") : values[i];
        }
    }
    return true;
}

static bool is_word_at(const char *value, const char *word, const char *followers) {
    return value && strncasecmp(value, word, strlen(word)) == 0 &&
           strchr(followers, value[strlen(word)]);
}

static bool is_an_extension(const char *origin) {
    return text_starts(origin, "chrome-extension://") || text_starts(origin, "moz-extension://") ||
           text_starts(origin, "safari-web-extension://");
}

static int judge_head(char *head, size_t *length, Buf *cause) {
    const char *values[HEADERS] = {NULL};
    if (!text_starts(head, "POST /"))
        return refuse(cause, 405, "only POST is taken");
    if (!split_head(head, values))
        return refuse(cause, 400, "a header is malformed, or is given twice");
    if (!is_word_at(values[HOST], "localhost", ": ") &&
        !is_word_at(values[HOST], "127.0.0.1", ": "))
        return refuse(cause, 403, "its Host is not localhost, so a web page could have sent it");
    if (values[ORIGIN] && !is_an_extension(values[ORIGIN]))
        return refuse(cause, 403, "its Origin is no extension, so a web page could have sent it");
    if (!is_word_at(values[TYPE], "application/json", "; "))
        return refuse(cause, 415,
                      "its Content-Type is not application/json, so a web page could have sent it");
    char *end = NULL;
    *length = values[LENGTH] && is_digit(*values[LENGTH]) ? strtoull(values[LENGTH], &end, 10) : 0;
    if (values[ENCODING] || !end || end[strspn(end, " \t")])
        return refuse(cause, 411, "it has no plain Content-Length");
    return *length > MOST_BODY_BYTES ? refuse(cause, 413, "it is larger than 16 MB") : 200;
}

static int judge_body(const Buf *body, Buf *cause) {
    Record values = {0};
    Buf error = {0};
    if (!json_read(body, &values, &error))
        buf_printf(cause, "its JSON is wrong at line %s", error.data);
    else if (!record_get(&values, "name"))
        buf_add_text(cause, "its JSON has no name, so it is no problem");
    record_free(&values);
    buf_free(&error);
    return cause->size ? 400 : 200;
}

int request_judge(const Buf *bytes, size_t *body, Buf *cause) {
    const char *end = strstr(bytes->data, "\r\n\r\n");
    size_t length = 0;
    buf_cut(cause, 0);
    *body = end ? (size_t)(end - bytes->data) + 4 : bytes->size;
    if (*body > MOST_HEAD_BYTES)
        return refuse(cause, 431, "its headers are longer than 16 KB");
    if (!end)
        return 0;
    char *head = xformat("%.*s", (int)*body, bytes->data);
    int status = judge_head(head, &length, cause);
    free(head);
    if (status != 200 || bytes->size - *body < length)
        return status == 200 ? 0 : status;
    return judge_body(&(Buf){.data = bytes->data + *body, .size = bytes->size - *body}, cause);
}
