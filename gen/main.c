/* gen knows input formats and nothing of processes. The driver calls it as:
 *
 *   gen info   SPEC [LIMIT...]                  the settings and the measured fields
 *   gen print  SPEC SEED NUMBER|max [LIMIT...]  one case
 *   gen draw   SPEC SEED FROM END STRIDE [LIMIT...]  frames of cases FROM, FROM + STRIDE, ...
 *   gen check  SPEC INPUT...                    exit 1, with a line each on stdout, if any is
 * invalid gen shrink SPEC INPUT SECONDS               candidates on stdout, replies on stdin gen
 * loose  INPUT SECONDS                    the same without a spec gen draft  SAMPLE a guessed spec;
 * exit 1 if it cannot tell
 */
#include "base/escape.h"
#include "base/text.h"
#include "draw/draw.h"
#include "edit/shrink.h"
#include "guess/draft.h"
#include "guess/loose.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Spec *spec;
static Case current;
static Buf text, error, out;

static void load_spec(const char *path, char **limits) {
    current.spec = spec = spec_load(path);
    for (; limits && *limits; limits++)
        spec_limit(spec, *limits);
}

static void load_input(const char *path) {
    must_read_file(path, MAX_CASE_BYTES, &text);
    text_decode(&text);
    text_tidy(&text);
}

static int run_info(char **args) {
    load_spec(args[0], args + 1);
    const char *keys[] = {"title", "time", "memory", "compare", "float"};
    const char *values[] = {spec->title, spec->time, spec->memory, spec->compare, spec->epsilon};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (values[i])
            buf_printf(&out, "%s %s\n", keys[i], values[i]);
    const Field *fields[MAX_MEASURES];
    buf_add_text(&out, "measures ");
    for (int i = 0, count = case_measured_fields(spec, fields); i < count; i++)
        buf_printf(&out, "%s%s", i ? "," : "", fields[i]->name);
    buf_add_byte(&out, '\n');
    return 0;
}

static uint32_t draw(const Schedule *schedule, uint64_t seed, uint64_t number, bool largest) {
    Plan plan;
    if (!draw_case(&current, &text, &plan, schedule, seed, number, largest, &error))
        die("%s\nNo valid case could be drawn. Check the ranges, and any --limit.", error.data);
    return plan.limit_number;
}

static int run_print(char **args) {
    load_spec(args[0], args + 3);
    Schedule schedule = schedule_of(spec);
    bool largest = strcmp(args[2], "max") == 0;
    draw(&schedule, must_parse_count(args[1]), largest ? 0 : must_parse_count(args[2]), largest);
    must_print(&text);
    return 0;
}

static int run_draw(char **args) {
    enum { BATCH_BYTES = 1 << 14 };
    load_spec(args[0], args + 5);
    Schedule schedule = schedule_of(spec);
    uint64_t seed = must_parse_count(args[1]);
    uint64_t end = must_parse_count(args[3]);
    uint64_t stride = must_parse_count(args[4]);
    for (uint64_t number = must_parse_count(args[2]), drawn = 1; number < end;
         number += stride, drawn++) {
        Frame frame = {.number = number, .limit_number = draw(&schedule, seed, number, false)};
        frame.bytes = text.size;
        case_measure(&current, &frame.measures);
        buf_add(&out, &frame, sizeof frame);
        buf_add(&out, text.data, text.size);
        if (out.size < BATCH_BYTES && drawn % 32 && drawn > 64)
            continue;
        if (!write_exactly(STDOUT_FILENO, out.data, out.size))
            exit(0); /* duel has seen enough */
        buf_cut(&out, 0);
    }
    buf_add(&out, &(Frame){.is_end = 1}, sizeof(Frame));
    return 0;
}

static int run_check(char **args) {
    load_spec(args[0], NULL);
    for (char **path = args + 1; *path; path++) {
        load_input(*path);
        if (case_read(&current, &text, &error))
            continue;
        const char *name = strcmp(*path, "-") ? *path : "input";
        escape_terminal(&out, name, strlen(name));
        buf_add_byte(&out, ':');
        escape_terminal(&out, error.data, error.size);
        buf_add_byte(&out, '\n');
    }
    return out.size > 0;
}

static int finish_shrinking(Oracle *oracle) {
    bool spent = oracle_is_spent(oracle);
    oracle_free(oracle);
    write_exactly(STDOUT_FILENO, &(Frame){.is_end = 1}, sizeof(Frame));
    return spent;
}

/* Both exit 1 if time ran out. */
static int run_shrink(char **args) {
    load_spec(args[0], NULL);
    load_input(args[1]);
    if (!case_read(&current, &text, &error))
        die("%s:%s", args[1], error.data);
    Oracle oracle = oracle_on_pipes(strtod(args[2], NULL));
    shrink_case(&current, &oracle);
    return finish_shrinking(&oracle);
}

static int run_loose(char **args) {
    must_read_file(args[0], MAX_CASE_BYTES, &text);
    Oracle oracle = oracle_on_pipes(strtod(args[1], NULL));
    shrink_loosely(&text, &oracle);
    return finish_shrinking(&oracle);
}

static int run_draft(char **args) {
    load_input(args[0]);
    if (draft_spec(&text, &out))
        return 0;
    buf_cut(&out, 0);
    return 1;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int operands;
        int (*run)(char **args);
    } commands[] = {{"info", 1, run_info},   {"print", 3, run_print},   {"draw", 5, run_draw},
                    {"check", 2, run_check}, {"shrink", 3, run_shrink}, {"loose", 2, run_loose},
                    {"draft", 1, run_draft}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (argc >= 2 + commands[i].operands && strcmp(argv[1], commands[i].name) == 0) {
            int status = commands[i].run(argv + 2);
            must_print(&out);
            return status;
        }
    }
    die("gen is a part of diverge; run 'diverge --help'");
}
