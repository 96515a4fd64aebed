/* A saved case's meta file: how it was found and judged. docs/cases.md has the format. */
#ifndef META_H
#define META_H

#include "base/record.h"

/* The keys that this version knows, with each path turned into where that file is now. A null path
 * gives an empty record. The first fault is described in `fault`, unless that is null. */
Record meta_read(const char *path, Buf *fault);

/* Equal for two cases that are judged alike, by the same programs. */
uint64_t meta_judging_hash(const Record *meta);

#endif
