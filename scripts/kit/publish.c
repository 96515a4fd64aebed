/* Putting files in place so that no moment of failure leaves half of them. */
#define _XOPEN_SOURCE 700
#include "kit.h"

#include "base/hash.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FILES = 4 };

/* name FILE...: a name that depends on the files' bytes alone. */
int kit_name(char **operands, Buf *out) {
    static Buf text;
    uint64_t hash = 0;
    for (char **path = operands; *path; path++) {
        must_read_file(*path, (size_t)8 * MAX_CASE_BYTES, &text);
        hash = hash_bytes(hash, text.data, text.size);
    }
    buf_printf(out, "%012" PRIx64 "\n", hash >> 16);
    return 0;
}

static bool copy_file(const char *from, const char *to) {
    static char chunk[1 << 16];
    int in = open(from, O_RDONLY);
    int out = in < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    ssize_t got = -1;
    while (out >= 0 && (got = read(in, chunk, sizeof chunk)) > 0 &&
           write_exactly(out, chunk, (size_t)got))
        continue;
    return got == 0 && close(in) == 0 && close(out) == 0;
}

/* Every copy is whole, under a hidden name, before the first one gets its real name. */
static _Noreturn void publish(char **pairs) {
    static Buf hidden[MAX_FILES];
    size_t count = 0;
    size_t placed = 0;
    bool ok = true;
    for (; ok && count < MAX_FILES && pairs[2 * count] && pairs[2 * count + 1]; count++) {
        const char *to = pairs[2 * count + 1];
        buf_printf(&hidden[count], "%.*s/.saving-%d-%zu", (int)(strrchr(to, '/') - to), to,
                   (int)getpid(), count);
        ok = copy_file(pairs[2 * count], hidden[count].data);
    }
    for (; ok && placed < count; placed += ok)
        ok = rename(hidden[placed].data, pairs[2 * placed + 1]) == 0;
    int cause = errno;
    for (size_t i = 0; !ok && i < count; i++)
        unlink(i < placed ? pairs[2 * i + 1] : hidden[i].data);
    if (!ok)
        die("%s", strerror(cause));
    exit(0);
}

/* publish FROM TO [FROM TO]...: copies the files in that order, unless the last TO exists. The work
 * is done in a session of its own, which a signal to the driver's process group does not reach. */
int kit_publish(char **operands, Buf *out) {
    (void)out;
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    char **last = operands;
    while (last[1])
        last++;
    if (access(*last, F_OK) == 0)
        return 0;
    pid_t pid = fork();
    if (pid <= 0) {
        setsid();
        publish(operands);
    }
    int status = 0;
    waitpid(pid, &status, 0);
    return status != 0;
}

/* relative FROM TO: the path from one existing folder to another. */
int kit_relative(char **operands, Buf *out) {
    static Buf paths[2];
    for (int i = 0; i < 2; i++) {
        char *path = realpath(operands[i], NULL);
        if (!path)
            die("%s: %s", operands[i], strerror(errno));
        buf_printf(&paths[i], "%s%s", path, path[1] ? "/" : "");
        free(path);
    }
    size_t shared = 0;
    for (size_t at = 0; paths[0].data[at] && paths[0].data[at] == paths[1].data[at]; at++)
        if (paths[0].data[at] == '/')
            shared = at + 1;
    for (size_t at = shared; at < paths[0].size; at++)
        buf_add_text(out, paths[0].data[at] == '/' ? "../" : "");
    buf_printf(out, "%s.\n", paths[1].data + shared);
    return 0;
}
