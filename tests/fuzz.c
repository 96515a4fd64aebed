/* For libFuzzer. The data is a spec, and after a form feed an input to read against it. A spec
 * with no input gets one try at drawing a small case, which is then edited. */
#include "base/text.h"
#include "draw/draw.h"
#include "edit/edit.h"

#include <string.h>

static void read_input(const Spec *spec, const uint8_t *data, size_t size) {
    static Buf text, written, error;
    Case first = {.spec = spec};
    buf_cut(&text, 0);
    buf_add(&text, data, size);
    text_decode(&text);
    if (case_read(&first, &text, &error))
        case_write(&first, &written);
    case_free(&first);
}

static void draw_and_edit(const Spec *spec, uint64_t seed) {
    enum { SMALL = 2000 };
    static Buf text;
    Case drawn = {.spec = spec};
    Case edited = {.spec = spec};
    Rng rng = {seed};
    Plan plan;
    plan_within(&plan, spec, 9, SMALL, &rng);
    if (schedule_of(spec).least_cells < SMALL &&
        draw_once(&drawn, &text, &plan, &rng, &(Failure){0}) && drawn.size) {
        size_t cell = rng_upto(&rng, drawn.size - 1);
        const Field *field = case_field(&drawn, cell);
        bool is_a_size = field && field->is_size && drawn.cells[cell].value > 0;
        if (edit_case(&edited, &drawn,
                      is_a_size ? &(Deletion){cell, 0, 1, (Repair)(seed % REPAIRS)} : NULL))
            case_write(&edited, &text);
    }
    case_free(&drawn);
    case_free(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Buf text, error;
    const uint8_t *feed = memchr(data, '\f', size);
    size_t spec_size = feed ? (size_t)(feed - data) : size;
    buf_cut(&text, 0);
    buf_cut(&error, 0);
    buf_add(&text, data, spec_size);
    Spec *spec = spec_parse("fuzzed", &text, &error);
    if (spec && feed)
        read_input(spec, feed + 1, size - spec_size - 1);
    if (spec && !feed)
        draw_and_edit(spec, size);
    if (spec)
        spec_free(spec);
    return 0;
}
