/* Our children: the only code that sends a signal.
 *
 * A pid is safe to signal only while it is a child of ours that we have not reaped; after that the
 * number may be anyone's. So each child leads a process group of its own and stands in a table,
 * and it leaves the table just before it is reaped. Nothing outside the table is signalled, but
 * for orphans that the kernel has made our children.
 *
 * A program is ended with SIGKILL. A helper, which is a fork of ours with children of its own, is
 * never ended by a signal: its socket is closed, and it tidies up and exits. */
#ifndef CHILD_H
#define CHILD_H

#include "proc/system.h"

/* Call once. Children then end when this process exits, and stop and resume when it does. */
void child_setup(void);

/* Like fork. The child is about to exec, and has default signals. */
pid_t child_fork_program(void);

/* Like fork. In each process, `socket` is its end of a connection to the other. */
pid_t child_fork_helper(int *socket);

/* Waits for up to that long, and does not reap. */
bool child_has_ended(pid_t pid, double seconds);

/* It can be read when some child may have ended. */
int child_waker(void);

/* Ends a program and its group, or waits for a helper to leave, and reaps it. */
Usage child_end(pid_t pid, int *status);

/* Ends descendants that left their group and lost their parent. */
void child_end_strays(void);

/* Sums up a live program and its descendants, with any strays. A host's own share is left out. */
typedef struct {
    Usage usage;
    double kept_waiting; /* the longest that any of them was ready to run but had no core */
} Census;
Census child_census(pid_t pid, bool is_only_a_host, bool with_waiting);

/* Whether a live program, with its descendants, does nothing but wait for its stdin. */
bool child_awaits_input(pid_t pid);

/* Seconds since some fixed moment, without those spent suspended. */
double child_clock(void);

/* Both ends are closed on exec, and lie above the descriptors that programs are given. */
void must_make_pipe(int ends[2]);

#endif
