#include "search.h"

#include <math.h>

enum {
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

struct offset search_climb(const rm_image *fixed, struct image_box part, const rm_image *moving,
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

/* Agreement falls off in a straight line on either side of its peak. */
double search_fraction(const rm_image *fixed, struct image_box part, const rm_image *moving,
                       struct offset at, bool along_x)
{
    int dx = along_x, dy = !along_x;
    float before = pyramid_agreement(fixed, part, moving, at.dx - dx, at.dy - dy);
    float after = pyramid_agreement(fixed, part, moving, at.dx + dx, at.dy + dy);
    float fall = at.agreement - fminf(before, after);
    return fall > 0 ? fmax(-0.5, fmin(0.5, (after - before) / (2 * fall))) : 0;
}
