/* A built program, as the driver describes it in a file of NUL-ended KEY=VALUE entries. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "base/base.h"

typedef struct {
    char **items; /* ends with a null */
    size_t count, room;
} List;

typedef struct {
    const char *path; /* of the description */
    const char *name;
    List command;     /* arg= */
    List host;        /* host= starts a warm host; empty if there is none */
    List arguments;   /* extra= follows either of those */
    List environment; /* env=NAME=VALUE */
    double seconds;
    double startup; /* what the runtime may need before the program does anything */
    uint64_t memory;
} Program;

void list_add(List *list, char *item);

/* The entries of a file, each ended by a NUL. */
List list_read(const char *path);

Program *program_load(const char *path);

/* From now on, in this and later runs of duel, it gets a new process every time. */
void program_keep_cold(Program *program);

#endif
