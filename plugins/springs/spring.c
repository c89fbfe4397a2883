#include "spring.h"

#include <math.h>

#define TINY 1e-6
#define FULL_TURN (2 * M_PI)
#define WIDEST_SWING 3.0 /* radians: short of half a turn, where it would change sides */
#define MOST_STRETCH 0.9
#define WALL_RATE 75.0    /* radians a second: a limit is a stiff spring, so that nothing jolts */
#define LEAST_DAMPING 0.5 /* a second; with none, a loop would never come to repeat */

/* What acts on one freedom during a step. */
struct load {
    double lag;       /* how far the animation has left it behind */
    double stiffness; /* towards the animated pose */
    double push;      /* an acceleration */
    double firmness;  /* how fast `push` can change with the offset */
    double friction;  /* damping beyond that of the settings */
};

static struct point along(const rig_matrix *matrix, struct point way)
{
    return (struct point){matrix->a * way.x + matrix->b * way.y,
                          matrix->c * way.x + matrix->d * way.y};
}

static double area_of(const rig_matrix *matrix)
{
    return (double)matrix->a * matrix->d - (double)matrix->b * matrix->c;
}

/* A direction of the pose in a bone's own axes, or nothing if those are flat. */
static struct point inward(const rig_matrix *matrix, struct point way)
{
    double area = area_of(matrix);
    if (!(fabs(area) > TINY))
        return (struct point){0, 0};
    return (struct point){(matrix->d * way.x - matrix->b * way.y) / area,
                          (matrix->a * way.y - matrix->c * way.x) / area};
}

static struct point turned(struct point way, double angle)
{
    double cosine = cos(angle), sine = sin(angle);
    return (struct point){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
}

static struct point scaled(struct point way, double factor)
{
    return (struct point){way.x * factor, way.y * factor};
}

static double cross(struct point first, struct point second)
{
    return first.x * second.y - first.y * second.x;
}

static double dot(struct point first, struct point second)
{
    return first.x * second.x + first.y * second.y;
}

static double length_of(struct point way)
{
    return sqrt(dot(way, way));
}

static double angle_between(struct point from, struct point to)
{
    return atan2(cross(from, to), dot(from, to));
}

static double within(double number, double bound)
{
    return fmax(-bound, fmin(number, bound));
}

static void advance(struct motion *motion, enum freedom freedom, const struct load *load,
                    const double *settings, double seconds)
{
    double lag = load->lag * settings[INERTIA], offset = motion->offsets[freedom] + lag;
    double damping = fmax(settings[DAMPING], LEAST_DAMPING - settings[DRAG]) + load->friction;
    double impulse = seconds * (load->push - load->stiffness * offset) - damping * lag;
    double resistance = 1 + seconds * (damping + settings[DRAG]) +
                        seconds * seconds * (load->stiffness + load->firmness);
    /* The push was measured before the lag, and so must allow for it. */
    impulse -= seconds * load->firmness * lag;
    motion->speeds[freedom] = (motion->speeds[freedom] + impulse) / resistance;
    motion->offsets[freedom] = offset + seconds * motion->speeds[freedom];
}

/* How far the tip must turn to come up to the floor, on the side that it is on. */
static double turn_to_floor(const struct spring *spring, const rig_matrix *bone, double swing)
{
    struct point tip = turned(along(bone, spring->tip), swing), down = {0, 1};
    double room = fmax(spring->floor - bone->y, 0);
    if (tip.y <= room)
        return 0;
    double from_down = angle_between(down, tip);
    return copysign(acos(room / length_of(tip)), from_down) - from_down;
}

static void add_walls(const struct spring *spring, const rig_matrix *bone, double swing,
                      struct load *load)
{
    double side = area_of(bone) * area_of(&spring->rest) < 0 ? -1 : 1, own = side * swing;
    double back = turn_to_floor(spring, bone, swing);
    if (back == 0)
        back = side * (fmax(spring->low, fmin(own, spring->high)) - own);
    if (back != 0) {
        load->push += WALL_RATE * WALL_RATE * back;
        load->firmness += WALL_RATE * WALL_RATE;
        load->friction += WALL_RATE;
    }
}

/* The way that the bone pointed at rest, turned as set, and in a mirror if the pose is in one. */
static struct point hanging_way(const struct spring *spring, const struct moment *moment)
{
    double turn = moment->settings[HANG_TURN] * FULL_TURN / 360;
    struct point way = along(&spring->rest, spring->tip);
    way = turned(way, area_of(&spring->rest) < 0 ? -turn : turn);
    if (area_of(&moment->bone) * area_of(&spring->rest) < 0)
        way.x = -way.x;
    return scaled(way, 1 / fmax(length_of(way), TINY));
}

/* The step as the bone's joint feels it. */
struct ride {
    struct point shift, force;
    double stiffness, seconds;
};

static void swing_and_stretch(const struct spring *spring, const struct moment *from,
                              const struct moment *to, const struct ride *ride,
                              struct motion *motion)
{
    double swing = motion->offsets[SWING], hang = to->settings[HANG] * ride->stiffness;
    struct point was = turned(scaled(along(&from->bone, spring->tip), spring->lever), swing);
    struct point now = turned(scaled(along(&to->bone, spring->tip), spring->lever), swing);
    double length = length_of(now);
    if (length < TINY || length_of(was) < TINY)
        return;
    struct point way = scaled(now, 1 / length), force = scaled(ride->force, 1 / length);
    struct point left = {was.x - ride->shift.x, was.y - ride->shift.y};
    /* A bone that flips has not swung there. */
    double lag = area_of(&from->bone) * area_of(&to->bone) < 0 ? 0 : angle_between(now, left);
    struct load load = {.lag = lag, .stiffness = ride->stiffness - hang};
    load.push = cross(way, force) + hang * cross(way, hanging_way(spring, to));
    load.firmness = length_of(force) + hang;
    add_walls(spring, &to->bone, swing, &load);
    advance(motion, SWING, &load, to->settings, ride->seconds);
    motion->offsets[SWING] = within(motion->offsets[SWING], WIDEST_SWING);

    load = (struct load){-dot(ride->shift, way) / length, ride->stiffness, dot(way, force)};
    advance(motion, STRETCH, &load, to->settings, ride->seconds);
    motion->offsets[STRETCH] = within(motion->offsets[STRETCH], MOST_STRETCH);
}

void spring_step(const struct spring *spring, const struct moment *from, const struct moment *to,
                 double seconds, struct motion *motion)
{
    const double *settings = to->settings;
    double rate = FULL_TURN * settings[FREQUENCY], furthest = spring->top_speed * seconds;
    struct ride ride = {
        .shift = {within((double)to->bone.x - from->bone.x, furthest),
                  within((double)to->bone.y - from->bone.y, furthest)},
        .force = {settings[WIND] + settings[AIR] * settings[DRAG], settings[GRAVITY]},
        .stiffness = rate * rate,
        .seconds = seconds};
    advance(motion, SWAY_X, &(struct load){-ride.shift.x, ride.stiffness, ride.force.x}, settings,
            seconds);
    advance(motion, SWAY_Y, &(struct load){-ride.shift.y, ride.stiffness, ride.force.y}, settings,
            seconds);
    swing_and_stretch(spring, from, to, &ride, motion);
}

void spring_in_parent(const struct spring *spring, const struct moment *moment,
                      double offsets[FREEDOM_COUNT])
{
    const rig_matrix *parent = &moment->parent;
    struct point tip = along(&moment->bone, spring->tip);
    struct point swung = inward(parent, turned(tip, offsets[SWING]));
    struct point sway = inward(parent, (struct point){offsets[SWAY_X], offsets[SWAY_Y]});
    offsets[SWING] = angle_between(inward(parent, tip), swung) * 360 / FULL_TURN;
    offsets[SWAY_X] = sway.x;
    offsets[SWAY_Y] = sway.y;
}
