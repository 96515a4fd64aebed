#include "guess/table.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

static Word word_at(const char *text, size_t size) {
    Word word = {.text = text, .size = size};
    const char *digits = text + (*text == '-');
    if (is_digit(*digits) && (*digits != '0' || size == 1)) {
        char *end = NULL;
        errno = 0;
        word.value = strtoll(text, &end, 10);
        word.is_integer = end == text + size && !errno && word.value != INT64_MIN;
    }
    return word;
}

Table table_of(const Buf *text) {
    Table table = {0};
    size_t word_room = 0;
    size_t line_room = 0;
    table.words = xgrow(NULL, &word_room, 1, sizeof *table.words);
    for (size_t at = 0;; at++, table.line_count++) {
        table.starts = xgrow(table.starts, &line_room, table.line_count + 1, sizeof *table.starts);
        table.starts[table.line_count] = table.word_count;
        if (at >= text->size)
            return table;
        while (at < text->size && text->data[at] != '\n') {
            size_t size = 0;
            while (at + size < text->size && !is_space(text->data[at + size]))
                size++;
            if (size) {
                table.words =
                    xgrow(table.words, &word_room, table.word_count + 1, sizeof *table.words);
                table.words[table.word_count++] = word_at(text->data + at, size);
            }
            at += MAX(size, 1);
        }
    }
}

void table_free(Table *table) {
    free(table->words);
    free(table->starts);
}
