/* Bones say roughly where a border is, and the drawing says exactly. So a band along each border is
 * given out again, by fronts from its two sides that are slow to cross a line. The part in front
 * then takes the line itself, which is its outline. */
#include "lines.h"

#include "palettes.h"
#include "tidy.h"
#include "tiles.h"

#include <math.h>
#include <sys/param.h>

#define BAND 0.085        /* of the figure's longer side, on each side of a border */
#define SMOOTHING 0.01    /* of the same */
#define CORE 0.35         /* of a part's half-width: so near to its bones, it keeps its pixels */
#define WIDEST_CORE 0.12  /* of the band */
#define EDGE 110.0        /* a change of colour that costs as much to cross as the band does */
#define INK_COST 2.0      /* of crossing the outline, in bands */
#define FOREIGN_COST 10.0 /* of a step on another part's colour, in steps */

enum {
    HAIR = 2,          /* pixels */
    FAINT = 32,        /* the least alpha that a mesh takes to hold together */
    LINE_CONTRAST = 75 /* across a border that is on a line, summed over the channels */
};

static int longer_side(const struct cut *cut)
{
    struct image_box box = images_box(cut->drawing, SOLID);
    return MAX(box.right - box.left, box.bottom - box.top);
}

/* The rearmost other part that touches a pixel, or NOBODY. Both have at least that alpha. */
static int other_at(const struct cut *cut, int x, int y, int least)
{
    int own = cut_owner(cut, x, y), other = NOBODY;
    for (int i = 0; i < NEIGHBOURS / 2 && image_alpha(cut->drawing, x, y) >= least; i++) {
        struct offset next = {x + AROUND[i].x, y + AROUND[i].y};
        int owner = cut_owner(cut, next.x, next.y);
        if (owner != own && image_alpha(cut->drawing, next.x, next.y) >= least)
            other = other == NOBODY ? owner : MIN(other, owner);
    }
    return other;
}

static const float *distances_to_borders(const struct cut *cut)
{
    float *distances = rm_alloc(cut->call, image_pixel_count(cut->drawing), sizeof *distances);
    struct tiles borders = tiles_near_borders(cut, 1);
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            bool is_border = tiles_hold(borders, x, y) && other_at(cut, x, y, SOLID) != NOBODY;
            distances[image_index(cut->drawing, x, y)] = is_border ? 0 : INFINITY;
        }
    }
    distance_transform(distances, cut->width, cut->height);
    return distances;
}

/* Leaves a time of 0 for each pixel that keeps its owner, and INFINITY for the rest. */
static void open_band(struct race *race, double band)
{
    const struct cut *cut = race->cut;
    const float *distances = distances_to_borders(cut);
    for (size_t i = 0; i < image_pixel_count(cut->drawing); i++) {
        const struct part *part = cut->owners[i] == NOBODY ? NULL : &cut->parts[cut->owners[i]];
        double width = part ? part_half_width(part, race->girths[i]) : 0;
        double core = fmin(CORE * width, WIDEST_CORE * band);
        bool is_core = race->times[i] * width < core && distances[i] > core;
        bool is_kept = !part || part_has_shape(part) || distances[i] > band || is_core;
        race->times[i] = is_kept ? 0 : INFINITY;
    }
}

static void advance(struct race *race, struct palettes palettes, struct arrival from, double band)
{
    const struct cut *cut = race->cut;
    const uint8_t *here = images_at(cut->drawing, from.x, from.y);
    for (int i = 0; i < NEIGHBOURS; i++) {
        int x = from.x + AROUND[i].x, y = from.y + AROUND[i].y;
        if (image_alpha(cut->drawing, x, y) == 0 ||
            race->times[image_index(cut->drawing, x, y)] <= from.time)
            continue;
        const uint8_t *there = images_at(cut->drawing, x, y);
        double change = colour_difference(here, there) / EDGE;
        double delay = (AROUND[i].x && AROUND[i].y ? M_SQRT2 : 1) / band + change * change;
        if (there[ALPHA] < SOLID || ink_is(&cut->ink, there))
            delay += INK_COST / MAX(cut->ink.width, 1);
        else if (palettes_is_foreign(palettes, from.part, there))
            delay += FOREIGN_COST / band;
        race_offer(race, (struct arrival){from.time + delay, 0, from.part, x, y});
    }
}

static void share_band(struct race *race, double band)
{
    struct cut *cut = race->cut;
    struct palettes palettes = palettes_measure(race);
    race->heap->size = 0;
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            int owner = cut_owner(cut, x, y);
            if (race->times[image_index(cut->drawing, x, y)] == 0 &&
                image_alpha(cut->drawing, x, y) >= SOLID && !part_has_shape(&cut->parts[owner]))
                advance(race, palettes, (struct arrival){0, 0, (int16_t)owner, x, y}, band);
        }
    }
    while (race->heap->size > 0) {
        struct arrival arrival = race_take(race);
        size_t index = image_index(cut->drawing, arrival.x, arrival.y);
        if (arrival.time > race->times[index])
            continue;
        cut->owners[index] = arrival.part;
        advance(race, palettes, arrival, band);
    }
}

void follow_lines(struct race *race)
{
    int side = longer_side(race->cut);
    double band = fmax(BAND * side, 1);
    open_band(race, band);
    share_band(race, band);
    tidy_borders(race->cut, (int)lround(SMOOTHING * side));
}

static bool is_on_line(const struct cut *cut, int x, int y, int reach)
{
    const uint8_t *here = images_at(cut->drawing, x, y);
    for (int i = 0; i < NEIGHBOURS; i++) {
        struct offset next = {x + reach * AROUND[i].x, y + reach * AROUND[i].y};
        if (image_alpha(cut->drawing, next.x, next.y) >= SOLID &&
            colour_difference(here, images_at(cut->drawing, next.x, next.y)) > LINE_CONTRAST)
            return true;
    }
    return ink_is(&cut->ink, here);
}

/* A mesh may bridge a hair's breadth of background, so that is a border too. */
static int other_nearby(const struct cut *cut, int x, int y, int gap)
{
    int other = other_at(cut, x, y, FAINT), own = cut_owner(cut, x, y);
    for (int i = 0; other == NOBODY && i < NEIGHBOURS; i++) {
        struct offset far = {x + gap * AROUND[i].x, y + gap * AROUND[i].y};
        int owner = cut_owner(cut, far.x, far.y);
        if (owner != own && image_alpha(cut->drawing, far.x, far.y) >= FAINT &&
            image_alpha(cut->drawing, x + AROUND[i].x, y + AROUND[i].y) < FAINT)
            other = owner;
    }
    return image_alpha(cut->drawing, x, y) >= FAINT ? other : NOBODY;
}

rm_value list_borders(const struct cut *cut)
{
    rm_call *call = cut->call;
    rm_value list = rm_new_table(call);
    int reach = 1 + (int)(SMOOTHING * longer_side(cut) / 2);
    struct tiles borders = tiles_near_borders(cut, HAIR);
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            if (!tiles_hold(borders, x, y))
                continue;
            int rear = other_nearby(cut, x, y, HAIR), front = cut_owner(cut, x, y);
            if (rear == NOBODY || rear > front)
                continue;
            rm_value border = rm_new_table(call);
            rm_set(call, border, "x", rm_number(x));
            rm_set(call, border, "y", rm_number(y));
            rm_set(call, border, "front", rm_number(front + 1));
            rm_set(call, border, "rear", rm_number(rear + 1));
            rm_set(call, border, "is_line", rm_boolean(is_on_line(cut, x, y, reach)));
            rm_push(call, list, border);
        }
    }
    return list;
}
