/* The ways to run a program, and the watch that is kept over a run whichever way it goes. */
#ifndef WAY_H
#define WAY_H

#include "proc/runner.h"

typedef struct {
    pid_t pid; /* the run is this process and all below it */
    bool is_only_a_host;
    double seconds_before; /* what it had used before this run; -1 to look at the first tick */
    int status;
    Usage usage;
} Progress;

typedef enum { STEP_RUNNING, STEP_ENDED, STEP_BROKEN } Step;

/* STEP_BROKEN means that this way cannot run the program, which says nothing about the program. */
typedef struct {
    Step (*start)(Runner *runner, const Request *request, Progress *progress);
    Step (*poll)(Runner *runner, double seconds, Progress *progress);
    void (*stop)(Runner *runner, Progress *progress);
} Way;

extern const Way way_fresh, way_host;

/* watch.c: one run, under the limits. False if the way broke. */
bool watch_run(const Way *way, Runner *runner, const Request *request, Run *run);

/* fresh.c: starts the program, or with `host_ends` its host, which gets those as 3 and 4. */
pid_t launch(Runner *runner, const Request *request, const int host_ends[2]);

/* host.c */
void host_stop(Host *host);

#endif
