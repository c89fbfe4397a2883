#include "plant.h"

#include "band.h"

/* What each fault costs for a second, when it is 1 leg, 1 leg a second or 1 radian. */
#define SLIDE_COST 80.0
#define HEIGHT_COST 600.0
#define SWAY_COST 1.0
#define SWIVEL_COST 3.0
#define LEG_TURN_COST 1.0
#define FOOT_TURN_COST 0.25

/* In seconds: how long a change should take. */
#define SWAY_SECONDS 0.12
#define STEADY_SECONDS 0.08
#define TURN_SECONDS 0.05

/* In degrees: a leg's bone that is turned further costs more, up to so many times. */
#define EASY_TURN 7.5
#define STIFFEST 400.0

/* In haste: a spot is held up to the first, and is free from the second on. */
#define PLANTED 0.55
#define SWINGING 0.9
#define A_STEP_AWAY 0.35

/* In legs: a spot keeps the source's height up to the first, and is free from the second on. */
#define DOWN 0.03
#define LIFTED 0.2
#define HIGH_UP 0.35

/* In legs or radians: a round that changes nothing by more is the last. */
#define SETTLED 0.005

enum {
    AXES = 3,
    /* A frame's unknowns are the sway, the swivel, and then a spin for each link. */
    SWIVEL = AXES,
    SPINS = 2 * AXES,
    UNKNOWNS = SPINS + AXES * SIDES * LINKS,
    ROUNDS = 14
};

struct problem {
    const struct planting *planting;
    int frames;        /* that are free: a loop's last is its first */
    double seconds;    /* of a frame */
    double *answer;    /* so far; the band finds how to change it */
    double *stiffness; /* for each three unknowns, what their cost is multiplied by */
    struct band band;
};

static double part_of(struct vector way, int axis)
{
    const double parts[] = {way.x, way.y, way.z};
    return parts[axis];
}

/* A loop's frames are dealt from both ends in turn, so that the last lies beside the first. */
static int first_unknown(const struct problem *problem, int frame)
{
    if (!problem->planting->loops)
        return frame * UNKNOWNS;
    while (frame >= problem->frames)
        frame -= problem->frames;
    int from_end = problem->frames - 1 - frame;
    return UNKNOWNS * (frame <= from_end ? 2 * frame : 2 * from_end + 1);
}

static int spin_unknown(const struct problem *problem, int frame, enum side side, enum link link)
{
    return first_unknown(problem, frame) + SPINS + AXES * ((int)side * LINKS + (int)link);
}

static struct vector answer_at(const struct problem *problem, int unknown)
{
    const double *parts = problem->answer + unknown;
    return (struct vector){parts[0], parts[1], parts[2]};
}

struct vector stride_spot(const struct stride *stride, enum side side, enum spot spot)
{
    struct vector place = vector_add(vector_add(stride->seat, stride->sway),
                                     turn_apply(stride->swivel, stride->hips[side]));
    for (enum link link = THIGH; link <= (spot == TOE ? FOOT : SHIN); link++)
        place = vector_add(place, turn_apply(stride->turns[side][link], stride->links[side][link]));
    return place;
}

/* Adds to a row how a spin moves the end of a link along an axis. */
static void add_link(struct row *row, int spin, struct vector way, int axis, double sign)
{
    int next = (axis + 1) % AXES, last = (axis + 2) % AXES;
    row_add(row, spin + next, sign * part_of(way, last));
    row_add(row, spin + last, -sign * part_of(way, next));
}

/* The same for all that moves a spot, and takes off where that is now. */
static void add_spot(const struct problem *problem, struct row *row, int frame, enum side side,
                     enum spot spot, int axis, double sign)
{
    const struct stride *stride = &problem->planting->strides[frame];
    int first = first_unknown(problem, frame);
    row_add(row, first + axis, sign);
    row->wanted -= sign * part_of(stride_spot(stride, side, spot), axis);
    add_link(row, first + SWIVEL, turn_apply(stride->swivel, stride->hips[side]), axis, sign);
    for (enum link link = THIGH; link <= (spot == TOE ? FOOT : SHIN); link++) {
        struct vector way = turn_apply(stride->turns[side][link], stride->links[side][link]);
        add_link(row, spin_unknown(problem, frame, side, link), way, axis, sign);
    }
}

/* From 1 down to 0. The costs that it fades are great, so it is steep. */
static double fade(double value, double full, double none)
{
    double share = fmin(fmax((none - value) / (none - full), 0), 1);
    return share * share * share * share;
}

/* A smaller foot that rolls as the source's does moves its free end less. A larger one must roll
 * less, or its free end would seem to slide. */
static double rolled_from(const struct planting *planting, double pivot, double own)
{
    return pivot + fmin(planting->foot_ratio, 1) * (own - pivot);
}

static void hold_height(const struct problem *problem, int frame, enum side side, enum spot spot)
{
    const struct planting *planting = problem->planting;
    const struct vector *spots = planting->source->prints[frame].spots[side];
    double height = rolled_from(planting, fmin(spots[ANKLE].y, spots[TOE].y), spots[spot].y);
    /* A longer foot that hangs down reaches the floor before the source's does. */
    double own = spots[ANKLE].y + planting->foot_ratio * (spots[spot].y - spots[ANKLE].y);
    double weight = fade(fmin(spots[spot].y, own), DOWN, LIFTED);
    struct row row = {.wanted = height + (spot == TOE ? planting->toe_heights[side] : 0)};
    add_spot(problem, &row, frame, side, spot, 1, 1);
    band_add(&problem->band, &row, HEIGHT_COST * weight * problem->seconds);
}

/* A foot lands and leaves between two frames, so it is partly held a step sooner and longer. One
 * that is high above the floor is more likely to be turning back than to stand on something. */
static double hold_of(const struct problem *problem, int frame, enum side side, enum spot spot)
{
    const struct trail *source = problem->planting->source;
    int steps = source->grid.count - 1;
    double haste = INFINITY;
    for (int near = frame - 1; near <= frame + 1; near++) {
        if (problem->planting->loops || (near >= 0 && near < steps))
            haste = fmin(haste, trail_haste(source, (near + steps) % steps, side, spot) +
                                    (near == frame ? 0 : A_STEP_AWAY));
    }
    double height = source->prints[frame].spots[side][spot].y;
    return fade(haste * fmax(1, height / HIGH_UP), PLANTED, SWINGING);
}

static void hold_place(const struct problem *problem, int frame, enum side side, enum spot spot)
{
    const struct trail *source = problem->planting->source;
    double haste = trail_haste(source, frame, side, spot),
           weight = hold_of(problem, frame, side, spot);
    if (weight == 0)
        return;
    enum spot other = spot == TOE ? ANKLE : TOE;
    struct vector own = trail_step(source, frame, side, spot);
    struct vector pivot = trail_haste(source, frame, side, other) < haste
                              ? trail_step(source, frame, side, other)
                              : own;
    for (int axis = 0; axis < AXES; axis += 2) {
        double step = rolled_from(problem->planting, part_of(pivot, axis), part_of(own, axis));
        struct row row = {.wanted = step + part_of(source->belt, axis)};
        add_spot(problem, &row, frame + 1, side, spot, axis, 1);
        add_spot(problem, &row, frame, side, spot, axis, -1);
        band_add(&problem->band, &row, SLIDE_COST * weight / problem->seconds);
    }
}

/* Asks that three unknowns be small, and change slowly. */
static void restrain(const struct problem *problem, int frame, int offset, double cost, double pace)
{
    int own = first_unknown(problem, frame) + offset;
    double stiff_cost = cost * problem->stiffness[own / AXES];
    bool has_next = frame + 1 < problem->planting->source->grid.count;
    for (int axis = 0; axis < AXES; axis++) {
        struct row row = {.wanted = -problem->answer[own + axis]};
        row_add(&row, own + axis, 1);
        band_add(&problem->band, &row, stiff_cost * problem->seconds);
        if (has_next) {
            int next = first_unknown(problem, frame + 1) + offset + axis;
            row_add(&row, next, -1);
            row.wanted += problem->answer[next];
            band_add(&problem->band, &row, cost * pace * pace / problem->seconds);
        }
    }
}

/* Asks that the sway have no kink at the next frame, since the whole body would jerk. */
static void steady(const struct problem *problem, int frame)
{
    static const double bend[] = {1, -2, 1};
    if (!problem->planting->loops && frame + 2 >= problem->frames)
        return;
    for (int axis = 0; axis < AXES; axis++) {
        struct row row = {0};
        for (int step = 0; step < 3; step++) {
            int unknown = first_unknown(problem, frame + step) + axis;
            row_add(&row, unknown, bend[step]);
            row.wanted -= bend[step] * problem->answer[unknown];
        }
        band_add(&problem->band, &row,
                 SWAY_COST * pow(STEADY_SECONDS, 4) / pow(problem->seconds, 3));
    }
}

static void add_frame(const struct problem *problem, int frame)
{
    restrain(problem, frame, 0, SWAY_COST, SWAY_SECONDS);
    steady(problem, frame);
    restrain(problem, frame, SWIVEL, SWIVEL_COST, SWAY_SECONDS);
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum link link = THIGH; link < LINKS; link++)
            restrain(problem, frame, spin_unknown(problem, 0, side, link),
                     link == FOOT ? FOOT_TURN_COST : LEG_TURN_COST, TURN_SECONDS);
        for (enum spot spot = ANKLE; spot < SPOTS; spot++) {
            hold_height(problem, frame, side, spot);
            if (frame + 1 < problem->planting->source->grid.count)
                hold_place(problem, frame, side, spot);
        }
    }
}

static void take_answer(const struct problem *problem)
{
    for (int frame = 0; frame < problem->planting->source->grid.count; frame++) {
        struct stride *stride = &problem->planting->strides[frame];
        stride->sway = answer_at(problem, first_unknown(problem, frame));
        stride->swivel = turn_of_vector(answer_at(problem, first_unknown(problem, frame) + SWIVEL));
        for (enum side side = LEFT; side < SIDES; side++) {
            for (enum link link = THIGH; link < LINKS; link++) {
                int unknown = spin_unknown(problem, frame, side, link);
                struct vector spin = answer_at(problem, unknown);
                double excess = vector_length(spin) * DEGREES_PER_RADIAN / EASY_TURN;
                stride->turns[side][link] = turn_of_vector(spin);
                if (link != FOOT && excess > 1)
                    problem->stiffness[unknown / AXES] =
                        fmin(problem->stiffness[unknown / AXES] * excess * excess, STIFFEST);
            }
        }
    }
}

void plant_feet(rm_call *call, const struct planting *planting)
{
    const struct grid *grid = &planting->source->grid;
    int frames = grid->count - planting->loops, count = frames * UNKNOWNS;
    struct problem problem = {planting,
                              frames,
                              grid->count > 1 ? grid->step : 1,
                              rm_alloc(call, (size_t)count, sizeof(double)),
                              rm_alloc(call, (size_t)count / AXES, sizeof(double)),
                              band_new(call, count, (planting->loops ? 5 : 3) * UNKNOWNS)};
    for (int i = 0; i < count / AXES; i++)
        problem.stiffness[i] = 1;
    take_answer(&problem);
    double change = INFINITY;
    for (int round = 0; round < ROUNDS && change > SETTLED; round++) {
        band_clear(&problem.band);
        for (int frame = 0; frame < frames; frame++)
            add_frame(&problem, frame);
        band_solve(&problem.band);
        change = 0;
        for (int i = 0; i < count; i++) {
            problem.answer[i] += problem.band.values[i];
            change = fmax(change, fabs(problem.band.values[i]));
        }
        take_answer(&problem);
    }
}
