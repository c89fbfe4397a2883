/* Takes the triangles of a mesh, or of a clipped part, a row at a time.
 *
 * A pixel belongs to the triangles that hold its centre, as on a graphics card, so neighbours leave
 * no seam and a fold is drawn in order. Only the outline is softened: each pixel is weighed by the
 * area that all the triangles have in it together, which is 1 wherever they meet. */
#pragma once

#include "lib/raster/shapes.h"

/* Is given each stretch of a row, back to front. `cover` is NULL, or weighs each of its pixels. */
typedef void facets_painter(void *painter, struct run run, struct walk walk, const float *cover);

struct facets;

/* The call owns the result. */
struct facets *facets_new(struct textures *textures, const struct view *view);

/* Forgets the last pose, and makes room for this one. */
void facets_begin(struct facets *facets, const rig_triangles *list);

/* Gives a shape its texture, its box and its facets. False if there is nothing to draw. */
bool facets_add(struct facets *facets, struct shape *shape);

void facets_cross(struct facets *facets, const struct shape *shape, int y, facets_painter *paint,
                  void *painter);
