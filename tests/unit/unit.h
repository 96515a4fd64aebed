/* Unit tests of the engine's rules. Each group is a function; a check that fails ends the run. */
#ifndef UNIT_H
#define UNIT_H

#include "base/base.h"

#define CHECK(holds) ((holds) ? (void)0 : die("%s:%d: not so: %s", __FILE__, __LINE__, #holds))

void test_comparison(void);
void test_confirming(void);
void test_reading(void);
void test_scheduling(void);
void test_searching(void);
void test_validity(void);

#endif
