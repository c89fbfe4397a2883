/* Distances inside a shape, by fast marching: fronts spread from seeds through solid cells, and
 * each cell goes to the front that reaches it first. The call owns all memory. */
#pragma once

#include "shape.h"

struct march {
    const struct shape *shape;
    float *distances; /* infinite where no front came */
    uint8_t *fronts;
    int *heap, *places; /* the cells that wait, nearest first; and where each is among them */
    int waiting;
    const float *reaches; /* by front, how far it goes before it slows; NULL if none does */
};

struct march march_new(const struct shape *shape);

/* Forgets every front, and its reach. */
void march_clear(struct march *march);

/* A front is at a solid cell after so far, unless one is there sooner. */
void march_offer(struct march *march, int cell, float distance, int front);

void march_run(struct march *march, float furthest);
