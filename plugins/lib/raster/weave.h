/* Samples a shape's facets, a row at a time.
 *
 * A pixel belongs to the triangles that hold its centre, as on a graphics card, so neighbours leave
 * no seam and a fold is drawn in order. Only the outline is softened: each pixel on it is weighed
 * by the area that the part has in it. */
#pragma once

#include "lib/raster/facets.h"

/* Is given each layer of a row, back to front: one, unless the mesh lies over itself. It may change
 * the samples. */
typedef void weave_painter(void *painter, struct run run, rgba *samples);

struct weave;

/* The call owns the result, which borrows the facets. */
struct weave *weave_new(const struct facets *facets, const struct spans *spans);

void weave_row(struct weave *weave, const struct shape *shape, int y, weave_painter *paint,
               void *painter);
