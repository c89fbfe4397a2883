#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

void area_include(struct image_box *area, int x, int y)
{
    *area = images_unite(*area, (struct image_box){x, y, x + 1, y + 1});
}

struct image_box area_around(struct point centre, double radius)
{
    return (struct image_box){(int)floor(centre.x - radius), (int)floor(centre.y - radius),
                              (int)ceil(centre.x + radius), (int)ceil(centre.y + radius)};
}

struct image_box area_grown(struct image_box area, int margin)
{
    return (struct image_box){area.left - margin, area.top - margin, area.right + margin,
                              area.bottom + margin};
}

struct image_box area_within(struct image_box area, const rm_image *image)
{
    return images_intersect(area, (struct image_box){0, 0, image->width, image->height});
}

double distance_to_pixel(struct point point, int x, int y)
{
    double across = x + HALF - point.x;
    double down = y + HALF - point.y;
    return sqrt(across * across + down * down);
}

double distance_to_segment(struct point from, struct point to, int x, int y)
{
    struct point way = {to.x - from.x, to.y - from.y};
    double square = way.x * way.x + way.y * way.y;
    double along = (x + HALF - from.x) * way.x + (y + HALF - from.y) * way.y;
    along = square > 0 ? fmin(fmax(along / square, 0), 1) : 0;
    return distance_to_pixel((struct point){from.x + way.x * along, from.y + way.y * along}, x, y);
}

static int compare_numbers(const void *left, const void *right)
{
    double one = *(const double *)left;
    double other = *(const double *)right;
    return (one > other) - (one < other);
}

static size_t find_crossings(struct path polygon, double y, double *crossings)
{
    size_t count = 0;
    for (size_t i = 0; i < polygon.count; i++) {
        struct point from = polygon.points[i];
        struct point to = polygon.points[(i + 1) % polygon.count];
        /* Always downwards, so that a shared edge rounds alike in both of its polygons. */
        struct point top = from.y < to.y ? from : to;
        struct point bottom = from.y < to.y ? to : from;
        if (top.y <= y && y < bottom.y)
            crossings[count++] = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
    }
    qsort(crossings, count, sizeof *crossings, compare_numbers);
    return count;
}

void polygon_scan(rm_call *call, struct path polygon, struct image_box area,
                  void (*visit)(void *context, int x, int y), void *context)
{
    double *crossings = rm_alloc(call, polygon.count + 1, sizeof *crossings);
    for (int y = area.top; y < area.bottom; y++) {
        size_t count = find_crossings(polygon, y + HALF, crossings);
        for (size_t i = 0; i + 1 < count; i += 2) {
            int end = MIN((int)ceil(crossings[i + 1] - HALF), area.right);
            for (int x = MAX((int)ceil(crossings[i] - HALF), area.left); x < end; x++)
                visit(context, x, y);
        }
    }
}

bool nearest_solid(const rm_image *image, struct point point, int reach, struct offset *found)
{
    *found = (struct offset){(int)floor(point.x), (int)floor(point.y)};
    if (image_alpha(image, found->x, found->y) >= SOLID)
        return true;

    double best = INFINITY;
    struct image_box area = area_within(area_around(point, reach), image);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            if (images_at(image, x, y)[ALPHA] >= SOLID && distance_to_pixel(point, x, y) < best) {
                best = distance_to_pixel(point, x, y);
                *found = (struct offset){x, y};
            }
        }
    }
    return best < INFINITY;
}
