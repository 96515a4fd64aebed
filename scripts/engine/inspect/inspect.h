/* Looking inside a solution, by running probed and edited builds of it. */
#ifndef INSPECT_H
#define INSPECT_H

#include "search/commands.h"

/* explain.c: sends an `explained` record, within that many seconds. */
Explainer explain_failure;

/* slow.c */
void slow_command(void);

#endif
