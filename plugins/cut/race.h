/* Fronts that spread over the drawing, the earliest first. The call owns all memory. */
#pragma once

#include "lib/base/bytes.h"
#include "parts.h"

struct arrival {
    double time;
    float speed;
    int16_t part;
    uint16_t x, y;
};

struct race {
    struct cut *cut;
    struct bytes *heap; /* of arrivals, the earliest first */
    double *times;      /* for each pixel, the earliest arrival so far */
    const float *depths, *girths;
};

/* The arrival is the earliest yet at its pixel. */
void race_enter(struct race *race, struct arrival arrival);

/* Keeps an arrival if it is the earliest yet at its pixel. Most are not, so this is inline. */
static inline void race_offer(struct race *race, struct arrival arrival)
{
    if (arrival.time < race->times[image_index(race->cut->drawing, arrival.x, arrival.y)])
        race_enter(race, arrival);
}

/* The heap is not empty. */
struct arrival race_take(struct race *race);
