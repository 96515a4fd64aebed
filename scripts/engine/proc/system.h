/* All that the engine asks of the system beyond POSIX. Away from Linux, or when built with
 * -DPOSIX_ONLY, each does what it can: it gives -1, 0 or nothing. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include "base/base.h"

#include <sys/types.h>

typedef struct {
    double seconds; /* of CPU */
    uint64_t bytes; /* resident */
} Usage;

/* A file in memory, and a second, read-only descriptor for one. Both are closed on exec. */
int system_memory_file(void);
int system_reopen_for_reading(int fd);

void system_die_with_parent(void);

/* Orphaned descendants become children of this process. It lasts across an exec. */
void system_adopt_orphans(void);

/* Up to `room` of a process's children, ended or not. Returns how many. */
size_t system_children(pid_t pid, pid_t *children, size_t room);

/* Of a live process. Its time includes that of the children that it has reaped. */
Usage system_usage(pid_t pid);
double system_seconds_kept_waiting(pid_t pid);

/* The last of these that any of its threads does. A sleep is work, as it ends by itself. */
typedef enum { DOING_UNKNOWN, DOING_READING, DOING_WORK } Doing;
Doing system_doing(pid_t pid);

/* Waits for a child. Gives its time, and its peak memory. */
Usage system_reap(pid_t pid, int *status);
uint64_t system_own_peak_bytes(void);

int system_core_count(void);

/* Keeps this process and its children on one core, which spares wake-ups across cores. All hunts
 * claim cores through one file, and when none is free this does nothing. */
void system_take_own_core(const char *claims);
void system_use_all_cores(void);

/* UINT64_MAX when unknown. */
uint64_t system_available_bytes(void);

/* Zeroed memory that children share. */
void *system_shared_memory(size_t size);
bool system_can_map(uint64_t bytes);

#endif
