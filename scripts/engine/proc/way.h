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
    int (*waker)(const Runner *runner); /* it can be read when `poll` may have news */
} Way;

extern const Way way_fresh, way_host;

/* Of the time, for each program. */
#define AUDITS_SHARE 0.025

typedef struct {
    const Way *way;
    Runner *runner;
    const Request *request;
    Progress progress;
    Step step;
    End stopped_for; /* END_EXITED while it may go on */
    double last_tick, waited;
    Usage seen; /* the most, at any tick */
} Watch;

/* watch.c. The first keeps one run under the limits, and is false if the way broke. The others are
 * its steps; the last stops a program that still runs. */
bool watch_run(const Way *way, Runner *runner, const Request *request, Run *run);
Watch watch_start(const Way *way, Runner *runner, const Request *request);
void watch_tick(Watch *watch);
Run watch_end(Watch *watch);

static inline double watch_interval(const Request *request) {
    return request->seconds < 0.1 ? 0.002 : 0.01;
}

/* A warm run is spared the runtime's start, which could tip such a one. */
static inline bool run_is_near_a_limit(const Program *program, const Run *run) {
    return run->usage.seconds > program->seconds / 2 ||
           run->usage.bytes > program->most_resident / 2;
}

/* runner.c: before any run; and after a host has broken, so that the next way is a slower one. */
void runner_prepare(Runner *runner, const Request *request);
void runner_fall_back(Runner *runner);

/* fresh.c: starts the program, or with `host_ends` its host, which gets those as 3 and 4. */
pid_t launch(Runner *runner, const Request *request, const int host_ends[2]);

/* host.c */
void host_stop(Host *host);

#endif
