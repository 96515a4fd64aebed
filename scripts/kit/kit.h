/* Each of kit's commands takes its operands, appends what it prints, and returns its status. */
#ifndef KIT_H
#define KIT_H

#include "base/base.h"

typedef int Command(char **operands, Buf *out);

Command kit_head, kit_tail, kit_around, kit_size; /* excerpt.c */
Command kit_source, kit_java, kit_fixed_file;     /* source.c */
Command kit_key;                                  /* key.c */
Command kit_finding;                              /* finding.c */
Command kit_cases;                                /* listing.c */
Command kit_name, kit_publish, kit_relative;      /* publish.c */

enum { MAX_SOURCE_BYTES = 16 * MEGABYTE };

bool is_regular_file(const char *path);

/* The number, from 1, of the line that holds byte `at`. */
size_t line_number_at(const Buf *text, size_t at);

#endif
