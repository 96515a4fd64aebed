/* Edge lists: reading them off a case, and checking them. */
#ifndef GRAPH_H
#define GRAPH_H

#include "base/hash.h"
#include "case/case.h"

/* Here vertices count from 0, whatever the spec says. */
typedef struct {
    uint32_t end[2];
} Edge;

/* The edges of the graph whose loop cell is at `at`. The caller frees them. */
Edge *graph_edges(const Case *c, size_t at);

/* Equal for two edges that a simple graph cannot both have. */
uint64_t graph_edge_key(const Graph *graph, Edge edge);

int64_t graph_fewest_edges(const Graph *graph, int64_t vertices);
int64_t graph_most_edges(const Graph *graph, int64_t vertices);

#endif
