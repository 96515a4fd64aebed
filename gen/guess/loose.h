/* Shrinking without a spec. */
#ifndef LOOSE_H
#define LOOSE_H

#include "edit/shrink.h"
#include "guess/table.h"

/* The oracle must turn away what is invalid. The rest is shared by the two halves of this. */
void shrink_loosely(Buf *best, Oracle *oracle);

typedef struct {
    Buf *best;
    Table table; /* of the best */
    Buf candidate;
    Oracle *oracle;
} Loose;

/* Ends the candidate's line, or goes on to its next word. */
void loose_end_line(Loose *l);
void loose_add_word(Loose *l, const char *text, size_t size);
void loose_add_number(Loose *l, int64_t value);

/* The one way to a new best: the candidate must be smaller, valid, and fail. */
Reply loose_offer(Loose *l);

/* Deletes spans of `*count` things, from halves down to one, through `cut`. It gives up at once
 * if the first few results are all invalid, since then this is not how the input is built. */
typedef Reply (*LooseCut)(Loose *l, void *how, size_t from, size_t to);
bool loose_delete_spans(Loose *l, size_t count, LooseCut cut, void *how);

/* loose_count.c: deletes what a number announces, and lowers the number to match. */
bool loose_cut_counted(Loose *l);

#endif
