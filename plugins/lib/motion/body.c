#include "lib/motion/body.h"

struct body body_unoriented(rm_call *call, rm_value value)
{
    struct body body = {skeleton_from_value(call, rm_get(value, "bones"))};
    body.hips = skeleton_index(call, &body.skeleton, rm_get(value, "hips"), "the hips");
    for (enum side side = LEFT; side < SIDES; side++) {
        rm_value leg = rm_get(value, side == LEFT ? "left" : "right");
        body.thighs[side] = skeleton_index(call, &body.skeleton, rm_get(leg, "thigh"), "a thigh");
        body.ankles[side] = skeleton_index(call, &body.skeleton, rm_get(leg, "ankle"), "an ankle");
        body.toes[side] = skeleton_index(call, &body.skeleton, rm_get(leg, "toe"), "a toe");
    }
    return body;
}

struct body body_from_value(rm_call *call, rm_value value)
{
    struct body body = body_unoriented(call, value);
    body.up = vector_unit(vector_from_value(call, rm_get(value, "up"), "up"));
    body.facing = vector_unit(vector_from_value(call, rm_get(value, "facing"), "facing"));
    return body;
}

struct poser body_poser(rm_call *call, const struct body *body, const struct clip *clip)
{
    const int bones[] = {body->hips,         body->thighs[LEFT],  body->thighs[RIGHT],
                         body->ankles[LEFT], body->ankles[RIGHT], body->toes[LEFT],
                         body->toes[RIGHT]};
    return poser_new(call, &body->skeleton, clip, bones, sizeof bones / sizeof *bones);
}

static struct vector place_of(const struct body *body, const struct poser *poser, int bone)
{
    struct vector point = poser->frames[bone].origin, right = vector_cross(body->facing, body->up);
    return (struct vector){vector_dot(point, right), vector_dot(point, body->up),
                           vector_dot(point, body->facing)};
}

struct legs body_legs(const struct body *body, const struct poser *poser, double time)
{
    poser_play(poser, time);
    struct legs legs;
    for (enum side side = LEFT; side < SIDES; side++) {
        legs.thighs[side] = place_of(body, poser, body->thighs[side]);
        legs.ankles[side] = place_of(body, poser, body->ankles[side]);
        legs.toes[side] = place_of(body, poser, body->toes[side]);
    }
    /* Between the thighs, since the bone that joins them may stand still at the origin. */
    legs.hips = vector_scale(vector_add(legs.thighs[LEFT], legs.thighs[RIGHT]), 0.5);
    return legs;
}

struct vector legs_facing(const struct legs *legs)
{
    struct vector right = vector_subtract(legs->thighs[RIGHT], legs->thighs[LEFT]);
    struct vector ahead = vector_unit((struct vector){-right.z, 0, right.x});
    return vector_length(ahead) > 0 ? ahead : (struct vector){0, 0, 1};
}

double body_glance_time(struct span span, int glance)
{
    return span.first + (span.last - span.first) * (glance + 0.5) / GLANCES;
}

double body_leg_length(const struct body *body, const struct poser *poser, struct span span)
{
    double length = 0;
    for (int glance = 0; glance < GLANCES; glance++) {
        struct legs legs = body_legs(body, poser, body_glance_time(span, glance));
        for (enum side side = LEFT; side < SIDES; side++)
            length = fmax(length, vector_distance(legs.thighs[side], legs.ankles[side]));
    }
    return length;
}

struct vector body_turned(const struct body *body, double degrees)
{
    double radians = degrees / DEGREES_PER_RADIAN;
    return vector_add(vector_scale(body->facing, cos(radians)),
                      vector_scale(vector_cross(body->facing, body->up), sin(radians)));
}
