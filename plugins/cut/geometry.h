/* Areas, polygons and distances on a grid of pixels. A pixel's centre is at half coordinates. */
#pragma once

#include "lib/base/grid.h"
#include "lib/raster/distance.h"

#define HALF 0.5

struct point {
    double x, y;
};

struct path {
    struct point *points;
    size_t count;
};

void area_include(struct image_box *area, int x, int y);
struct image_box area_around(struct point centre, double radius);
struct image_box area_grown(struct image_box area, int margin);
struct image_box area_within(struct image_box area, const rm_image *image);

double distance_to_pixel(struct point point, int x, int y);
double distance_to_segment(struct point from, struct point to, int x, int y);

/* Calls `visit` for each pixel of `area` whose centre is inside, by the even-odd rule. Polygons
 * that share an edge share no pixel and miss none. */
void polygon_scan(rm_call *call, struct path polygon, struct image_box area,
                  void (*visit)(void *context, int x, int y), void *context);

/* Finds the solid pixel nearest to a point, looking no farther than `reach` either way. */
bool nearest_solid(const rm_image *image, struct point point, int reach, struct offset *found);
