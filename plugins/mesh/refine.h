/* Fits a net to a shape. The mesh is the triangles that show any paint, so none is ever cut off.
 * Points are added wherever such a triangle reaches far from the paint, spans a gap between places
 * that move apart, or is too large or too thin to follow a bend. */
#pragma once

#include "net.h"
#include "pull.h"

/* Every triangle of the result is judged. */
struct net refine_net(const struct pulls *pulls);
