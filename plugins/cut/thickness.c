/* How thick the figure is, pixel by pixel. */
#include "thickness.h"

#include "geometry.h"

#include <math.h>

/* Depth grows by 1 a pixel away from an edge, by 0.7 out of a corner, and hardly along a limb. */
#define LEAST_SLOPE 0.6

const float *measure_depths(rm_call *call, const rm_image *drawing)
{
    float *depths = rm_alloc(call, image_pixel_count(drawing), sizeof *depths);
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++) {
            bool is_inner = x > 0 && y > 0 && x < drawing->width - 1 && y < drawing->height - 1;
            if (image_alpha(drawing, x, y) >= SOLID)
                depths[image_index(drawing, x, y)] = is_inner ? INFINITY : 1;
        }
    }
    distance_transform(depths, drawing->width, drawing->height);
    return depths;
}

/* Moves one pixel towards the middle. False if it is there. */
static bool climb(const rm_image *grid, const float *depths, struct offset *at)
{
    struct offset from = *at;
    float depth = depths[image_index(grid, from.x, from.y)];
    double steepest = LEAST_SLOPE;
    for (int i = 0; i < NEIGHBOURS; i++) {
        struct offset next = {from.x + AROUND[i].x, from.y + AROUND[i].y};
        if (!image_holds(grid, next.x, next.y))
            continue;
        double rise = depths[image_index(grid, next.x, next.y)] - depth;
        double slope = AROUND[i].x && AROUND[i].y ? rise * M_SQRT1_2 : rise;
        if (slope > steepest) {
            steepest = slope;
            *at = next;
        }
    }
    return steepest > LEAST_SLOPE;
}

/* Climbs to the middle or to a known pixel, and then again to note the result all along the way. */
static void find_girth(const rm_image *grid, const float *depths, float *girths, struct offset from)
{
    struct offset top = from;
    for (bool moved = true; moved && girths[image_index(grid, top.x, top.y)] == 0;)
        moved = climb(grid, depths, &top);
    size_t summit = image_index(grid, top.x, top.y);
    girths[summit] = fmaxf(girths[summit], depths[summit]);
    for (; from.x != top.x || from.y != top.y; climb(grid, depths, &from))
        girths[image_index(grid, from.x, from.y)] = girths[summit];
}

const float *measure_girths(rm_call *call, const rm_image *drawing, const float *depths)
{
    float *girths = rm_alloc(call, image_pixel_count(drawing), sizeof *girths);
    for (int y = 0; y < drawing->height; y++)
        for (int x = 0; x < drawing->width; x++)
            if (image_alpha(drawing, x, y) > 0)
                find_girth(drawing, depths, girths, (struct offset){x, y});
    return girths;
}
