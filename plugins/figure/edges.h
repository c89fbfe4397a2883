/* Where a sketch has lines and changes of colour, and which way they run. The call owns them. */
#pragma once

#include "figure.h"

enum {
    HEADINGS = 24
}; /* in a full turn, clockwise from the right */

struct spot {
    float x, y;
};

struct edges {
    const rm_image *sketch;
    float *strengths; /* from 0 to 1: a picture for each heading of half a turn */
};

struct edges edges_measure(rm_call *call, const rm_image *sketch);

struct spot edges_read_spot(rm_call *call, rm_value table);

/* How clearly an edge runs through a spot with this heading. */
static inline float edges_at(const struct edges *edges, struct spot spot, int heading)
{
    int x = (int)(spot.x + 0.5F), y = (int)(spot.y + 0.5F);
    if (!image_holds(edges->sketch, x, y))
        return 0;
    size_t picture = (size_t)(heading % (HEADINGS / 2)) * image_pixel_count(edges->sketch);
    return edges->strengths[picture + image_index(edges->sketch, x, y)];
}
