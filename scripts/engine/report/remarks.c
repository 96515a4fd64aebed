#include "report/report.h"

#include "base/escape.h"
#include "base/path.h"
#include "base/text.h"
#include "report/excerpt.h"
#include "report/words.h"
#include "store/source.h"

#include <stdlib.h>

static void add_remark(Buf *out, const char *name, const Record *record) {
    add_words(out, name, record);
    buf_add_byte(out, '\n');
}

static void add_those_present(Buf *out, const Record *result, const char *const *keys) {
    for (; *keys; keys++)
        if (record_get(result, *keys))
            add_remark(out, *keys, result);
}

/* Only the files that no option accounts for are named. */
static void remark_on_fixed_files(Buf *out, const Record *result, const char *whose) {
    static const char *const options[] = {"input-file", "output-file"};
    const char *file = record_get(result, whose);
    Opened opened[COUNT_OF(options)] = {0};
    Record facts = {0};
    bool has_an_option = true;
    if (file && strchr(path_name(file), '.') && is_file(file) &&
        path_size(file) <= MAX_SOURCE_BYTES &&
        (record_get(result, "copy") || text_is(whose, "reference")))
        source_opens_files(file, opened);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (opened[i].line && !record_get(result, options[i])) {
            bool is_second = facts.count;
            record_add_count(&facts, is_second ? "second-line" : "line", opened[i].line);
            record_add(&facts, is_second ? "second-name" : "name", opened[i].name.data);
            record_add(&facts, options[i], opened[i].name.data);
            has_an_option &= *opened[i].name.data != '/';
        }
        buf_free(&opened[i].name);
    }
    if (facts.count)
        add_remark(out,
                   text_is(whose, "reference") ? "brute-opens-file"
                   : has_an_option             ? "opens-files"
                                               : "opens-file",
                   &facts);
    record_free(&facts);
}

/* How many tokens an output has, if the line on which it differs has several; otherwise 0. */
static size_t tokens_if_a_list(const char *path, uint64_t at) {
    Buf text = {0};
    size_t tokens = 0;
    size_t in_line = 0;
    size_t in_marked_line = 0;
    read_file(path, EVIDENCE_BYTES, &text);
    for (size_t i = 0; i < text.size && text.size <= EVIDENCE_BYTES; i++) {
        bool starts = !is_space(text.data[i]) && (i == 0 || is_space(text.data[i - 1]));
        tokens += starts;
        in_line += starts;
        if (i >= at && !in_marked_line && (text.data[i] == '\n' || i + 1 == text.size))
            in_marked_line = in_line;
        in_line = text.data[i] == '\n' ? 0 : in_line;
    }
    buf_free(&text);
    return in_marked_line > 1 ? tokens : 0;
}

/* Two lists of one length may be two constructions. */
static bool may_both_be_right(const Record *result) {
    if (!record_get(result, "actual-at") || record_get(result, "remedy") ||
        record_get(result, "finding"))
        return false;
    size_t tokens =
        tokens_if_a_list(record_get(result, "expected"), record_count(result, "expected-at"));
    return tokens && tokens == tokens_if_a_list(record_get(result, "actual"),
                                                record_count(result, "actual-at"));
}

void add_remarks(Buf *out, const Record *result) {
    buf_add(out, "", 0);
    RECORD_EACH (entry, result)
        if (text_is(entry->key, "remark"))
            add_remark(out, entry->value, result);
    add_those_present(out, result,
                      (const char *[]){"parsing-bug", "nondeterministic", "remedy",
                                       "short-stack-mb", "distinct", "stored-left", "cut-after-ms",
                                       "first-failed-on", "first-doubt", NULL});
    if (may_both_be_right(result))
        add_remark(out, "several-answers", result);
    if (!text_is(record_name(result), "OK"))
        remark_on_fixed_files(out, result, "file");
    if (text_is(record_name(result), "WA"))
        remark_on_fixed_files(out, result, "reference");
}

void add_count_remarks(Buf *out, const Record *result) {
    buf_add(out, "", 0);
    add_those_present(out, result, (const char *[]){"discarded", NULL});
    if (record_get(result, "alone") || record_get(result, "skipped"))
        add_those_present(out, result, (const char *[]){"slow-where", "alone", "skipped", NULL});
}

/* The recipe has kept only those that predict a wrong answer, each as ":LINE:COLUMN: text". */
void add_warnings(Buf *out, const Record *result, int most) {
    const char *path = record_get(result, "warnings");
    Buf text = {0};
    buf_add(out, "", 0);
    if (!path || !read_file(path, MEGABYTE, &text))
        return;
    for (const char *line = strtok(text.data, "\n"); line && most-- > 0; line = strtok(NULL, "\n"))
        buf_printf(out, "%s%s\n", record_get(result, "file"), line);
    buf_free(&text);
}
