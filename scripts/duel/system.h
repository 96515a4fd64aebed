/* All that duel asks of the system beyond POSIX. Away from Linux, each does what it can. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include "base/base.h"

#include <sys/types.h>

/* A file in memory, closed on exec; or -1. */
int system_memory_file(void);

/* A second, read-only descriptor for such a file; or -1. */
int system_reopen_for_reading(int fd);

void system_die_with_parent(void);

/* Orphaned descendants become our children, so that system_end_children finds them. */
void system_adopt_orphans(void);
void system_end_children(void);

/* Keeps this process and its children on one core, which spares wake-ups across cores. All hunts
 * claim cores through one file, and when none is free this does nothing. */
void system_take_own_core(const char *claims);
void system_use_all_cores(void);

/* 0 when unknown. */
uint64_t system_resident_bytes(pid_t pid);
double system_cpu_seconds(pid_t pid);
double system_seconds_kept_waiting(pid_t pid);

/* UINT64_MAX when unknown. */
uint64_t system_available_bytes(void);

/* Like waitpid, and gives the peak memory and the CPU time. */
pid_t system_wait(pid_t pid, int *status, int flags, uint64_t *peak_bytes, double *cpu_seconds);
uint64_t system_own_peak_bytes(void);

/* Zeroed memory that children share. */
void *system_shared_memory(size_t size);
bool system_can_map(uint64_t bytes);

#endif
