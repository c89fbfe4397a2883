/* How large a disc closes each joint: one that spans the cut between the two parts. */
#include "joints.h"

#include <math.h>

/* A cut that runs on along a limb's side is no part of its joint. So the radius is at most this
 * many half-widths of the limb, which leaves room for a pivot that is off its middle. */
#define WIDEST_JOINT 1.5

/* Along lines, a part that is no limb, such as a head, is joined by this much of its width. */
#define NECK 0.6

static bool touches(const struct cut *cut, int x, int y, int other)
{
    for (int i = 0; i < NEIGHBOURS; i++)
        if (cut_owner(cut, x + AROUND[i].x, y + AROUND[i].y) == other)
            return true;
    return false;
}

static double reach_of_cut(const struct cut *cut, int index)
{
    const struct part *part = &cut->parts[index];
    double reach = 0;
    for (int y = part->owned.top; y < part->owned.bottom; y++)
        for (int x = part->owned.left; x < part->owned.right; x++)
            if (cut_owner(cut, x, y) == index && touches(cut, x, y, part->parent))
                reach = fmax(reach, distance_to_pixel(part->pivot, x, y));
    return reach;
}

static bool is_in_limb(const struct cut *cut, int x, int y, int index)
{
    int owner = cut_owner(cut, x, y);
    return owner == index || (owner != NOBODY && cut->parts[owner].parent == index);
}

/* The radius of the largest circle inside a part. It may run on into the next part of the limb,
 * since a short one is wider than it is long. */
static double half_width(const struct cut *cut, int index)
{
    struct image_box area = area_grown(cut->parts[index].owned, 1);
    const rm_image grid = {area.right - area.left, area.bottom - area.top, NULL};
    size_t count = image_index(&grid, 0, grid.height);
    float *depths = rm_alloc(cut->call, count, sizeof *depths);
    for (int y = 1; y < grid.height - 1; y++)
        for (int x = 1; x < grid.width - 1; x++)
            if (is_in_limb(cut, area.left + x, area.top + y, index))
                depths[image_index(&grid, x, y)] = INFINITY;
    distance_transform(depths, grid.width, grid.height);

    float deepest = 0;
    for (size_t i = 0; i < count; i++)
        deepest = fmaxf(deepest, depths[i]);
    return deepest;
}

void measure_joints(struct cut *cut)
{
    for (int i = 0; i < cut->part_count; i++) {
        struct part *part = &cut->parts[i];
        if (part->overlap >= 0)
            continue;
        double reach = part->parent == NOBODY ? 0 : reach_of_cut(cut, i);
        if (reach > 0 && cut->follows_lines)
            part->overlap = ceil(fmin(reach, part_half_width(part, (float)half_width(cut, i))) *
                                 (part->radius > 0 ? 1 : NECK));
        else
            part->overlap = reach > 0 ? ceil(fmin(reach, WIDEST_JOINT * half_width(cut, i))) : 0;
    }
}
