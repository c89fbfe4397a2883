#include "tidy.h"

#include "islands.h"
#include "tiles.h"

#include <math.h>
#include <sys/param.h>

enum {
    SOFT = 12,         /* the least by which a soft pixel differs from the paint past it */
    HAIRLINE = 2,      /* pixels: a line no wider is all soft edge */
    VOTERS_A_SIDE = 3, /* a pixel's owner is voted on by a grid of this many each way */
    SCRAP = 8          /* a piece is a scrap if its part has one so many times as large */
};

static bool is_movable(const struct cut *cut, int owner)
{
    return owner != NOBODY && !part_has_shape(&cut->parts[owner]);
}

/* An owner that is not the pixel's own, among those so far from it. */
static int rival_of(const struct cut *cut, int x, int y, int reach)
{
    int own = cut_owner(cut, x, y), rival = NOBODY;
    for (int i = 0; i < NEIGHBOURS; i++) {
        int other = cut_owner(cut, x + reach * AROUND[i].x, y + reach * AROUND[i].y);
        if (other != own && is_movable(cut, other))
            rival = MAX(rival, other);
    }
    return rival;
}

static int by_vote(const struct cut *cut, int x, int y, int radius)
{
    int own = cut_owner(cut, x, y), rival = rival_of(cut, x, y, (radius + 1) / 2), lead = 0;
    int step = (radius + VOTERS_A_SIDE - 1) / VOTERS_A_SIDE, reach = radius / step * step;
    for (int down = -reach; rival != NOBODY && down <= reach; down += step) {
        for (int across = -reach; across <= reach; across += step) {
            int voter = cut_owner(cut, x + across, y + down);
            lead += (voter == rival) - (voter == own);
        }
    }
    return lead > 0 ? rival : own;
}

static bool is_dark(const struct cut *cut, int x, int y)
{
    return !ink_is_paint(&cut->ink, images_at(cut->drawing, x, y));
}

/* The owner of the first paint that way from a pixel of ink, or NOBODY. */
static int paint_towards(const struct cut *cut, struct offset at, struct offset way, int reach)
{
    int steps = way.x && way.y ? (int)(reach * M_SQRT1_2 + HALF) : reach;
    for (int step = 1; step <= steps; step++) {
        int x = at.x + step * way.x, y = at.y + step * way.y;
        if (image_alpha(cut->drawing, x, y) < SOLID)
            break;
        if (!is_dark(cut, x, y))
            return cut_owner(cut, x, y);
    }
    return NOBODY;
}

/* Most of an outline is far from any other part, and need not be searched across. */
static bool is_near_border(const struct cut *cut, int x, int y, int reach)
{
    for (; reach > 0; reach /= 2)
        if (rival_of(cut, x, y, reach) != NOBODY)
            return true;
    return false;
}

/* A line belongs to the frontmost part whose paint it bounds. */
static int by_ink(const struct cut *cut, int x, int y, int radius)
{
    if (!is_dark(cut, x, y) || !is_near_border(cut, x, y, radius))
        return cut_owner(cut, x, y);
    int front = NOBODY;
    for (int i = 0; i < NEIGHBOURS; i++)
        front = MAX(front, paint_towards(cut, (struct offset){x, y}, AROUND[i], radius));
    return is_movable(cut, front) ? front : cut_owner(cut, x, y);
}

/* The soft inner edge of a line goes with it, or it would stay behind as a row of dots. */
static int by_fringe(const struct cut *cut, int x, int y, int radius)
{
    int front = cut_owner(cut, x, y);
    for (int i = 0; i < NEIGHBOURS; i++) {
        struct offset next = {x + radius * AROUND[i].x, y + radius * AROUND[i].y};
        int owner = cut_owner(cut, next.x, next.y);
        struct offset past = {2 * x - next.x, 2 * y - next.y};
        if (owner > front && is_movable(cut, owner) && is_dark(cut, next.x, next.y) &&
            image_holds(cut->drawing, past.x, past.y) &&
            colour_difference(images_at(cut->drawing, x, y),
                              images_at(cut->drawing, past.x, past.y)) > SOFT)
            front = owner;
    }
    return front;
}

/* A soft pixel goes with the solid ones beside it. */
static int by_solid(const struct cut *cut, int x, int y, int radius)
{
    struct offset solid;
    if (image_alpha(cut->drawing, x, y) < SOLID &&
        nearest_solid(cut->drawing, (struct point){x + HALF, y + HALF}, radius, &solid))
        return cut_owner(cut, solid.x, solid.y);
    return cut_owner(cut, x, y);
}

/* All pixels choose at once, so that no side is favoured. None looks further than `radius` and one
 * pixel more, so only those near a border can change. */
static void choose_owners(struct cut *cut, int16_t *chosen, struct image_box area,
                          int (*choose)(const struct cut *, int, int, int), int radius)
{
    size_t size = image_pixel_count(cut->drawing) * sizeof *chosen;
    memcpy(chosen, cut->owners, size);
    struct tiles borders = tiles_near_borders(cut, radius + 1);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            if (tiles_hold(borders, x, y) && is_movable(cut, cut_owner(cut, x, y)))
                chosen[image_index(cut->drawing, x, y)] = (int16_t)choose(cut, x, y, radius);
    memcpy(cut->owners, chosen, size);
}

/* Notes the largest island of each part; or once that is known, moves the scraps. */
static void pass_over_islands(struct cut *cut, struct island *island, size_t *largest, bool moves)
{
    bool *seen = rm_alloc(cut->call, image_pixel_count(cut->drawing), sizeof *seen);
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            int own = cut_owner(cut, x, y);
            if (image_alpha(cut->drawing, x, y) < SOLID || !is_movable(cut, own) ||
                seen[image_index(cut->drawing, x, y)])
                continue;
            island_take(cut, seen, (struct offset){x, y}, island);
            largest[own] = MAX(largest[own], island->count);
            if (!moves || island->neighbour == NOBODY || island->count * SCRAP > largest[own])
                continue;
            for (size_t i = 0; i < island->count; i++) {
                struct offset at = island->pixels[i];
                cut->owners[image_index(cut->drawing, at.x, at.y)] = (int16_t)island->neighbour;
            }
        }
    }
}

void tidy_borders(struct cut *cut, int radius)
{
    size_t count = image_pixel_count(cut->drawing);
    int16_t *chosen = rm_alloc(cut->call, count, sizeof *chosen);
    struct image_box area = images_box(cut->drawing, 1);
    if (radius > 0)
        choose_owners(cut, chosen, area, by_vote, radius);
    if (cut->ink.width > 0) {
        choose_owners(cut, chosen, area, by_ink, cut->ink.width + 1);
        choose_owners(cut, chosen, area, by_vote, (cut->ink.width + 1) / 2);
    }
    if (cut->ink.width > HAIRLINE && !cut->pixel_art)
        choose_owners(cut, chosen, area, by_fringe, 1);

    struct island island = {rm_alloc(cut->call, count, sizeof *island.pixels)};
    size_t *largest = rm_alloc(cut->call, (size_t)cut->part_count, sizeof *largest);
    pass_over_islands(cut, &island, largest, false);
    pass_over_islands(cut, &island, largest, true);
    choose_owners(cut, chosen, area, by_solid, radius + 2);
}
