/* An input of unknown format, as lines of tokens. */
#ifndef TABLE_H
#define TABLE_H

#include "base/base.h"

typedef struct {
    const char *text;
    size_t size;
    int64_t value;
    bool is_integer; /* and written the usual way */
} Word;

typedef struct {
    Word *words;
    size_t *starts; /* line i holds words starts[i] to starts[i + 1] */
    size_t word_count, line_count;
} Table;

/* The table points into the text. */
Table table_of(const Buf *text);
void table_free(Table *table);

static inline size_t table_width(const Table *table, size_t line) {
    return table->starts[line + 1] - table->starts[line];
}

static inline const Word *table_word(const Table *table, size_t line, size_t column) {
    return &table->words[table->starts[line] + column];
}

#endif
