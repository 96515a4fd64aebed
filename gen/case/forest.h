/* Union-find over an array that starts as zeros. A parent is stored plus one. */
#ifndef FOREST_H
#define FOREST_H

#include <stdint.h>

static inline uint32_t forest_root(uint32_t *parent, uint32_t vertex) {
    while (parent[vertex]) {
        if (parent[parent[vertex] - 1])
            parent[vertex] = parent[parent[vertex] - 1];
        vertex = parent[vertex] - 1;
    }
    return vertex;
}

static inline void forest_hang(uint32_t *parent, uint32_t root, uint32_t under) {
    parent[root] = under + 1;
}

#endif
