/* For libFuzzer: the readers of packages, requests and samples. */
#include "readers.h"

#include "base/path.h"

#include <stdlib.h>

/* The last argument is the corpus. */
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    for (size_t i = 0; i < COUNT_OF(reader_seeds); i++) {
        char *path = xformat("%s/seed-%zu", (*argv)[*argc - 1], i);
        write_file(path, reader_seeds[i], strlen(reader_seeds[i]));
        free(path);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *exact = xalloc(size + 1, 1);
    memcpy(exact, data, size);
    read_every_way(&(Buf){.data = exact, .size = size});
    free(exact);
    return 0;
}
