#include "store/meta.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "judge/settings.h"

#include <stdlib.h>

static bool is_one_of(const char *key, const char *keys) {
    char *word = xformat(" %s ", key);
    bool is = *key && !strchr(key, ' ') && strstr(keys, word);
    free(word);
    return is;
}

static const char PATHS[] = " checker interactor include spec brute folder solution ";
static const char OF_ITS_OWN[] = " seed hash-seed verdict whitespace witness slowest ";
static const char OTHERS[] = " problem-time problem-memory problem lang from ";

/* A relative path is looked for where the hunt ran, and then in the current folder. */
static char *locate(const char *meta_path, const char *from, const char *path) {
    int cases_length = (int)(path_name(meta_path) - meta_path - strlen("meta/"));
    char *there = xformat("%.*s%s/%s", cases_length, meta_path, from ? from : ".", path);
    bool is_there =
        *path != '/' && (is_file(there) || is_folder(there)) && !is_same_file(there, path);
    const char *found = is_there ? there : path;
    char *safe = xformat("%s%s", *found == '-' ? "./" : "", found);
    free(there);
    return safe;
}

/* A spec or a brute that is gone is no loss, as the answer was saved. */
static Record with_paths_found(const char *meta_path, Record *lines) {
    Record meta = {0};
    RECORD_EACH (entry, lines) {
        bool is_path = is_one_of(entry->key, PATHS);
        char *path = is_path ? locate(meta_path, record_get(lines, "from"), entry->value) : NULL;
        if (!is_one_of(entry->key, " spec brute ") || is_file(path))
            record_add(&meta, entry->key, is_path ? path : entry->value);
        free(path);
    }
    record_free(lines);
    return meta;
}

/* Returns the fault, or null. Unknown keys are for later versions, and are passed over. */
static char *take_line(Record *lines, char *line, bool is_first) {
    char *colon = strchr(line, ':');
    const char *value = colon ? colon + 1 + (colon[1] == ' ') : NULL;
    if (colon)
        *colon = 0;
    if (is_first && (!colon || !text_is(line, "format")))
        return xformat("a meta file starts with 'format: 1'");
    if (is_first && !text_is(value, "1"))
        return xformat("this case has format %s, and this diverge reads format 1; upgrade diverge",
                       value);
    if (!colon)
        return *line && *line != '#' ? xformat("expected 'key: value'") : NULL;
    if (text_is(line, "seed") || text_is(line, "hash-seed")) {
        bool is_number = !setting_fault("seed", value) && (*value != '0' || !value[1]);
        record_add(lines, line, is_number ? value : NULL);
    } else if (setting_is_saved(line) || is_one_of(line, PATHS) || is_one_of(line, OF_ITS_OWN) ||
               is_one_of(line, OTHERS)) {
        if (setting_fault(line, value))
            return xformat("%s must be %s", line, setting_fault(line, value));
        record_add(lines, line, *value ? value : NULL);
    }
    return NULL;
}

Record meta_read(const char *path, Buf *fault) {
    Record lines = {0};
    Buf text = {0};
    if (!path)
        return lines;
    must_read_text(path, MEGABYTE, &text);
    size_t number = 1;
    for (char *line = text.data, *end = NULL; (end = strchr(line, '\n'));
         line = end + 1, number++) {
        *end = 0;
        char *cause = take_line(&lines, line, number == 1);
        if (cause && fault && !fault->size)
            buf_printf(fault, "%s:%zu: %s", path, number, cause);
        free(cause);
    }
    buf_free(&text);
    return with_paths_found(path, &lines);
}

uint64_t meta_judging_hash(const Record *meta) {
    uint64_t hash = 0;
    RECORD_EACH (entry, meta) {
        bool tells_the_language = text_is(entry->key, "solution") && record_get(meta, "lang");
        if (is_one_of(entry->key, OF_ITS_OWN) ||
            (is_one_of(entry->key, " solution from ") && !tells_the_language))
            continue;
        hash = hash_bytes(hash, entry->key, strlen(entry->key));
        hash = hash_bytes(hash, entry->value, strlen(entry->value));
    }
    return hash;
}
