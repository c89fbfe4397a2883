/* Gives each unclaimed pixel to the bone that reaches it first.
 *
 * Fronts set out from every bone at once and travel inside the silhouette, so an arm cannot reach
 * across the gap to the torso. Each front is as fast as the figure is thick where it set out, so a
 * thin arm does not take a bite out of a wide body. It slows where the figure narrows, so the body
 * does not run on down the arm either. Transparency is slow, not closed: a loose speck or a
 * floating hat goes, whole, to the part that is nearest. */
#include "spread.h"

#include "lines.h"
#include "thickness.h"

#include <math.h>

#define FAINT_RESISTANCE 16.0
#define CLEAR_RESISTANCE 1e6

/* Past its first two bones, a limb may be this much wider: a fist, a boot, or what it holds. */
#define HAND_WIDTH 1.8F
#define ROOT 1.5 /* half-widths of a limb, around its pivot */
enum {
    ARM_POINTS = 4
};

static bool is_in_limb(const struct part *limb, struct offset pixel)
{
    const struct point *ends = limb->bones.points;
    for (size_t i = 0; i + 1 < limb->bones.count; i += 2)
        if (distance_to_segment(ends[i], ends[i + 1], pixel.x, pixel.y) < limb->radius)
            return true;
    return false;
}

/* Whether a point on a part's bones is likely to show another part: a limb that lies over it or
 * hangs from it, or the parent that it comes out from behind. */
static bool is_covered(const struct cut *cut, int index, struct offset pixel)
{
    const struct part *part = &cut->parts[index];
    if (!cut->follows_lines)
        return false;
    for (int i = 0; part->parent == NOBODY && i < cut->part_count; i++)
        if (i != index && is_in_limb(&cut->parts[i], pixel))
            return true;
    return part->parent > index &&
           distance_to_pixel(part->pivot, pixel.x, pixel.y) < ROOT * part->radius;
}

/* `bone` is the place of its first point. */
static void start_along(struct race *race, int index, size_t bone)
{
    const struct cut *cut = race->cut;
    const struct part *part = &cut->parts[index];
    const struct point *ends = &part->bones.points[bone];
    float width = bone < ARM_POINTS ? 1 : HAND_WIDTH;
    struct point way = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    int steps = (int)ceil(fmax(fabs(way.x), fabs(way.y))) + 1;
    for (int i = 0; i < steps; i++) {
        double along = (2.0 * i + 1) / (2.0 * steps);
        struct point point = {ends[0].x + way.x * along, ends[0].y + way.y * along};
        bool is_hub = bone == 0 && i == steps / 2; /* so that no part is left with nothing */
        struct offset pixel;
        if (!nearest_solid(cut->drawing, point, cut->snap, &pixel) ||
            (!is_hub && is_covered(cut, index, pixel)))
            continue;
        size_t place = image_index(cut->drawing, pixel.x, pixel.y);
        float depth = part->radius > 0 ? race->girths[place] : race->depths[place];
        float speed = part_half_width(part, depth / width) * width;
        race_offer(race, (struct arrival){0, speed, (int16_t)index, pixel.x, pixel.y});
    }
}

static void start_from_bones(struct race *race)
{
    for (int i = race->cut->part_count - 1; i >= 0; i--) {
        const struct part *part = &race->cut->parts[i];
        for (size_t j = 0; !part_has_shape(part) && j + 1 < part->bones.count; j += 2)
            start_along(race, i, j);
    }
}

static void start_from_claims(struct race *race)
{
    const struct cut *cut = race->cut;
    for (int y = 0; y < cut->height; y++)
        for (int x = 0; x < cut->width; x++)
            if (cut_owner(cut, x, y) != NOBODY)
                race_offer(race, (struct arrival){0, 1, (int16_t)cut_owner(cut, x, y), x, y});
}

static double resistance(int alpha)
{
    if (alpha >= SOLID)
        return 1;
    return alpha > 0 ? FAINT_RESISTANCE : CLEAR_RESISTANCE;
}

static void advance(struct race *race, struct arrival from)
{
    const rm_image *drawing = race->cut->drawing;
    double girth = race->girths[image_index(drawing, from.x, from.y)];
    double speed = from.speed <= girth ? from.speed : fmax(girth * girth / from.speed, 1);
    for (int i = 0; i < NEIGHBOURS; i++) {
        int x = from.x + AROUND[i].x;
        int y = from.y + AROUND[i].y;
        if (!image_holds(drawing, x, y) || race->times[image_index(drawing, x, y)] <= from.time)
            continue;
        int alpha = images_at(drawing, x, y)[ALPHA];
        double step = AROUND[i].x && AROUND[i].y ? M_SQRT2 : 1;
        double delay = step * resistance(alpha) / (alpha > 0 ? speed : 1);
        race_offer(race, (struct arrival){from.time + delay, from.speed, from.part, x, y});
    }
}

static bool is_waiting(const struct cut *cut, size_t index)
{
    return cut->owners[index] == NOBODY && cut->drawing->pixels[index * RM_PIXEL_BYTES + ALPHA] > 0;
}

static void run_race(struct cut *cut, size_t waiting)
{
    struct race race = {cut, bytes_new(cut->call),
                        rm_alloc(cut->call, image_pixel_count(cut->drawing), sizeof *race.times)};
    for (size_t i = 0; i < image_pixel_count(cut->drawing); i++)
        race.times[i] = INFINITY;
    race.depths = measure_depths(cut->call, cut->drawing);
    if (cut->follows_lines)
        cut->ink = ink_find(cut->call, cut->drawing, race.depths);
    race.girths = measure_girths(cut->call, cut->drawing, race.depths);

    start_from_bones(&race);
    bool all_stray = race.heap->size == 0;
    if (all_stray)
        start_from_claims(&race);

    while (waiting > 0 && race.heap->size > 0) {
        struct arrival arrival = race_take(&race);
        size_t index = image_index(cut->drawing, arrival.x, arrival.y);
        if (arrival.time > race.times[index])
            continue;
        if (is_waiting(cut, index)) {
            cut->owners[index] = arrival.part;
            cut->strays[index] = all_stray;
            waiting--;
        }
        advance(&race, arrival);
    }
    if (cut->follows_lines && !all_stray)
        follow_lines(&race);
}

static void take_stock(struct cut *cut)
{
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            if (cut_owner(cut, x, y) == NOBODY)
                continue;
            struct part *part = &cut->parts[cut_owner(cut, x, y)];
            area_include(&part->owned, x, y);
            part->owned_count++;
            if (cut->strays[image_index(cut->drawing, x, y)]) {
                area_include(&part->strays, x, y);
                part->stray_count++;
            }
        }
    }
}

void spread_owners(struct cut *cut)
{
    size_t waiting = 0;
    for (size_t i = 0; i < image_pixel_count(cut->drawing); i++)
        waiting += is_waiting(cut, i);
    if (waiting > 0)
        run_race(cut, waiting);
    take_stock(cut);
}
