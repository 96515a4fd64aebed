/* Compares two files of any size, in a fixed amount of memory. */
#ifndef COMPARE_H
#define COMPARE_H

#include "base/base.h"

typedef enum { COMPARE_TOKENS, COMPARE_LINES, COMPARE_EXACT } CompareMode;

typedef struct {
    CompareMode mode;
    double epsilon; /* negative: numbers are compared as text */
} Comparison;

typedef struct {
    bool differs;
    uint64_t expected_at, actual_at; /* in bytes */
    bool extra_blank_line;           /* only the actual output starts with one */
} Difference;

Difference compare_files(const Comparison *how, int expected, int actual);

#endif
