/* Guessing a spec from one sample. draft_shape.c guesses the lines; draft.c fills in the ranges. */
#ifndef DRAFT_H
#define DRAFT_H

#include "guess/table.h"

enum { MAX_DRAFT_LINES = 40, MAX_DRAFT_FIELDS = 60, NAME_SIZE = 16 };

typedef struct {
    char name[NAME_SIZE];
    char count[NAME_SIZE];  /* of an array */
    char length[NAME_SIZE]; /* of a string, when it is fixed */
    char literal[NAME_SIZE];
    char most[NAME_SIZE]; /* the count that it seems to point into */
    bool is_string, is_visible, is_used;
    int decimals;
    int64_t value; /* of a visible one, in the sample */
} DraftField;

/* Either `keyword` or fields. */
typedef struct {
    char keyword[80];
    int first_field, field_count, depth;
    const char *doubt;
} DraftLine;

typedef struct {
    DraftLine lines[MAX_DRAFT_LINES];
    DraftField fields[MAX_DRAFT_FIELDS];
    int line_count, field_count, depth;
    bool overflowed;
} Draft;

typedef enum { WRAP_NONE, WRAP_COUNTED, WRAP_SENTINEL, WRAP_TO_THE_END } Wrap;

/* With a wrap, the input is a series of tests, and the first `parts` parts found make up each. */
void draft_shape(Draft *draft, const Table *sample, Wrap wrap, int parts);

/* False if no guess fits the sample. */
bool draft_spec(const Buf *sample, Buf *spec);

#endif
