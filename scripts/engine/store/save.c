#include "store/save.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/record.h"
#include "proc/child.h"
#include "proc/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *from[3], *to[3];
    size_t count;
} Files;

/* The files of the case that was saved before it was confirmed, if it was new. */
static Files unconfirmed;

static void add(Files *files, const char *from, const char *to) {
    files->from[files->count] = from;
    files->to[files->count++] = to;
}

/* Every copy is whole, under a hidden name, before the first one gets its real name. */
static bool put_in_place(const Files *files) {
    char *hidden[COUNT_OF(files->to)];
    size_t copied = 0;
    size_t placed = 0;
    bool ok = true;
    for (; ok && copied < files->count; copied++) {
        hidden[copied] = xformat("%s/.saving-%s-%zu", path_folder(files->to[copied]),
                                 path_name(getenv("DIVERGE_RUN")), copied);
        ok = copy_file(files->from[copied], hidden[copied]);
    }
    for (; ok && placed < files->count; placed += ok)
        ok = rename(hidden[placed], files->to[placed]) == 0;
    int cause = errno;
    for (size_t i = 0; !ok && i < copied; i++)
        unlink(i < placed ? files->to[i] : hidden[i]);
    errno = cause;
    return ok;
}

/* Nothing happens if the last file exists. A helper does the work, as it has a process group of its
 * own: even `kill -9` on ours leaves no half of a case. False, with errno set, if it fails. */
static bool publish(const Files *files) {
    int socket = -1;
    int status = 0;
    if (access(files->to[files->count - 1], F_OK) == 0)
        return true;
    pid_t pid = child_fork_helper(&socket);
    if (pid == 0)
        _exit(put_in_place(files) ? 0 : errno);
    child_end(pid, &status);
    errno = WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
    return status == 0;
}

static uint64_t hash_file(uint64_t so_far, const char *path) {
    Buf text = {0};
    must_read_file(path, SIZE_MAX, &text);
    so_far = hash_bytes(so_far, text.data, text.size);
    buf_free(&text);
    return so_far;
}

static char *name_of(uint64_t hash) {
    return xformat("%012" PRIx64, hash >> 16);
}

/* Nothing is lost: an input that cannot be saved goes beside the scratch folder. */
static char *rescue(const char *input) {
    char *scratch = path_folder(session_path("rescued"));
    char *path =
        xformat("%s/diverge-rescued-%s.in", path_folder(scratch), strrchr(scratch, '.') + 1);
    return link(input, path) == 0 || copy_file(input, path) ? path : NULL;
}

static void add_lines(Buf *text, const Record *record, const char *key) {
    buf_add(text, "", 0);
    RECORD_EACH (entry, record)
        if (text_is(entry->key, key))
            buf_printf(text, "%s\n", entry->value);
}

static bool write_meta(const Record *record, const char *folder, const char *path) {
    Buf text = {0};
    char *from = path_between(folder, ".");
    buf_add_text(&text, "format: 1\n");
    add_lines(&text, record, "judging");
    if (from)
        buf_printf(&text, "from: %s\n", from);
    add_lines(&text, record, "provenance");
    bool written = write_file(path, text.data, text.size);
    buf_free(&text);
    free(from);
    return written;
}

/* Its name comes from the input, the way it is judged and the answer, so one input can be kept
 * under two rules. The .in arrives last. */
static void save_case(Record *record) {
    const char *folder = record_get(record, "save-in");
    const char *input = record_get(record, "input");
    const char *answer = record_get(record, "has-answer") ? record_get(record, "expected") : NULL;
    Buf judging = {0};
    add_lines(&judging, record, "judging");
    uint64_t hash = hash_bytes(hash_file(0, input), judging.data, judging.size);
    char *name = name_of(answer ? hash_file(hash, answer) : hash);
    char *saved = xformat("%s/%s.in", folder, name);
    Files files = {0};
    add(&files, xformat("%s.meta", input), xformat("%s/meta/%s", folder, name));
    if (answer)
        add(&files, answer, xformat("%s/%s.out", folder, name));
    add(&files, input, saved);
    unconfirmed = record_is(record, "save") && !is_file(saved) ? files : (Files){0};
    if (!make_folders(path_join(folder, "meta")) || !write_meta(record, folder, files.from[0]) ||
        !publish(&files)) {
        const char *cause = error_text();
        const char *rescued = rescue(input);
        SAY("trouble", "cannot-save", "folder", folder, "cause", cause, "file",
            record_get(record, "file"), "rescued", rescued, "unsaved", rescued ? NULL : input);
        exit(EXIT_TROUBLE);
    }
    record_add(record, "case", saved);
    buf_free(&judging);
}

static void keep_input(Record *record) {
    const char *input = record_get(record, "keep");
    char *folder = path_join(record_get(record, "keep-in"), "trouble");
    Files files = {0};
    add(&files, input, xformat("%s/%s.txt", folder, name_of(hash_file(0, input))));
    record_add(record, "kept",
               make_folders(folder) && publish(&files) ? files.to[0] : rescue(input));
}

int save_filter(void) {
    for (Record record; record_read(stdin, &record);) {
        if (record_is(&record, "end"))
            return 0;
        while (record_is(&record, "withdraw") && unconfirmed.count)
            unlink(unconfirmed.to[--unconfirmed.count]);
        if (record_get(&record, "save-in"))
            save_case(&record);
        if (record_get(&record, "keep-in"))
            keep_input(&record);
        record_send(&record);
    }
    return EXIT_TROUBLE;
}
