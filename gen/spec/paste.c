/* People paste constraints from statements. A sign whose meaning is plain is read as that; for
 * anything else the error shows the right spelling. */
#include "spec/lex.h"

#include "base/escape.h"
#include "base/text.h"

/* In place, and with spaces before it, so that every later place stays where it is. */
static void overwrite(char *text, size_t size, const char *plain) {
    size_t length = strlen(plain);
    memset(text, ' ', size);
    for (size_t i = 0; i < length; i++)
        text[size - length + i] = plain[i];
}

static size_t raised_digit(const char *text, char *digit) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (size_t i = 0; i < COUNT_OF(raised); i++) {
        *digit = (char)('0' + i);
        if (text_starts(text, raised[i]))
            return strlen(raised[i]);
    }
    return 0;
}

static void respell_power(char *text) {
    char plain[16] = "^";
    size_t size = 0;
    char digit = 0;
    for (size_t count = 1, length = 0;
         count + 1 < sizeof plain && (length = raised_digit(text + size, &digit)); size += length)
        plain[count++] = digit;
    if (size)
        overwrite(text, size, plain);
}

/* The opener ends at `size`. Nothing happens unless the closer follows on this line. */
static void respell_pair(char *text, size_t size, const char *closer, const char *open,
                         char close) {
    char *end = strstr(text + size, closer);
    if (!end || end > text + strcspn(text, "\n"))
        return;
    overwrite(text, size, open);
    memset(end, ' ', strlen(closer));
    *end = close;
}

void lex_respell(Parser *p) {
    static const char *const signs[][2] = {
        {"×", "*"},           {"·", "*"},           {"⋅", "*"},          {"∗", "*"},
        {"−", "-"},           {"–", "-"},           {"≤", "<="},         {"≥", ">="},
        {"≦", "<="},          {"≧", ">="},          {"≠", "!="},         {"…", ".."},
        {"：", ":"},          {"，", ","},          {"\\times", "*"},    {"\\cdot", "*"},
        {"\\leq", "<="},      {"\\geq", ">="},      {"\\neq", "!="},     {"\\le", "<="},
        {"\\ge", ">="},       {"\\ne", "!="},       {"\xC2\xA0", ""},    {"\xE2\x80\x89", ""},
        {"\xE2\x80\xAF", ""}, {"\xE2\x80\x8B", ""}, {"\xE3\x80\x80", ""}};
    char *text = (char *)p->spec->text + p->at;
    if (text_starts(text, "^{"))
        respell_pair(text, 2, "}", "^(", ')');
    if (!(*text & 0x80) && *text != '\\')
        return;
    if (text_starts(text, "“"))
        respell_pair(text, strlen("“"), "”", "\"", '"');
    respell_power(text);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_starts(text, signs[i][0]))
            overwrite(text, strlen(signs[i][0]), signs[i][1]);
}

void lex_explain(Parser *p) {
    const char *text = p->spec->text + p->at;
    const char *before = text;
    uint32_t code = 0;
    while (before > p->spec->text && before[-1] == ' ')
        before--;
    if (*text == '<' || *text == '>' || *text == '~' || text_starts(text, "to "))
        lex_fail(p, p->at, "write a range as in 'n: 1..10', and a comparison on a 'where' line");
    if (*text == '\'' || text_starts(text, "‘") || text_starts(text, "”"))
        lex_fail(p, p->at, "text stands in plain double quotes, as in \"add\"");
    if (*text == '$')
        lex_fail(p, p->at, "leave out the dollar signs of TeX");
    if (is_digit(*text) && before > p->spec->text && is_digit(before[-1]))
        lex_fail(p, p->at,
                 "write a number without spaces, as in 1000000, and a comma between fields");
    if (*text & 0x80 && utf8_next(text, strlen(text), &code))
        lex_fail(p, p->at,
                 "the character U+%04X means nothing here; outside quotes and comments a spec is "
                 "plain ASCII",
                 (unsigned)code);
}
