/* The separate pieces that a frame shows, and how dark its edge is. The call owns all memory. */
#pragma once

#include "gauge.h"
#include "lib/raster/film.h"

struct islands;

struct islands *islands_new(const struct film *film, int width, int height);

/* Sets `islands`, a list of { pixels, slot }, `rim` and `inside` in a frame's measures. `rim`
 * counts the pixels on the edge of the silhouette by their brightness, in 16 steps; `inside` does
 * the same for its area, by the middle of each row. `owners` are those of the raster, for the pose
 * that the film is at. */
void islands_measure(struct islands *islands, struct frame frame, const uint16_t *owners,
                     rm_value measures);
