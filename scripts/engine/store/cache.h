/* The build cache, in $DIVERGE_CACHE/built. An entry is a folder that arrives whole, by rename,
 * with a checksum of all that it holds, and is never changed.
 *
 * Each session locks one byte of the file `sessions`: the one whose place is the second in which it
 * started. An entry is dated when it is used, so one that is older than the lowest lock is in use
 * by no one, and may be evicted. */
#ifndef CACHE_H
#define CACHE_H

#include "base/base.h"

/* Around a session. Leaving trims the cache to its bound, if it grew. */
void cache_enter(void);
void cache_leave(void);

/* The entry, or null if it is absent or was damaged. */
char *cache_find(const char *key);

/* An empty folder to build in, which then becomes the entry. If another run was quicker, its entry
 * is as good as ours. */
char *cache_begin(void);
char *cache_commit(const char *folder, const char *key);

/* key.c: covers the source, its local headers and the words. A word that names a file stands for
 * that file too. `is_complete` is false if a header is named by a macro, and so was not seen. */
char *cache_key(const char *source, char **words, bool *is_complete);

#endif
