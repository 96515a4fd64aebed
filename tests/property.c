/* property ROUNDS SPEC...: over those specs and ROUNDS randomly built ones, a case can be drawn, it
 * is written as it was read, and no step of shrinking is larger. unit/validity.c checks validity.
 */
#include "draw/draw.h"
#include "edit/shrink.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Rng rng;
    Buf text;
    int names;
    int sizes[64], size_count; /* the names that are visible, and small enough to count with */
} Author;

static uint64_t pick(Author *a, uint64_t choices) {
    return rng_upto(&a->rng, choices - 1);
}

static int any_size(Author *a) {
    return a->sizes[pick(a, (uint64_t)a->size_count)];
}

static void add_size(Author *a, const char *more) {
    buf_printf(&a->text, "f%d: %d..%d%s\n", ++a->names, 1 + (int)pick(a, 2), 3 + (int)pick(a, 20),
               more);
    a->sizes[a->size_count++] = a->names;
}

static void add_field(Author *a) {
    static const char *const kinds[] = {
        "f%d: 1..f%d",
        "f%d: -1e18..1e18",
        "f%d: -1|1|5..9",
        "f%d: -9.99..9.99",
        "f%d: 0..2*f%d step 2",
        "f%d: 0..30 except f%d",
        "f%d[f%d]: -5..5",
        "f%d[f%d]: 0..1e9 sorted",
        "f%d[f%d]: 1..f%d distinct",
        "f%d: [a-c]{1..12}",
        "f%d: [.#]{f%d+1} once [S]",
        "f%d: \"yes\"|\"no\"",
        "f%d[f%d-1]: [xy]{1..3}",
        "f%d[f%d]: 0..3 required 3",
        "\"mark\"",
        "f%d[f%d] as i: 1..i",
        "f%d[f%d]: 0..9 sum f%d falling",
        "f%d: [()]{2..9} balanced",
        "f%d: -10^25..10^30",
        "f%d: [a-z]{1..9 step 2} distinct letters",
    };
    int size = any_size(a);
    buf_printf(&a->text, kinds[pick(a, COUNT_OF(kinds))], ++a->names, size, size);
}

static void add_graph(Author *a) {
    static const char *const kinds[] = {"",
                                        " simple",
                                        " connected",
                                        " simple connected",
                                        " directed acyclic",
                                        " simple directed",
                                        " simple directed acyclic connected",
                                        " acyclic from 0"};
    int vertices = any_size(a);
    int u = ++a->names;
    if (pick(a, 3) == 0)
        buf_printf(&a->text, "tree u%d v%d on f%d\n", u, u, vertices);
    else
        buf_printf(&a->text, "m%d: 0..40\ngraph u%d v%d on f%d edges m%d%s\n", u, u, u, vertices, u,
                   kinds[pick(a, COUNT_OF(kinds))]);
    buf_printf(&a->text, "u%d, v%d, ", u, u);
    add_field(a);
    buf_add_text(&a->text, "\nend\n");
}

static void add_block(Author *a, int depth) {
    int outer_sizes = a->size_count;
    for (uint64_t lines = 1 + pick(a, 3); lines > 0; lines--) {
        uint64_t kind = pick(a, depth < 2 ? 9 : 3);
        int size = any_size(a);
        if (kind == 0) {
            add_size(a, depth == 1 && pick(a, 2) ? " total 60" : "");
        } else if (kind <= 2) {
            add_field(a);
            buf_add_text(&a->text, ", ");
            add_field(a);
            buf_add_text(&a->text, "\n");
        } else if (kind == 3) {
            add_graph(a);
        } else if (kind == 4) {
            buf_printf(&a->text, "repeat f%d\nf%d[f%d]: 1..9 symmetric diagonal 0\nend\n", size,
                       ++a->names, size);
        } else if (kind == 5) {
            buf_printf(&a->text, "repeat f%d\neither\n\"one\"\nor required\n\"two\"\n", size);
            add_block(a, 2);
            buf_add_text(&a->text, "end\nend\n");
        } else {
            static const char *const heads[] = {"repeat f%d\n", "repeat f%d distinct\nd%d: 1..99\n",
                                                "repeat 0..f%d until \"stop\"\nd%d: 1..9\n"};
            buf_printf(&a->text, heads[kind - 6], size, ++a->names);
            add_block(a, depth + 1);
            buf_add_text(&a->text, "end\n");
        }
    }
    a->size_count = outer_sizes;
}

/* It says that a third of all inputs fail. */
typedef struct {
    Oracle oracle;
    Case reading;
    size_t smallest;
    Buf last_failure;
} Judge;

static Buf error;
static size_t steps;

static void require(bool holds, const char *what, const Spec *spec, const Buf *text) {
    if (!holds)
        die("%s: %s\n%s\n--- input\n%.600s", what, error.data ? error.data : "", spec->text,
            text->data);
}

static Reply judge(Oracle *oracle, const Buf *text, const Measures *measures) {
    Judge *self = (Judge *)oracle;
    (void)measures;
    case_read(&self->reading, text, &error);
    require(self->reading.size <= self->smallest, "a candidate is larger", self->reading.spec,
            text);
    if (hash_bytes(0, text->data, text->size) % 3)
        return REPLY_PASSES;
    steps++;
    self->smallest = self->reading.size;
    buf_cut(&self->last_failure, 0);
    buf_add(&self->last_failure, text->data, text->size);
    return REPLY_FAILS;
}

static void check_shrinking(Case *drawn, const Buf *text) {
    static Buf result;
    Judge self = {
        {.judge = judge, .deadline = seconds_now() + 600}, {.spec = drawn->spec}, drawn->size, {0}};
    buf_add(&self.last_failure, text->data, text->size);
    shrink_case(drawn, &self.oracle);
    case_write(drawn, &result);
    require(strcmp(result.data, self.last_failure.data) == 0, "the result is not the last failure",
            drawn->spec, &result);
    oracle_free(&self.oracle);
    case_free(&self.reading);
    buf_free(&self.last_failure);
}

static void check_spec(Spec *spec, uint64_t seed, uint64_t cases) {
    static Buf text, again;
    Case drawn = {.spec = spec};
    Schedule schedule = schedule_of(spec);
    for (uint64_t number = 0; number < cases; number += 1 + cases % 2 * 4) {
        Plan plan;
        require(draw_case(&drawn, &text, &plan, &schedule, seed, number, false, &error),
                "nothing was drawn", spec, &text);
        case_write(&drawn, &again);
        require(strcmp(text.data, again.data) == 0, "writing differs from what was read", spec,
                &text);
        if (number % 20 == 15 && drawn.size < 300)
            check_shrinking(&drawn, &text);
    }
    case_free(&drawn);
    spec_free(spec);
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        check_spec(spec_load(argv[i]), 1, 200);
    for (uint64_t seed = 0, rounds = argc > 1 ? must_parse_count(argv[1]) : 0; seed < rounds;
         seed++) {
        Author author = {.rng = {seed}};
        add_size(&author, "");
        add_block(&author, 0);
        Spec *spec = spec_parse("random", &author.text, &error);
        if (!spec)
            die("%s\n%s", error.data, author.text.data);
        check_spec(spec, seed, 41);
        buf_free(&author.text);
    }
    printf("%zu shrinking steps\n", steps);
    return steps == 0;
}
