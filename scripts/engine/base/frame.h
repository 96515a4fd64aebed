/* How gen hands cases to duel: a Frame, then the case's bytes. The last frame has `is_end` set,
 * so a generator that dies is never taken for one that finished. */
#ifndef FRAME_H
#define FRAME_H

#include <stdint.h>

enum { MAX_MEASURES = 12 };

/* How big a case is, for a reader that knows nothing of its format. */
typedef struct {
    uint64_t of[MAX_MEASURES];
    uint32_t count;
    uint32_t sizes; /* the first so many are sizes; the rest are magnitudes of values */
} Measures;

typedef struct {
    uint64_t number;
    uint64_t bytes;
    uint32_t limit_number; /* n for the nth case at the limits, or else 0 */
    uint32_t is_end;
    Measures measures;
} Frame;

/* While shrinking, duel answers each frame with one of these bytes. */
typedef enum { REPLY_FAILS = 'F', REPLY_PASSES = 'P', REPLY_INVALID = 'I' } Reply;

#endif
