/* Drawing valid cases from a spec. */
#ifndef DRAW_H
#define DRAW_H

#include "case/graph.h"
#include "draw/plan.h"

/* One try. It succeeds if the text that it wrote reads back as valid; `c` is that reading. */
bool draw_once(Case *c, Buf *text, const Plan *plan, Rng *rng, Buf *error);

/* Case `number` of a seed, or with `largest` a case at the limits. Fails only if many tries do. */
bool draw_case(Case *c, Buf *text, Plan *plan, const Schedule *schedule, uint64_t seed,
               uint64_t number, bool largest, Buf *error);

/* The same, but it dies if it fails. Returns n for the nth case at the limits, or else 0. */
uint32_t must_draw_case(Case *c, Buf *text, const Schedule *schedule, uint64_t seed,
                        uint64_t number, bool largest);

/* shape.c: `count` must lie between the fewest and the most. The caller frees the edges. */
Edge *graph_draw(const Graph *graph, size_t vertices, size_t count, Rng *rng);

/* Gives a grid its marks, its diagonal and its symmetry. `at` is the cell of its loop. */
void grid_mark(Case *c, size_t at, const Field *field, Rng *rng);
void grid_mirror(Case *c, size_t at, const Field *field);

#endif
