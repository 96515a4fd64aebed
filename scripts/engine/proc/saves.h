/* For --watch: the user's files that a round rests on, and whether one has been saved since. The
 * rounds share the folder that DIVERGE_WATCH names; without it, these do nothing. */
#ifndef SAVES_H
#define SAVES_H

#include "base/base.h"

#include <signal.h>

/* Any process of a round calls this before it reads the file, which may be missing. */
void saves_note(const char *path);

/* The name of the case that failed last, in this round or an earlier one, or null. */
void saves_note_failure(const char *input);
const char *saves_last_failure(void);

/* The rest is for the session. This one waits for a moment, and says whether a noted file has
 * changed and has come to rest. */
bool saves_await(void);

/* False if there is nothing to watch, or no one to tell. */
bool saves_await_next_round(const volatile sig_atomic_t *is_interrupted);

/* Forgets the noted files, and clears the screen. */
void saves_begin_round(void);

#endif
