/* Edits that keep a case whole: what depends on a changed value is mended to follow it. The result
 * may still break a rule, so the caller reads it again. */
#ifndef EDIT_H
#define EDIT_H

#include "case/case.h"

/* What becomes of values that point into a size, when a span of it goes. */
typedef enum {
    REPAIR_DROP,     /* renumber them, and drop the rows that pointed inside the span */
    REPAIR_REDIRECT, /* renumber them, and point those rows beside it; a graph is contracted */
    REPAIR_CLAMP,    /* only bring them back into range */
    REPAIRS,
} Repair;

typedef struct {
    size_t cell; /* of the size */
    int64_t from, to;
    Repair repair;
} Deletion;

/* Copies `old` into `edited` without the span, if there is one, and moves each value that has
 * left its range to the nearest one inside. False if that cannot be done. */
bool edit_case(Case *edited, const Case *old, const Deletion *deletion);

#endif
