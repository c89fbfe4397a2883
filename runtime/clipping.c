#include "clipping.h"

#include <string.h>

typedef struct point {
    float x, y;
} point;

static point point_at(const rig_outline *outline, ptrdiff_t index)
{
    return (point){outline->points[2 * index], outline->points[2 * index + 1]};
}

/* Above 0 if the way through three points turns clockwise on the screen. */
static float turn_of(point from, point by, point to)
{
    return (by.x - from.x) * (to.y - from.y) - (by.y - from.y) * (to.x - from.x);
}

static bool is_same(point one, point other)
{
    return one.x == other.x && one.y == other.y;
}

/* What is left of an outline, in clockwise order. */
typedef struct ring {
    const rig_outline *outline;
    uint8_t members[RIG_OUTLINE_LIMIT];
    int count;
} ring;

static uint8_t member_at(const ring *left, int place)
{
    return left->members[(place + left->count) % left->count];
}

static point corner_at(const ring *left, int place)
{
    return point_at(left->outline, member_at(left, place));
}

static float turn_at(const ring *left, int place)
{
    return turn_of(corner_at(left, place - 1), corner_at(left, place), corner_at(left, place + 1));
}

static void make_ring(ring *whole, const rig_outline *outline)
{
    float area = 0;
    for (int i = 2; i < outline->count; i++)
        area += turn_of(point_at(outline, 0), point_at(outline, i - 1), point_at(outline, i));
    whole->outline = outline;
    whole->count = outline->count;
    for (int i = 0; i < outline->count; i++)
        whole->members[i] = (uint8_t)(area < 0 ? outline->count - 1 - i : i);
}

static bool is_convex(const ring *whole)
{
    bool turns = false;
    for (int place = 0; place < whole->count; place++) {
        if (!(turn_at(whole, place) >= 0))
            return false;
        turns |= turn_at(whole, place) > 0;
    }
    return turns;
}

/* Whether the triangle at a corner can be taken off: no other corner lies in it. */
static bool is_ear(const ring *left, int place)
{
    point before = corner_at(left, place - 1), tip = corner_at(left, place);
    point after = corner_at(left, place + 1);
    if (turn_of(before, tip, after) < 0)
        return false;
    for (int other = place + 2; other < place + left->count - 1; other++) {
        point it = corner_at(left, other);
        if (is_same(it, before) || is_same(it, tip) || is_same(it, after))
            continue;
        if (turn_of(before, tip, it) >= 0 && turn_of(tip, after, it) >= 0 &&
            turn_of(after, before, it) >= 0)
            return false;
    }
    return true;
}

/* An outline that crosses itself may have no ear, and then any corner serves. */
static int find_ear(const ring *left, int from)
{
    for (int step = 0; step < left->count; step++) {
        if (is_ear(left, (from + step) % left->count))
            return (from + step) % left->count;
    }
    return 0;
}

void rig_divide_outline(rig_outline *outline)
{
    ring left;
    make_ring(&left, outline);
    if (is_convex(&left)) {
        memcpy(outline->corners, left.members, (size_t)left.count);
        outline->piece_count = 1;
        outline->piece_size = left.count;
        return;
    }
    uint8_t *corner = outline->corners;
    for (int ear = 0; left.count >= RIG_CORNERS; left.count--) {
        ear = find_ear(&left, ear);
        for (int step = -1; step <= 1 && turn_at(&left, ear) > 0; step++)
            *corner++ = member_at(&left, ear + step);
        memmove(&left.members[ear], &left.members[ear + 1], (size_t)(left.count - ear - 1));
    }
    outline->piece_count = (int32_t)(corner - outline->corners) / RIG_CORNERS;
    outline->piece_size = RIG_CORNERS;
}

/* From the corner that is inside, so that two triangles with one edge get the same point. */
static rig_corner crossing(rig_corner inside, rig_corner outside, float depth, float excess)
{
    float share = depth / (depth - excess);
    return (rig_corner){
        inside.x + (outside.x - inside.x) * share, inside.y + (outside.y - inside.y) * share,
        inside.u + (outside.u - inside.u) * share, inside.v + (outside.v - inside.v) * share};
}

/* Keeps what is to the right of a line, on the screen. That adds at most one corner to a convex
 * polygon, and rounding is not allowed to add more. */
static int cut_by_edge(rig_corner *polygon, int count, point from, point to)
{
    rig_corner kept[RIG_POLYGON_LIMIT + 1], last = polygon[count - 1];
    float last_depth = turn_of(from, to, (point){last.x, last.y});
    int size = 0;
    for (int i = 0; i < count && size <= count; i++) {
        float depth = turn_of(from, to, (point){polygon[i].x, polygon[i].y});
        if (depth > 0 && last_depth < 0)
            kept[size++] = crossing(polygon[i], last, depth, last_depth);
        else if (depth < 0 && last_depth > 0)
            kept[size++] = crossing(last, polygon[i], last_depth, depth);
        if (depth >= 0)
            kept[size++] = polygon[i];
        last = polygon[i];
        last_depth = depth;
    }
    size = size > count ? count + 1 : size;
    memcpy(polygon, kept, (size_t)size * sizeof *kept);
    return size < RIG_CORNERS ? 0 : size;
}

int rig_cut_triangle(const rig_outline *outline, int32_t piece, rig_corner *polygon)
{
    const uint8_t *corners = outline->corners + (ptrdiff_t)piece * outline->piece_size;
    point from = point_at(outline, corners[outline->piece_size - 1]);
    int count = RIG_CORNERS;
    for (int32_t i = 0; i < outline->piece_size && count > 0; i++) {
        point to = point_at(outline, corners[i]);
        count = cut_by_edge(polygon, count, from, to);
        from = to;
    }
    return count;
}
