/* For libFuzzer. The data is a spec, and after a form feed an input to read against it. */
#include "base/text.h"
#include "case/case.h"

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
    if (spec)
        spec_free(spec);
    return 0;
}
