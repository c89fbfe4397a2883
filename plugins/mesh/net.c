#include "net.h"

#include <math.h>
#include <stdlib.h>

enum {
    TRIANGLE_LIMIT = 2 * POINT_LIMIT
};

struct net net_new(const struct shape *shape)
{
    struct net net = {.count = 2, .point_count = 4};
    net.triangles = rm_alloc(shape->call, TRIANGLE_LIMIT, sizeof *net.triangles);
    net.removed = rm_alloc(shape->call, TRIANGLE_LIMIT, sizeof *net.removed);
    int right = shape->width - 1, bottom = shape->height - 1;
    net.triangles[0] = (struct triangle){{{0, 0}, {right, 0}, {right, bottom}}};
    net.triangles[1] = (struct triangle){{{0, 0}, {right, bottom}, {0, bottom}}};
    return net;
}

bool net_circle_holds(const struct triangle *triangle, struct spot point)
{
    const struct spot *corners = triangle->corners;
    int64_t sum = 0;
    for (int i = 0; i < CORNERS; i++)
        sum += shape_squared_distance(corners[i], point) *
               net_area(corners[(i + 1) % CORNERS], corners[(i + 2) % CORNERS], point);
    return sum > 0;
}

int net_side(const struct triangle *triangle, struct spot from, struct spot to)
{
    for (int i = 0; i < CORNERS; i++) {
        if (net_is_same(triangle->corners[i], from) &&
            net_is_same(triangle->corners[(i + 1) % CORNERS], to))
            return i;
    }
    return -1;
}

/* Bowyer and Watson's way: the triangles whose circles hold the point give way to a fan. */
void net_add(struct net *net, struct spot point)
{
    int removed = 0;
    for (int i = net->count - 1; i >= 0; i--) {
        if (net_circle_holds(&net->triangles[i], point)) {
            net->removed[removed++] = net->triangles[i];
            net->triangles[i] = net->triangles[--net->count];
        }
    }
    for (int side = 0; side < removed * CORNERS; side++) {
        const struct spot *corners = net->removed[side / CORNERS].corners;
        struct spot from = corners[side % CORNERS], to = corners[(side + 1) % CORNERS];
        bool is_shared = false;
        for (int i = 0; i < removed && !is_shared; i++)
            is_shared = net_side(&net->removed[i], to, from) >= 0;
        if (!is_shared)
            net->triangles[net->count++] = (struct triangle){{from, to, point}};
    }
    net->point_count++;
}

/* Narrows a row to the cells whose squares, two cells wide, reach past a side to its right hand. */
static void clip_row(struct spot from, struct spot to, int y, int *first, int *last)
{
    int64_t fall = to.y - from.y;
    int64_t room = net_area(from, to, (struct spot){0, y}) + abs(to.x - from.x) + llabs(fall) - 1;
    if (fall > 0)
        *last = (int)fmin(*last, floor((double)room / (double)fall));
    else if (fall < 0)
        *first = (int)fmax(*first, ceil((double)room / (double)fall));
    else if (room < 0)
        *last = -1;
}

int net_cells(const struct shape *shape, const struct spot *corners, int corner_count, int *cells)
{
    struct spot least = corners[0], most = corners[0];
    for (int i = 1; i < corner_count; i++) {
        least = (struct spot){(int)fmin(least.x, corners[i].x), (int)fmin(least.y, corners[i].y)};
        most = (struct spot){(int)fmax(most.x, corners[i].x), (int)fmax(most.y, corners[i].y)};
    }
    int count = 0;
    for (int y = least.y; y <= most.y; y++) {
        int first = least.x, last = most.x;
        for (int i = 0; i < corner_count; i++)
            clip_row(corners[i], corners[(i + 1) % corner_count], y, &first, &last);
        for (int x = first; x <= last; x++)
            cells[count++] = y * shape->width + x;
    }
    return count;
}
