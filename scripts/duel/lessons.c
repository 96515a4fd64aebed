#include "lessons.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SLOW_POINTS = 64, INPUTS_REMEMBERED = 256 };

typedef struct {
    _Atomic uint64_t largest_quick[MAX_MEASURES];
    Measures slow[MAX_SLOW_POINTS]; /* a case that reaches one in every measure is not compared */
    _Atomic uint32_t slow_count;
    _Atomic bool discards;
    uint64_t inputs[INPUTS_REMEMBERED];
    uint64_t distinct_inputs, inputs_seen;
} Lessons;

static Lessons *lessons;
static int lock_fd;

void lessons_open(const char *path) {
    static const Lessons nothing_yet;
    FILE *unnamed = path ? NULL : tmpfile();
    lock_fd = path ? open(path, O_RDWR | O_CREAT, 0600) : unnamed ? fileno(unnamed) : -1;
    struct stat status;
    /* Written, not just sized: a full disk must fail here, not as a SIGBUS later. */
    if (lock_fd < 0 || fstat(lock_fd, &status) != 0 ||
        ((size_t)status.st_size < sizeof nothing_yet &&
         !write_exactly(lock_fd, &nothing_yet, sizeof nothing_yet)))
        die("cannot write a scratch file: %s", strerror(errno));
    fcntl(lock_fd, F_SETFD, FD_CLOEXEC);
    lessons = mmap(NULL, sizeof *lessons, PROT_READ | PROT_WRITE, MAP_SHARED, lock_fd, 0);
    if (lessons == MAP_FAILED)
        die("cannot map a scratch file: %s", strerror(errno));
}

static void set_lock(short type) {
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET};
    while (fcntl(lock_fd, F_SETLKW, &lock) != 0)
        if (errno != EINTR)
            die("cannot lock a scratch file: %s", strerror(errno));
}

void lessons_lock(void) {
    set_lock(F_WRLCK);
}

void lessons_unlock(void) {
    set_lock(F_UNLCK);
}

void lessons_brute_was_quick(const Measures *measures) {
    for (uint32_t i = 0; i < measures->count; i++)
        if (measures->of[i] > lessons->largest_quick[i])
            lessons->largest_quick[i] = measures->of[i];
}

static uint64_t geometric_mean(uint64_t low, uint64_t high) {
    double product = (double)MAX(low, 1) * (double)high;
    double root = (double)high;
    for (int step = 0; step < 80 && root >= 1; step++)
        root = (root + product / root) / 2;
    return root + 1 >= (double)high ? high : (uint64_t)root + 1;
}

/* The measures beyond anything that was quick take the blame, from half way there; further slow
 * cases bisect the rest. Other sizes count for a little, as a cost is often their product. */
void lessons_brute_was_slow(const Measures *measures) {
    Measures point = *measures;
    bool any_suspect = false;
    for (uint32_t i = 0; i < point.count; i++)
        any_suspect |= point.of[i] > lessons->largest_quick[i];
    for (uint32_t i = 0; i < point.count; i++) {
        if (point.of[i] > lessons->largest_quick[i])
            point.of[i] = geometric_mean(lessons->largest_quick[i], point.of[i]);
        else if (i < point.sizes)
            point.of[i] = any_suspect ? geometric_mean(1, point.of[i]) - (point.of[i] > 0)
                                      : point.of[i] - point.of[i] / 4;
        else
            point.of[i] = any_suspect || point.sizes ? 0 : point.of[i] / 2;
    }
    lessons_lock();
    if (point.count && lessons->slow_count < MAX_SLOW_POINTS) {
        lessons->slow[lessons->slow_count] = point;
        lessons->slow_count++;
    }
    lessons_unlock();
}

static bool reaches(const Measures *measures, const Measures *point) {
    for (uint32_t i = 0; i < point->count; i++)
        if (measures->of[i] < point->of[i])
            return false;
    return measures->count == point->count;
}

bool lessons_brute_would_be_slow(const Measures *measures) {
    for (uint32_t i = 0; i < lessons->slow_count; i++)
        if (reaches(measures, &lessons->slow[i]))
            return true;
    return false;
}

double lessons_patience(void) {
    return 1.0 / (1 << MIN(lessons->slow_count, 3));
}

static bool is_implied(uint32_t which) {
    for (uint32_t i = 0; i < lessons->slow_count; i++)
        if (i != which && reaches(&lessons->slow[which], &lessons->slow[i]) &&
            (i < which || !reaches(&lessons->slow[i], &lessons->slow[which])))
            return true;
    return false;
}

void lessons_describe_slowness(const char *measure_names, Buf *out) {
    enum { MOST_SHOWN = 3 };
    int shown = 0;
    for (uint32_t which = lessons->slow_count; which-- > 0 && shown <= MOST_SHOWN;) {
        if (is_implied(which))
            continue;
        const char *joint = shown++ ? ", or " : "";
        const char *name = measure_names;
        if (shown > MOST_SHOWN)
            buf_add_text(out, ", and the like");
        for (uint32_t i = 0; i < lessons->slow[which].count && shown <= MOST_SHOWN; i++) {
            int length = (int)strcspn(name, ",");
            if (lessons->slow[which].of[i] > 1) {
                buf_printf(out, "%s%.*s >= %" PRIu64, joint, length, name,
                           lessons->slow[which].of[i]);
                joint = " with ";
            }
            name += length + (name[length] == ',');
        }
    }
}

void lessons_brute_discarded(void) {
    lessons->discards = true;
}

bool lessons_brute_discards(void) {
    return lessons->discards;
}

void lessons_saw_input(const Buf *input) {
    if (lessons->distinct_inputs == INPUTS_REMEMBERED)
        return;
    uint64_t hash = hash_bytes(0, input->data, input->size);
    lessons_lock();
    uint64_t at = 0;
    while (at < lessons->distinct_inputs && lessons->inputs[at] != hash)
        at++;
    if (at == lessons->distinct_inputs && at < INPUTS_REMEMBERED)
        lessons->inputs[lessons->distinct_inputs++] = hash;
    lessons->inputs_seen++;
    lessons_unlock();
}

/* Silent once the generator has shown more variety than is remembered. */
void lessons_describe_variety(Buf *out) {
    if (lessons->inputs_seen && lessons->distinct_inputs < INPUTS_REMEMBERED)
        buf_printf(out, "generated %" PRIu64 "\ndistinct %" PRIu64 "\n", lessons->inputs_seen,
                   lessons->distinct_inputs);
}
