#include "search.h"

#include <math.h>

enum {
    SEARCH_SIDE = 10, /* every offset is tried on a copy about this size */
    ROUGH_SIDE = 40,  /* and the best is followed up to this one, or to the full figure */
    LONGEST_CLIMB = 8
};

struct offset search_all(const rm_image *fixed, struct image_box part, const rm_image *moving,
                         struct image_box range)
{
    struct offset best = {(range.left + range.right) / 2, (range.top + range.bottom) / 2, 0};
    best.agreement = pyramid_agreement(fixed, part, moving, best.dx, best.dy);
    for (int dy = range.top; dy < range.bottom; dy++) {
        for (int dx = range.left; dx < range.right; dx++) {
            float agreement = pyramid_agreement(fixed, part, moving, dx, dy);
            if (agreement > best.agreement)
                best = (struct offset){dx, dy, agreement};
        }
    }
    return best;
}

static struct offset climb(const rm_image *fixed, struct image_box part, const rm_image *moving,
                           struct offset from)
{
    for (int moves = 0; moves < LONGEST_CLIMB; moves++) {
        struct image_box around = {from.dx - 1, from.dy - 1, from.dx + 2, from.dy + 2};
        struct offset next = search_all(fixed, part, moving, around);
        bool is_peak = next.dx == from.dx && next.dy == from.dy;
        from = next;
        if (is_peak)
            break;
    }
    return from;
}

/* Rows of a figure, as shares of its height. */
struct band {
    double from, to;
};

static const struct band WHOLE = {0, 1}, HIPS = {0.68, 0.92}, FEET = {0.85, 1};

static struct image_box band_box(const struct pyramid *pyramid, int level, struct band band)
{
    const rm_image *image = &pyramid->levels[level];
    double rows = ldexp(pyramid->levels[0].height, -level);
    return (struct image_box){0, (int)(band.from * rows), image->width, (int)ceil(band.to * rows)};
}

static double share_agreeing(const rm_image *fixed, struct image_box part, const rm_image *moving,
                             struct offset offset)
{
    float all = pyramid_agreement(fixed, part, fixed, 0, 0);
    return all > 0 ? pyramid_agreement(fixed, part, moving, offset.dx, offset.dy) / all : 0;
}

/* How far the true peak lies from the best whole offset, along one axis. Agreement falls off in a
 * straight line on either side of it. */
static double peak_fraction(const rm_image *fixed, struct image_box part, const rm_image *moving,
                            struct offset at, int along_x)
{
    int along_y = 1 - along_x;
    float before = pyramid_agreement(fixed, part, moving, at.dx - along_x, at.dy - along_y);
    float after = pyramid_agreement(fixed, part, moving, at.dx + along_x, at.dy + along_y);
    float fall = at.agreement - fminf(before, after);
    return fall > 0 ? fmax(-0.5, fmin(0.5, (after - before) / (2 * fall))) : 0;
}

static struct offset search_whole(const struct pyramid *fixed, const struct pyramid *moving,
                                  int finest)
{
    int level = pyramid_level_for(fixed, SEARCH_SIDE);
    const rm_image *a = &fixed->levels[level], *b = &moving->levels[level];
    struct image_box half_overlaps = {-a->width / 2, -a->height / 2, b->width - a->width / 2 + 1,
                                      b->height - a->height / 2 + 1};
    struct offset offset = search_all(a, band_box(fixed, level, WHOLE), b, half_overlaps);
    while (level-- > finest) {
        offset = (struct offset){offset.dx * 2, offset.dy * 2};
        offset = climb(&fixed->levels[level], band_box(fixed, level, WHOLE), &moving->levels[level],
                       offset);
    }
    return offset;
}

/* Where the point 0 of the fixed canvas is on the moving one, given an offset at a level. */
static double canvas_place(double fixed_edge, double moving_edge, double offset,
                           const struct pyramid *fixed, const struct pyramid *moving, int level)
{
    return moving_edge + (ldexp(offset, level) - fixed_edge / fixed->step) * moving->step;
}

/* A head may lean far from where the body stands, so the hips are also found on their own. */
static void add_hips(rm_call *call, rm_value match, const struct pyramid *fixed,
                     const struct pyramid *moving, int level, struct offset whole)
{
    const rm_image *a = &fixed->levels[level], *b = &moving->levels[level];
    struct image_box hips = band_box(fixed, level, HIPS);
    int sideways = 1 + a->height / 6, upright = 1 + a->height / 16;
    struct image_box range = {whole.dx - sideways, whole.dy - upright, whole.dx + sideways + 1,
                              whole.dy + upright + 1};
    struct offset offset = search_all(a, hips, b, range);
    double dx = offset.dx + peak_fraction(a, hips, b, offset, 1);
    rm_set(call, match, "hips_x",
           rm_number(canvas_place(fixed->left, moving->left, dx, fixed, moving, level)));
    rm_set(call, match, "hips", rm_number(share_agreeing(a, hips, b, offset)));
}

static rm_value match_of(rm_call *call, const struct pyramid *fixed, const struct pyramid *moving,
                         bool precise)
{
    int rough = pyramid_level_for(fixed, ROUGH_SIDE), level = precise ? 0 : rough;
    const rm_image *a = &fixed->levels[level], *b = &moving->levels[level];
    struct image_box whole = band_box(fixed, level, WHOLE);
    struct offset offset = search_whole(fixed, moving, level);
    double dx = offset.dx + peak_fraction(a, whole, b, offset, 1);
    double dy = offset.dy + peak_fraction(a, whole, b, offset, 0);

    rm_value match = rm_new_table(call);
    rm_set(call, match, "x",
           rm_number(canvas_place(fixed->left, moving->left, dx, fixed, moving, level)));
    rm_set(call, match, "y",
           rm_number(canvas_place(fixed->top, moving->top, dy, fixed, moving, level)));
    rm_set(call, match, "whole", rm_number(share_agreeing(a, whole, b, offset)));
    rm_set(call, match, "feet",
           rm_number(share_agreeing(a, band_box(fixed, level, FEET), b, offset)));
    int coarse = pyramid_level_for(fixed, ROUGH_SIDE / 2);
    offset.dx = (int)lround(ldexp(dx, level - coarse));
    offset.dy = (int)lround(ldexp(dy, level - coarse));
    add_hips(call, match, fixed, moving, coarse, offset);
    return match;
}

rm_value figure_register(rm_call *call, const rm_value *arguments)
{
    struct comparison comparison = comparison_of(call, arguments);
    rm_value matches = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++) {
        struct pyramid moving = comparison_other(call, &comparison, rm_item(arguments[1], i));
        rm_push(
            call, matches,
            match_of(call, &comparison.fixed, &moving, rm_get(arguments[2], "precise").boolean));
    }
    return matches;
}
