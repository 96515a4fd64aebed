/* Being told to stop, and waiting in a way that notices. */
#ifndef SIGNALS_H
#define SIGNALS_H

#include "base/base.h"

/* Call again in a forked child that goes on running duel. */
void signals_start(void);

/* Undoes that, and whatever the shell set, just before an exec. */
void signals_reset(void);

/* A signal asked us to stop, or the process in DIVERGE_OWNER is gone. */
bool signals_say_stop(void);

/* True when `fd` can be read. With -1 it waits for a child to end instead. */
bool signals_wait(int fd, double seconds);

const char *signal_name(int number);

/* Both ends are closed on exec. */
void must_make_pipe(int ends[2]);

#endif
