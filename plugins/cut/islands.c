#include "islands.h"

#include <math.h>
#include <sys/param.h>

/* Times as far from its own bones as from the polygon's. A trunk that shows past an arm is nearer.
 */
#define ASTRAY 4.0

enum {
    LEAST_SCRAP = 4, /* pixels */
    MOST_SCRAPS = 8
};

void island_take(const struct cut *cut, bool *seen, struct offset start, struct island *island)
{
    int own = cut_owner(cut, start.x, start.y);
    *island = (struct island){island->pixels, 1, NOBODY};
    island->pixels[0] = start;
    seen[image_index(cut->drawing, start.x, start.y)] = true;
    for (size_t done = 0; done < island->count; done++) {
        for (int i = 0; i < NEIGHBOURS / 2; i++) {
            int x = island->pixels[done].x + AROUND[i].x, y = island->pixels[done].y + AROUND[i].y;
            if (image_alpha(cut->drawing, x, y) < SOLID)
                continue;
            if (cut_owner(cut, x, y) != own) {
                island->neighbour = MAX(island->neighbour, cut_owner(cut, x, y));
            } else if (!seen[image_index(cut->drawing, x, y)]) {
                seen[image_index(cut->drawing, x, y)] = true;
                island->pixels[island->count++] = (struct offset){x, y};
            }
        }
    }
}

static struct offset middle_of(const struct island *island)
{
    struct point sum = {0, 0};
    for (size_t i = 0; i < island->count; i++)
        sum = (struct point){sum.x + island->pixels[i].x, sum.y + island->pixels[i].y};
    return (struct offset){(int)(sum.x / (double)island->count),
                           (int)(sum.y / (double)island->count)};
}

static double distance_to_bones(const struct part *part, struct offset at)
{
    const struct point *ends = part->bones.points;
    double least = distance_to_pixel(part->pivot, at.x, at.y);
    for (size_t i = 0; i + 1 < part->bones.count; i += 2)
        least = fmin(least, distance_to_segment(ends[i], ends[i + 1], at.x, at.y));
    return least;
}

/* What the artist gave to a part by a shape is meant. */
static bool is_scrap(const struct cut *cut, int owner, const struct island *island)
{
    if (island->count < LEAST_SCRAP || island->neighbour == NOBODY)
        return false;
    const struct part *own = &cut->parts[owner], *other = &cut->parts[island->neighbour];
    struct offset middle = middle_of(island);
    return !part_has_shape(own) && other->polygon_count > 0 &&
           2 * island->count < own->owned_count &&
           distance_to_bones(own, middle) > ASTRAY * distance_to_bones(other, middle);
}

static rm_value describe_scrap(rm_call *call, int owner, const struct island *island)
{
    rm_value scrap = rm_new_table(call);
    struct offset middle = middle_of(island);
    rm_set(call, scrap, "part", rm_number(owner + 1));
    rm_set(call, scrap, "from", rm_number(island->neighbour + 1));
    rm_set(call, scrap, "pixels", rm_number((double)island->count));
    rm_set(call, scrap, "x", rm_number(middle.x));
    rm_set(call, scrap, "y", rm_number(middle.y));
    return scrap;
}

static bool has_polygon(const struct cut *cut)
{
    for (int i = 0; i < cut->part_count; i++)
        if (cut->parts[i].polygon_count > 0)
            return true;
    return false;
}

rm_value list_scraps(const struct cut *cut)
{
    rm_value list = rm_new_table(cut->call);
    if (!has_polygon(cut))
        return list;
    size_t count = image_pixel_count(cut->drawing);
    struct island island = {rm_alloc(cut->call, count, sizeof *island.pixels)};
    bool *seen = rm_alloc(cut->call, count, sizeof *seen);
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            int owner = cut_owner(cut, x, y);
            if (image_alpha(cut->drawing, x, y) < SOLID || owner == NOBODY ||
                seen[image_index(cut->drawing, x, y)])
                continue;
            island_take(cut, seen, (struct offset){x, y}, &island);
            if (rm_count(list) < MOST_SCRAPS && is_scrap(cut, owner, &island))
                rm_push(cut->call, list, describe_scrap(cut->call, owner, &island));
        }
    }
    return list;
}
