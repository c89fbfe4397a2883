#include "trail.h"

/* In legs: a spot this near to its lowest is on the ground, and one this high is clear of it. */
#define ON_GROUND 0.03
#define CLEAR 0.2
/* In legs a second: a body that stands still is taken to go this fast. */
#define STROLL 0.6
/* In the ground's steps: a step is the ground's within the first, and none within the second. */
#define AGREES 0.3
#define STANDS 0.03

struct trail trail_new(rm_call *call, struct grid grid)
{
    return (struct trail){grid, rm_alloc(call, (size_t)grid.count, sizeof(struct print))};
}

static void find_range(struct trail *trail, enum side side, enum spot spot)
{
    double lowest = INFINITY, highest = -INFINITY;
    for (int frame = 0; frame < trail->grid.count; frame++) {
        lowest = fmin(lowest, trail->prints[frame].spots[side][spot].y);
        highest = fmax(highest, trail->prints[frame].spots[side][spot].y);
    }
    trail->lowest[side][spot] = lowest;
    trail->highest[side][spot] = highest;
}

static double lift_of(const struct trail *trail, int frame, enum side side, enum spot spot)
{
    double height = fmax(trail->prints[frame].spots[side][spot].y,
                         trail->prints[frame + 1].spots[side][spot].y);
    return height - trail->lowest[side][spot];
}

static int steps_like(const struct trail *trail, struct vector step, double tolerance)
{
    int count = 0;
    for (int frame = 0; frame + 1 < trail->grid.count; frame++) {
        for (enum side side = LEFT; side < SIDES; side++) {
            for (enum spot spot = ANKLE; spot < SPOTS; spot++)
                count += vector_distance(level_part(trail_step(trail, frame, side, spot)), step) <
                         tolerance;
        }
    }
    return count;
}

/* The ground goes as most of the lowest steps do. But the feet of a figure that falls are lowest as
 * they slip, so it stands still if more steps agree with that. */
void trail_close(rm_call *call, struct trail *trail)
{
    size_t room = (size_t)trail->grid.count * SIDES * SPOTS, count = 0;
    double *across = rm_alloc(call, room, sizeof *across),
           *along = rm_alloc(call, room, sizeof *along);
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum spot spot = ANKLE; spot < SPOTS; spot++) {
            find_range(trail, side, spot);
            for (int frame = 0; frame + 1 < trail->grid.count; frame++) {
                struct vector step = trail_step(trail, frame, side, spot);
                across[count] = step.x;
                along[count] = step.z;
                count += lift_of(trail, frame, side, spot) < ON_GROUND;
            }
        }
    }
    if (count == 0)
        return;
    struct vector belt = {median_of(across, count), 0, median_of(along, count)};
    int moving = steps_like(trail, belt, AGREES * vector_length(belt));
    if (moving > steps_like(trail, (struct vector){0}, STANDS * vector_length(belt)))
        trail->belt = belt;
}

struct vector trail_step(const struct trail *trail, int frame, enum side side, enum spot spot)
{
    struct vector step = vector_subtract(trail->prints[frame + 1].spots[side][spot],
                                         trail->prints[frame].spots[side][spot]);
    return vector_subtract(step, trail->belt);
}

double trail_haste(const struct trail *trail, int frame, enum side side, enum spot spot)
{
    struct vector body = vector_subtract(trail->prints[frame + 1].seat, trail->prints[frame].seat);
    double pace = vector_length(level_part(vector_subtract(body, trail->belt)));
    /* A heel that rises is still planted, but a foot in the air is not, whichever way it goes. */
    struct vector step = trail_step(trail, frame, side, spot);
    step.y *= fmin(lift_of(trail, frame, side, spot) / CLEAR, 1);
    return vector_length(step) / fmax(pace, STROLL * trail->grid.step);
}
