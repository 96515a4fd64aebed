/* duel knows processes and nothing of formats. The driver calls it as `duel MODE OPTION VALUE...`:
 *
 *   hunt      try cases until one fails
 *   each      try every stored case, whatever happens
 *   judge     answer a shrinker's candidates: frames on stdin, replies on stdout
 *   smallest  keep the smallest failing case that the generators make
 *   match     name the known mistake that behaves as the solution does
 *   run       run the solution once on the first stored case; leave its stdout and stderr in OUT
 *   print     leave the generators' first case in OUT/input
 *
 * and as `duel tether COMMAND...`. Results are files under --out. It exits 0 whatever the verdict,
 * and 2 for trouble of its own or the machine's. */
#include "base/text.h"
#include "lessons.h"
#include "modes.h"
#include "pool.h"
#include "signals.h"
#include "source.h"

#include <stdlib.h>
#include <string.h>

static void run_once(const Options *options) {
    Arena *arena = arena_create(options);
    Runner *runner = arena->solutions[0];
    if (source_claim(arena, 0))
        must_read_file(arena->input.path, MAX_CASE_BYTES, &arena->input.bytes);
    feed_set(&arena->feed, &arena->input.bytes);
    Request request = arena_request(arena, runner);
    request.cold = request.keeps_stderr = true;
    Run run = runner_run(runner, &request);
    file_save(&runner->out, UINT64_MAX, options->out, "stdout");
    file_save(&runner->err, UINT64_MAX, options->out, "stderr");
    Buf detail = {0};
    buf_printf(&detail, "status %d\ndetail ", run.end == END_EXITED ? run.code : -1);
    run_describe(&detail, runner, &run);
    buf_add_byte(&detail, '\n');
    must_write_file(options->out, "result", detail.data, detail.size);
    buf_free(&detail);
}

static void print_case(const Options *options) {
    Arena *arena = arena_create(options);
    arena->cold = true;
    if (source_claim(arena, 0) && source_generate(arena)) {
        must_write_file(options->out, "input", arena->input.bytes.data, arena->input.bytes.size);
        return;
    }
    char *folder = path_join(options->out, "found");
    record_trial(arena, folder);
    free(folder);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(const Options *options);
    } modes[] = {{"hunt", pool_hunt},         {"each", pool_each},
                 {"judge", judge_candidates}, {"smallest", judge_smallest},
                 {"match", match_mistakes},   {"run", run_once},
                 {"print", print_case}};
    signals_start();
    if (argc > 2 && strcmp(argv[1], "tether") == 0)
        return tether(argv + 2);
    for (size_t i = 0; argc > 1 && i < COUNT_OF(modes); i++) {
        if (strcmp(argv[1], modes[i].name) != 0)
            continue;
        const Options *options = options_parse(argv + 2);
        must_make_folder(options->out);
        lessons_open(options->lessons);
        source_open(options);
        modes[i].run(options);
        return 0;
    }
    die("duel is a part of diverge; run 'diverge --help'");
}
