/* What the workers of one hunt learn together, kept in a file for the hunt's later stages: where
 * the brute gets slow, whether it discards cases, and how varied the generator is. */
#ifndef LESSONS_H
#define LESSONS_H

#include "base/base.h"
#include "base/frame.h"

/* With no path they are kept in memory only. Call before forking. */
void lessons_open(const char *path);

/* One lock guards the lessons and the pool. */
void lessons_lock(void);
void lessons_unlock(void);

void lessons_brute_was_quick(const Measures *measures);
void lessons_brute_was_slow(const Measures *measures);
bool lessons_brute_would_be_slow(const Measures *measures);

/* How much of its time limit the brute gets. It falls each time the brute runs out. */
double lessons_patience(void);

/* As in "n >= 23, or n >= 950 with q >= 950". */
void lessons_describe_slowness(const char *measure_names, Buf *out);

void lessons_brute_discarded(void);
bool lessons_brute_discards(void);

void lessons_saw_input(const Buf *input);
void lessons_describe_variety(Buf *out);

#endif
