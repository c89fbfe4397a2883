/* Where each kind of obstacle has a face, and which is the nearest. */
#include <math.h>

#include "ground.h"

typedef struct crest {
    int64_t height;
    float slope;
} crest;

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

rig_bounds rig_bounds_of(rig_box box)
{
    return (rig_bounds){{box.x, box.y}, {(int64_t)box.x + box.width, (int64_t)box.y + box.height}};
}

static bool overlap_on(int axis, const rig_bounds *first, const rig_bounds *second)
{
    return first->low[axis] < second->high[axis] && second->low[axis] < first->high[axis];
}

int rig_boxes_touch(rig_box first, rig_box second)
{
    rig_bounds a = rig_bounds_of(first), b = rig_bounds_of(second);
    return overlap_on(RIG_AXIS_X, &a, &b) && overlap_on(RIG_AXIS_Y, &a, &b);
}

/* `lean` is -1 or +1: at a corner of the line, which of its two pieces gives the slope. */
static crest line_at(const rig_surface *surface, int64_t length, int64_t along, int lean)
{
    int64_t pieces = surface->count - 1, scaled = along * pieces;
    int64_t piece = clamp((scaled - (lean < 0)) / length, 0, pieces - 1);
    double rise = (double)surface->heights[piece + 1] - surface->heights[piece];
    double share = (double)(scaled - piece * length) / (double)length;
    return (crest){surface->heights[piece] + (int64_t)floor(rise * share),
                   (float)(rise * (double)pieces / (double)length)};
}

/* The highest point from `from` to `to`, both measured from the surface's start. */
static crest highest(const rig_surface *surface, int64_t length, int64_t from, int64_t to)
{
    bool stepped = surface->stepped || surface->count == 1;
    int64_t pieces = stepped ? surface->count : surface->count - 1;
    int64_t first = clamp(from * pieces / length, 0, pieces - 1);
    int64_t last = clamp((to * pieces - 1) / length, first, pieces - 1);
    crest best = {surface->heights[first], 0};
    if (!stepped) {
        crest end = line_at(surface, length, to, -1);
        best = line_at(surface, length, from, 1);
        best = end.height > best.height ? end : best;
    }
    for (int64_t i = first + 1; i <= last; i++) {
        if (surface->heights[i] > best.height)
            best = (crest){surface->heights[i], 0};
    }
    return best;
}

static bool has_surface(const rig_obstacle *obstacle)
{
    return obstacle->kind != RIG_BLOCK && obstacle->surface.count > 0;
}

/* A box that is beside the obstacle is measured against its nearest end. */
static rig_face face_of(const rig_obstacle *obstacle, const rig_bounds *box, rig_heading heading)
{
    rig_bounds bounds = rig_bounds_of(obstacle->box);
    int axis = heading.axis, other = !axis;
    int64_t gap =
        heading.sign > 0 ? bounds.low[axis] - box->high[axis] : box->low[axis] - bounds.high[axis];
    int64_t length = bounds.high[other] - bounds.low[other];
    if (!has_surface(obstacle) || length <= 0)
        return (rig_face){gap, 0};
    crest top =
        highest(&obstacle->surface, length, clamp(box->low[other] - bounds.low[other], 0, length),
                clamp(box->high[other] - bounds.low[other], 0, length));
    return (rig_face){gap + bounds.high[axis] - bounds.low[axis] - top.height, top.slope};
}

static bool is_solid(const rig_sweep *sweep, const rig_obstacle *obstacle, uint32_t side)
{
    uint32_t mask = obstacle->mask ? obstacle->mask : RIG_BOARD_NORMAL;
    switch (obstacle->kind) {
    case RIG_BLOCK:
        return !(obstacle->open & side);
    case RIG_BARRICADE:
        return side == (obstacle->facing ? obstacle->facing : RIG_SIDE_TOP);
    case RIG_BOARD:
        return side == RIG_SIDE_TOP && (mask & ~sweep->actor->ignored);
    default:
        return false;
    }
}

/* How far past a face the box may have been, before this move, for the face to hold it. A surface
 * may have moved since, so it grips as far as the actor can step. */
static int64_t grip_of(const rig_sweep *sweep, const rig_obstacle *obstacle, uint32_t side)
{
    if (sweep->rising)
        return 0;
    int64_t grip = side == RIG_SIDE_TOP ? sweep->step : 0;
    if (obstacle->kind == RIG_BOARD)
        return has_surface(obstacle) ? sweep->actor->step : 0;
    if (obstacle->kind == RIG_BLOCK)
        return grip;
    rig_obstacle flat = {RIG_BLOCK, obstacle->box};
    int64_t thickness = sweep->heading.axis == RIG_AXIS_X ? flat.box.width : flat.box.height;
    int64_t hollow = face_of(obstacle, &sweep->before, sweep->heading).gap -
                     face_of(&flat, &sweep->before, sweep->heading).gap;
    return thickness - hollow - 1 > grip ? thickness - hollow - 1 : grip;
}

bool rig_meet(const rig_sweep *sweep, const rig_obstacle *obstacle, rig_face *face)
{
    static const uint32_t sides_met[2][2] = {{RIG_SIDE_RIGHT, RIG_SIDE_LEFT},
                                             {RIG_SIDE_BOTTOM, RIG_SIDE_TOP}};
    rig_heading heading = sweep->heading;
    uint32_t side = sides_met[heading.axis][heading.sign > 0];
    rig_bounds bounds = rig_bounds_of(obstacle->box);
    if (!is_solid(sweep, obstacle, side) || !overlap_on(!heading.axis, &sweep->box, &bounds))
        return false;
    bool is_ledge = heading.axis == RIG_AXIS_X && is_solid(sweep, obstacle, RIG_SIDE_TOP) &&
                    sweep->box.high[RIG_AXIS_Y] - bounds.low[RIG_AXIS_Y] <= sweep->step;
    *face = face_of(obstacle, &sweep->box, heading);
    int64_t gap_before = face_of(obstacle, &sweep->before, heading).gap;
    return !is_ledge && (face->gap >= 0 || gap_before >= -grip_of(sweep, obstacle, side));
}

/* Of two faces equally near, the one that the actor stood on wins; else the first. */
static void consider(const rig_sweep *sweep, const rig_obstacle *obstacle, rig_ground ground,
                     rig_contact *nearest)
{
    rig_face face;
    if (!rig_meet(sweep, obstacle, &face) || face.gap > nearest->distance)
        return;
    const rig_ground *old = &sweep->actor->grounded;
    bool stood = old->kind != RIG_AIR && ground.obstacle >= 0 && old->obstacle == ground.obstacle;
    if (face.gap == nearest->distance && nearest->ground.kind != RIG_AIR && !stood)
        return;
    float length = sqrtf(1 + face.slope * face.slope);
    ground.kind = obstacle->kind;
    ground.normal_x = -face.slope / length;
    ground.normal_y = -1 / length;
    ground.user = obstacle->user;
    *nearest = (rig_contact){face.gap, ground, has_surface(obstacle)};
}

static void consider_tile(const rig_sweep *sweep, int32_t column, int32_t row, rig_contact *nearest)
{
    const rig_tiles *tiles = &sweep->world->tiles;
    int64_t index = (int64_t)row * tiles->columns + column;
    int cell = tiles->cells[index];
    if (cell == 0)
        return;
    rig_obstacle tile = {RIG_BLOCK};
    if (tiles->kinds && cell <= tiles->kind_count)
        tile = tiles->kinds[cell - 1];
    tile.box = tiles->first;
    tile.box.x = (int32_t)(tile.box.x + (int64_t)column * tile.box.width);
    tile.box.y = (int32_t)(tile.box.y + (int64_t)row * tile.box.height);
    consider(sweep, &tile, (rig_ground){.obstacle = -1, .tile = (int32_t)index}, nearest);
}

static void consider_tiles(const rig_sweep *sweep, rig_contact *nearest)
{
    const rig_tiles *tiles = &sweep->world->tiles;
    const int64_t counts[] = {tiles->columns, tiles->rows};
    rig_bounds area = sweep->box, first = rig_bounds_of(tiles->first), cells;
    if (sweep->heading.sign > 0)
        area.high[sweep->heading.axis] += nearest->distance;
    else
        area.low[sweep->heading.axis] -= nearest->distance;
    for (int axis = RIG_AXIS_X; axis <= RIG_AXIS_Y; axis++) {
        int64_t size = first.high[axis] - first.low[axis];
        if (!tiles->cells || size <= 0)
            return;
        int64_t in_range = (RIG_RANGE - first.low[axis]) / size + 1;
        int64_t count = clamp(counts[axis], 0, in_range);
        cells.low[axis] = clamp((area.low[axis] - first.low[axis]) / size - 1, 0, count);
        cells.high[axis] = clamp((area.high[axis] - first.low[axis]) / size + 1, 0, count);
    }
    for (int64_t row = cells.low[RIG_AXIS_Y]; row < cells.high[RIG_AXIS_Y]; row++) {
        for (int64_t column = cells.low[RIG_AXIS_X]; column < cells.high[RIG_AXIS_X]; column++)
            consider_tile(sweep, (int32_t)column, (int32_t)row, nearest);
    }
}

rig_contact rig_sweep_world(const rig_sweep *sweep, int64_t distance)
{
    rig_contact nearest = {distance, RIG_IN_THE_AIR, false};
    for (int32_t i = 0; i < sweep->world->obstacle_count; i++) {
        if (i != sweep->apart)
            consider(sweep, &sweep->world->obstacles[i], (rig_ground){.obstacle = i, .tile = -1},
                     &nearest);
    }
    consider_tiles(sweep, &nearest);
    return nearest;
}

static int64_t nearer(int64_t distance, int64_t ahead)
{
    return ahead > 0 && ahead < distance ? ahead : distance;
}

int64_t rig_to_seam(const rig_sweep *sweep, int sign, int64_t distance)
{
    int64_t front = sign > 0 ? sweep->box.high[RIG_AXIS_X] : sweep->box.low[RIG_AXIS_X];
    for (int32_t i = 0; i < sweep->world->obstacle_count; i++) {
        const rig_obstacle *obstacle = &sweep->world->obstacles[i];
        if (has_surface(obstacle)) {
            int64_t to_left = obstacle->box.x - front;
            distance = nearer(distance, sign * to_left);
            distance = nearer(distance, sign * (to_left + obstacle->box.width));
        }
    }
    const rig_tiles *tiles = &sweep->world->tiles;
    if (!tiles->kinds || tiles->first.width <= 0)
        return distance;
    int64_t into = front - tiles->first.x, width = tiles->first.width;
    int64_t seam_right = into < 0 ? 0 : into / width + 1, seam_left = (into - 1) / width;
    int64_t column = sign < 0 ? seam_left : seam_right;
    return nearer(distance, sign * (clamp(column, 0, tiles->columns) * width - into));
}
