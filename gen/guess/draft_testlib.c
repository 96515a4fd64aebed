/* The ranges in a testlib validator, as far as its reads are plain. Any text will do: a range that
 * is misread does not parse, or the samples break it. */
#include "guess/draft.h"

#include "base/text.h"

#include <stdlib.h>

static const char NAME_LETTERS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";

static bool is_in_name(char letter) {
    return letter && strchr(NAME_LETTERS, letter);
}

static const char *past_quotes(const char *at) {
    const char *end = at + 1;
    for (; *end && *end != '"'; end++)
        end += *end == '\\' && end[1];
    return end + (*end != 0);
}

static void drop_comments(Buf *out, const char *at) {
    buf_add(out, "", 0);
    while (*at) {
        const char *close = text_starts(at, "/*") ? strstr(at + 2, "*/") : NULL;
        const char *end = *at == '"' ? past_quotes(at) : at + 1;
        if (close || text_starts(at, "//"))
            end = close ? close + 2 : at + strcspn(at, "\n");
        else
            buf_add(out, at, (size_t)(end - at));
        at = end;
    }
}

/* The text up to one of `stops` outside any brackets. */
static char *take_until(const char **at, const char *stops) {
    const char *start = *at += strspn(*at, " \t\n");
    for (int depth = 0; **at && (depth || !strchr(stops, **at));) {
        depth += (**at == '(') - (**at == ')');
        *at = **at == '"' ? past_quotes(*at) : *at + 1;
    }
    return xformat("%.*s", (int)(*at - start), start);
}

/* The variable that the call which starts here is assigned to, or null. */
static char *target_of(const char *source, const char *call) {
    const char *end = call;
    while (end > source && strchr(" \t\n", end[-1]))
        end--;
    if (end == source || *--end != '=')
        return NULL;
    for (int depth = 0; end > source && (depth || !is_in_name(end[-1])); end--)
        depth += (end[-1] == ']') - (end[-1] == '[');
    const char *start = end;
    while (start > source && is_in_name(start[-1]))
        start--;
    return start < end ? xformat("%.*s", (int)(end - start), start) : NULL;
}

static void scan_read(TestlibReads *reads, const char *call, const char *method) {
    bool is_number = word_is_in(
        method, "Int Ints Integer Long Longs Double Doubles StrictDouble StrictDoubles Real");
    if (!is_number && !word_is_in(method, "Token Tokens Word Words Line Lines String Strings"))
        return;
    TestlibRead *read = &reads->each[reads->count++];
    const char *at = call + strlen("inf.read") + strlen(method);
    char *arguments[3] = {NULL};
    for (size_t i = 0; i < COUNT_OF(arguments) && (*at == ',' || (!i && *at == '(')); i++) {
        at++;
        arguments[i] = take_until(&at, ",)");
    }
    char **given = arguments + (method[strlen(method) - 1] == 's');
    read->name = target_of(reads->source.data, call);
    if (is_number && given[0] && given[1]) {
        read->least = xformat("%s", given[0]);
        read->most = xformat("%s", given[1]);
    } else if (!is_number && given[0] && text_starts(given[0], "\"[")) {
        read->pattern = xformat("%.*s", (int)(past_quotes(given[0]) - given[0]) - 2, given[0] + 1);
    }
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        free(arguments[i]);
}

void testlib_scan(TestlibReads *reads, const Buf *source) {
    drop_comments(&reads->source, source->data);
    for (const char *at = reads->source.data;
         reads->count < DRAFT_FIELDS && (at = strstr(at, "inf.read")); at++) {
        const char *name = at + strlen("inf.read");
        char *method = xformat("%.*s", (int)strspn(name, NAME_LETTERS), name);
        scan_read(reads, at, method);
        free(method);
    }
}

void testlib_free(TestlibReads *reads) {
    for (TestlibRead *read = reads->each; read < reads->each + reads->count; read++) {
        free(read->name);
        free(read->least);
        free(read->most);
        free(read->pattern);
    }
    buf_free(&reads->source);
}

/* What the source first sets that name to, or null. */
static char *definition_of(const char *source, const char *name) {
    for (const char *at = source; (at = strstr(at, name)); at++) {
        const char *after = at + strlen(name);
        if ((at > source && is_in_name(at[-1])) || is_in_name(*after))
            continue;
        bool is_macro = at - source >= 7 && text_starts(at - 7, "define ");
        after += strspn(after, " \t");
        if (!is_macro && (*after++ != '=' || *after == '='))
            return NULL;
        return take_until(&after, is_macro ? "\n" : ",;");
    }
    return NULL;
}

typedef struct {
    const TestlibReads *reads;
    int which;
    char *const *names;
    Buf *out;
} Translator;

static bool translate(const Translator *t, const char *text, int depth);

static bool translate_name(const Translator *t, const char *name, int depth) {
    static const char *const known[][2] = {
        {"min", "min"}, {"max", "max"}, {"INT_MAX", "2147483647"}, {"INT_MIN", "(-2147483648)"}};
    for (int i = t->which - 1; i >= 0; i--) {
        if (text_is(t->reads->each[i].name, name)) {
            buf_add_text(t->out, t->names[i]);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_is(name, known[i][0])) {
            buf_add_text(t->out, known[i][1]);
            return true;
        }
    }
    char *value = definition_of(t->reads->source.data, name);
    bool is_plain = value && !strpbrk(value, "+-*/<");
    buf_add_text(t->out, is_plain ? "" : "(");
    bool is_translated = value && translate(t, value, depth + 1);
    buf_add_text(t->out, is_plain ? "" : ")");
    free(value);
    return is_translated;
}

static bool translate(const Translator *t, const char *text, int depth) {
    enum { DEEPEST = 4, LONGEST = 200 };
    static const char *const idle[] = {" ",        "\t",     "\n",   "'",
                                       "std::",    "(int)",  "(ll)", "(long long)",
                                       "(double)", "1LL * ", "1LL*"};
    for (size_t length = 0; *text && depth < DEEPEST && t->out->size < LONGEST; text += length) {
        length = 0;
        for (size_t i = 0; i < COUNT_OF(idle); i++)
            length = text_starts(text, idle[i]) ? strlen(idle[i]) : length;
        if (length)
            continue;
        length = is_in_name(*text) ? strspn(text, NAME_LETTERS) : text_starts(text, "<<") ? 2 : 1;
        char *word = xformat("%.*s", (int)length, text);
        bool is_known = is_in_name(*text) || strchr("+-*/(),.", *text) || text_is(word, "<<");
        if (is_in_name(*text) && !is_digit(*text))
            is_known = translate_name(t, word, depth);
        else
            buf_printf(t->out, "%.*s", text_is(word, "<<") ? 3 : (int)strcspn(word, "LlUu"),
                       text_is(word, "<<") ? "*2^" : word);
        free(word);
        if (!is_known)
            return false;
    }
    return !*text;
}

bool testlib_range(const TestlibReads *reads, int which, char *const *names, Buf *range) {
    const TestlibRead *read = &reads->each[which];
    Translator t = {reads, which, names, range};
    buf_cut(range, 0);
    if (read->least) {
        bool has_least = translate(&t, read->least, 0);
        buf_add_text(range, "..");
        return has_least && translate(&t, read->most, 0);
    }
    const char *length = read->pattern ? strrchr(read->pattern, ']') : NULL;
    if (!length || (length[1] && length[1] != '{'))
        return false;
    for (const char *at = read->pattern; *at; at++) {
        at += at[0] == '\\' && at[1] == '\\';
        if (at > length && *at == ',')
            buf_add_text(range, "..");
        else
            buf_add_byte(range, *at);
    }
    return true;
}
