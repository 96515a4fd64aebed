/* Decides whether an output is right: by comparing, or through the user's checker. */
#include "arena.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KATTIS_ACCEPT = 42, KATTIS_REJECT = 43 };

/* A warm checker's arguments are fixed, so it is given links that are pointed anew. */
struct Checker {
    Runner *runner;
    Feed output; /* Kattis's convention has it on stdin */
    char *output_link, *answer_link;
    const File *output_now, *answer_now;
};

struct Checker *checker_create(Arena *arena) {
    struct Checker *checker = xalloc(1, sizeof *checker);
    bool kattis = arena->options->kattis_checker;
    checker->output_link = path_join(arena->folder, "output.txt");
    checker->answer_link = path_join(arena->folder, "answer.txt");
    feed_create(&checker->output, arena->folder, "checked", false);
    Runner *runner = runner_create(arena->options->checker, &checker->output, arena->folder, false);
    runner->reads_other_files = true;
    list_add(&runner->program->arguments, arena->feed.file.path);
    list_add(&runner->program->arguments, kattis ? checker->answer_link : checker->output_link);
    list_add(&runner->program->arguments,
             kattis ? path_join(runner->folder, "") : checker->answer_link);
    checker->runner = runner;
    return checker;
}

static void point(const char *name, const File **now, const File *file) {
    if (*now == file)
        return;
    unlink(name);
    if (symlink(file->path, name) != 0)
        die("cannot make %s: %s", name, strerror(errno));
    *now = file;
}

static void copy_to_stdin(Feed *feed, const File *output) {
    static Buf chunk;
    file_clear(&feed->file);
    feed->file.is_empty = false;
    for (uint64_t at = 0, size = file_size(output); at < size; at += MEGABYTE) {
        buf_cut(&chunk, 0);
        file_read(output, at, MEGABYTE, &chunk);
        if (!write_exactly(feed->file.fd, chunk.data, chunk.size))
            die("cannot write a scratch file: %s", strerror(errno));
    }
}

static void collect_message(const Runner *runner, Buf *message) {
    char *path = path_join(runner->folder, "judgemessage.txt");
    if (!read_file(path, LONGEST_MESSAGE, message) && message->size == 0)
        runner_stderr(runner, message);
    if (message->size == 0)
        file_read(&runner->out, 0, LONGEST_MESSAGE, message);
    free(path);
}

/* An interpreter that meets an uncaught exception exits 1, which is also testlib's "wrong". */
static bool is_a_crash(const Buf *message) {
    return strstr(message->data, "Traceback (most recent call last)") ||
           strstr(message->data, "Exception in thread \"") || strstr(message->data, "\nNode.js v");
}

static void tidy_file(const File *file) {
    Buf text = {0};
    file_read(file, 0, file_size(file), &text);
    text_tidy(&text);
    file_set(&(File){.fd = file->fd, .path = file->path}, &text);
    buf_free(&text);
}

static bool run_checker(Arena *arena, const File *output) {
    struct Checker *checker = arena->checker;
    Trial *trial = &arena->trial;
    bool kattis = arena->options->kattis_checker;
    if (arena->options->tidies) {
        tidy_file(output);
        tidy_file(trial->answer ? trial->answer : output);
    }
    if (!trial->answer)
        file_clear(&arena->saved_answer.file);
    point(checker->answer_link, &checker->answer_now,
          trial->answer ? trial->answer : &arena->saved_answer.file);
    if (kattis)
        copy_to_stdin(&checker->output, output);
    else
        point(checker->output_link, &checker->output_now, output);
    Request request = arena_request(arena, checker->runner);
    Run run = runner_run(checker->runner, &request);
    int accept = kattis ? KATTIS_ACCEPT : 0;
    if (!arena->options->want && (run.end != END_EXITED || run.code != accept) &&
        run.end < END_ABANDONED)
        run = runner_confirm(checker->runner, &request, &run);
    if (!trial_accepts(arena, &run))
        return false;
    if (run.end == END_EXITED && run.code == accept)
        return true;
    collect_message(checker->runner, &trial->message);
    bool rejects = kattis ? run.code == KATTIS_REJECT : run.code == 1 || run.code == 2;
    if (run.end == END_EXITED && rejects && !is_a_crash(&trial->message))
        return false;
    if (run.end == END_EXITED && rejects)
        buf_add_text(&trial->detail,
                     "crashed; it must exit 1 without an exception for a wrong answer");
    else if (run.end == END_EXITED && !kattis &&
             (run.code == KATTIS_ACCEPT || run.code == KATTIS_REJECT))
        buf_printf(&trial->detail,
                   "exited with status %d; for Kattis's convention add --checker-style kattis",
                   run.code);
    else if (run.end == END_EXITED && !kattis && run.code == 3)
        buf_printf(&trial->detail,
                   "exited with status 3: it failed, or could not read the reference's answer%s",
                   trial->answer ? "" : " (there is no brute, so that file is empty)");
    return trial_blames(arena, "checker", checker->runner, &run);
}

bool checker_accepts(Arena *arena, const File *output) {
    Trial *trial = &arena->trial;
    if (arena->checker)
        return run_checker(arena, output);
    trial->difference = compare_files(&arena->options->comparison, trial->answer->fd, output->fd);
    return !trial->difference.differs;
}
