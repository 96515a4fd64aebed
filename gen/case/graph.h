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

/* Null if the graph is as promised. Otherwise the cause, with the edge at fault in `culprit`. */
const char *graph_fault(const Graph *graph, size_t vertices, const Edge *edges, size_t count,
                        size_t *culprit);

#endif
