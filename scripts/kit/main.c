/* kit does for the driver what a shell does badly: escaping, excerpts, hashing and atomic writes.
 * Each command's operands are described above its function. */
#include "kit.h"

#include "base/escape.h"
#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

size_t line_number_at(const Buf *text, size_t at) {
    size_t line = 1;
    for (size_t i = 0; i < at; i++)
        line += text->data[i] == '\n';
    return line;
}

/* escape terminal|json|xml|shell [TEXT...]: the texts with spaces between them, or else stdin. */
static int kit_escape(char **operands, Buf *out) {
    char kind = *operands[0];
    void (*escape)(Buf *, const char *, size_t) = kind == 't'   ? escape_terminal
                                                  : kind == 'j' ? escape_json
                                                  : kind == 'x' ? escape_xml
                                                                : escape_shell;
    for (char **text = operands + 1; *text; text++) {
        buf_add_text(out, text > operands + 1 ? " " : "");
        escape(out, *text, strlen(*text));
    }
    if (!operands[1]) {
        static Buf text;
        must_read_file("-", MAX_CASE_BYTES, &text);
        escape(out, text.data, text.size);
    }
    return 0;
}

/* decode FILE */
static int kit_decode(char **operands, Buf *out) {
    must_read_file(operands[0], MAX_CASE_BYTES, out);
    text_decode(out);
    return 0;
}

/* tidy FILE */
static int kit_tidy(char **operands, Buf *out) {
    kit_decode(operands, out);
    text_tidy(out);
    return 0;
}

/* start: the clock in milliseconds, a fresh seed, and the number of cores. */
static int kit_start(char **operands, Buf *out) {
    (void)operands;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t seed =
        hash_pair(hash_pair((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec), (uint64_t)getpid());
    buf_printf(out, "%.0f %" PRIu64 " %ld\n", seconds_now() * 1000, seed % 1000000000,
               MAX(sysconf(_SC_NPROCESSORS_ONLN), 1));
    return 0;
}

/* clock: milliseconds since some fixed moment. */
static int kit_clock(char **operands, Buf *out) {
    (void)operands;
    buf_printf(out, "%.0f\n", seconds_now() * 1000);
    return 0;
}

/* rename FROM TO: unlike mv, it fails when TO is a folder with something in it. */
static int kit_rename(char **operands, Buf *out) {
    (void)out;
    return rename(operands[0], operands[1]) != 0;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int operands;
        Command *run;
    } commands[] = {
        {"escape", 1, kit_escape},
        {"decode", 1, kit_decode},
        {"tidy", 1, kit_tidy},
        {"start", 0, kit_start},
        {"clock", 0, kit_clock},
        {"rename", 2, kit_rename},
        {"head", 2, kit_head},
        {"tail", 2, kit_tail},
        {"around", 2, kit_around},
        {"size", 1, kit_size},
        {"source", 1, kit_source},
        {"java", 1, kit_java},
        {"key", 1, kit_key},
        {"finding", 1, kit_finding},
        {"fixed-file", 1, kit_fixed_file},
        {"cases", 0, kit_cases},
        {"name", 1, kit_name},
        {"publish", 2, kit_publish},
        {"relative", 2, kit_relative},
    };
    static Buf out;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (argc >= 2 + commands[i].operands && strcmp(argv[1], commands[i].name) == 0) {
            int status = commands[i].run(argv + 2, &out);
            must_print(&out);
            return status;
        }
    }
    die("kit is a part of diverge; run 'diverge --help'");
}
