/* Finds the stored cases in folders of ours, oj's, Kattis's and testcase.ac's. */
#include "kit.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    size_t name_at;
    off_t size;
} Stored;

static Stored *found;
static size_t found_count, found_room;

/* Where ".in" stands in the name, or null. */
static const char *input_suffix(const char *name) {
    const char *last = NULL;
    for (const char *at = name; (at = strstr(at, ".in")); at++)
        if (!at[3] || strcmp(at + 3, ".txt") == 0)
            last = at;
    return last;
}

static bool is_input(const char *name) {
    size_t length = strlen(name);
    bool is_text = length > 4 && strcmp(name + length - 4, ".txt") == 0 && !strstr(name, ".out");
    return input_suffix(name) ||
           (strncmp(name, "testcase", 8) == 0 && (is_text || !strchr(name, '.')));
}

static void add_case(const char *path, off_t size) {
    if (strchr(path, '\n'))
        die("%s: a case's name cannot hold a line break", path);
    found = xgrow(found, &found_room, found_count + 1, sizeof *found);
    Buf copy = {0};
    buf_add_text(&copy, path);
    found[found_count++] =
        (Stored){copy.data, strrchr(path, '/') ? (size_t)(strrchr(path, '/') - path) + 1 : 0, size};
}

static bool may_hold_cases(const char *name, int depth) {
    static const char *const usual[] = {"test", "tests", "data", "sample", "secret"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (strcmp(name, usual[i]) == 0)
            return true;
    return depth > 0 && strncmp(name, "invalid", 7) != 0 && strcmp(name, "meta") != 0;
}

static void search(const char *folder, int depth) {
    enum { DEEPEST = 6 };
    DIR *entries = opendir(folder);
    if (!entries)
        die("%s: cannot read it: %s", folder, strerror(errno));
    Buf path = {0};
    for (const struct dirent *entry = NULL; (entry = readdir(entries));) {
        struct stat status;
        buf_cut(&path, 0);
        buf_printf(&path, "%s/%s", folder, entry->d_name);
        if (entry->d_name[0] == '.')
            continue;
        bool exists = stat(path.data, &status) == 0;
        if (exists && S_ISDIR(status.st_mode) && depth < DEEPEST &&
            may_hold_cases(entry->d_name, depth))
            search(path.data, depth + 1);
        else if (is_input(entry->d_name) && !exists)
            die("%s: cannot read it: %s", path.data, strerror(errno));
        else if (is_input(entry->d_name) && S_ISREG(status.st_mode))
            add_case(path.data, status.st_size);
    }
    buf_free(&path);
    closedir(entries);
}

static int by_size(const void *first, const void *second) {
    const Stored *a = first;
    const Stored *b = second;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : strcmp(a->path, b->path);
}

static void add_companions(Buf *out, const Stored *stored) {
    const char *name = stored->path + stored->name_at;
    const char *suffix = input_suffix(name);
    Buf path = {0};
    for (int kind = 0; suffix && kind < 2 && !path.size; kind++) {
        buf_printf(&path, "%.*s%s%s", (int)(suffix - stored->path), stored->path,
                   kind ? ".ans" : ".out", suffix + 3);
        buf_cut(&path, is_regular_file(path.data) ? path.size : 0);
    }
    buf_printf(out, "%s\n", path.size ? path.data : "");
    buf_cut(&path, 0);
    if (suffix)
        buf_printf(&path, "%.*smeta/%.*s", (int)stored->name_at, stored->path, (int)(suffix - name),
                   name);
    buf_printf(out, "%s\n", is_regular_file(path.data) ? path.data : "");
    buf_free(&path);
}

/* cases PLACE...: three lines a case, smallest first: its input, its answer and its meta file. A
 * line is empty where there is no such file. A place is a folder or one input, and may be absent.
 */
int kit_cases(char **operands, Buf *out) {
    for (char **place = operands; *place; place++) {
        struct stat status;
        if (stat(*place, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            search(*place, 0);
        else
            add_case(*place, status.st_size);
    }
    if (found_count)
        qsort(found, found_count, sizeof *found, by_size);
    Set seen = {0};
    for (size_t i = 0; i < found_count; i++) {
        struct stat status;
        if (stat(found[i].path, &status) == 0 &&
            !set_add(&seen, hash_pair(status.st_dev, status.st_ino)))
            continue;
        buf_printf(out, "%s\n", found[i].path);
        add_companions(out, &found[i]);
    }
    set_free(&seen);
    return 0;
}
