/* Finds which way a skeleton stands and faces. */
#include "gait.h"
#include "lib/motion/body.h"
#include "steps.h"

/* A pose that is this close to an axis means that axis: the cosine of 35 degrees. */
#define NEAR_AXIS 0.82

/* Sums of directions over poses. */
struct bearing {
    struct vector up, left;
};

static void add_pose(const struct body *body, const struct poser *poser, struct bearing *bearing)
{
    const struct frame *frames = poser->frames;
    struct vector left = frames[body->thighs[LEFT]].origin;
    struct vector right = frames[body->thighs[RIGHT]].origin;
    struct vector feet =
        vector_add(frames[body->ankles[LEFT]].origin, frames[body->ankles[RIGHT]].origin);
    bearing->up =
        vector_add(bearing->up, vector_unit(vector_subtract(vector_add(left, right), feet)));
    /* Under a negative scale, the leg that is named left is on the right. */
    const struct frame *hips = &frames[body->hips];
    bool is_mirrored = vector_dot(vector_cross(hips->x, hips->y), hips->z) < 0;
    struct vector across = vector_unit(vector_subtract(left, right));
    bearing->left = vector_add(bearing->left, vector_scale(across, is_mirrored ? -1 : 1));
}

static struct vector nearest_axis(struct vector way)
{
    if (fabs(way.y) >= fabs(way.x) && fabs(way.y) >= fabs(way.z))
        return (struct vector){0, way.y < 0 ? -1 : 1, 0};
    if (fabs(way.z) >= fabs(way.x))
        return (struct vector){0, 0, way.z < 0 ? -1 : 1};
    return (struct vector){way.x < 0 ? -1 : 1, 0, 0};
}

static struct frame armature_of(const struct body *body, const struct poser *poser)
{
    struct frame frame = FRAME_IDENTITY;
    for (int bone = body->hips; body->skeleton.bones[bone].parent >= 0;) {
        bone = body->skeleton.bones[bone].parent;
        frame = poser->frames[bone];
    }
    return frame;
}

/* A rest pose may stand with its hips askew, but it was built along an axis of its armature. */
static struct vector square_to(const struct frame *armature, struct vector facing, struct vector up)
{
    const struct vector axes[] = {armature->x, armature->y, armature->z};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        double cosine = vector_dot(vector_unit(axes[i]), facing);
        if (fabs(cosine) > NEAR_AXIS)
            return vector_unit(vector_without(vector_scale(axes[i], cosine), up));
    }
    return facing;
}

/* The rest pose decides, unless the clips all stand another way, as some motion capture does. */
rm_value phase_orient(rm_call *call, const rm_value *arguments)
{
    struct body body = body_unoriented(call, arguments[0]);
    struct bearing rest = {0}, moving = {0};
    struct poser poser = body_poser(call, &body, &(struct clip){0});
    poser_play(&poser, 0);
    add_pose(&body, &poser, &rest);
    struct frame armature = armature_of(&body, &poser);
    for (size_t i = 0; i < rm_count(arguments[1]); i++) {
        struct clip clip = clip_from_blob(call, rm_item(arguments[1], i), body.skeleton.count);
        struct span span = clip_span(&clip);
        poser = body_poser(call, &body, &clip);
        for (int glance = 0; glance < GLANCES; glance++) {
            poser_play(&poser, body_glance_time(span, glance));
            add_pose(&body, &poser, &moving);
        }
    }
    struct vector up = nearest_axis(rest.up), moving_up = nearest_axis(moving.up);
    double poses = (double)rm_count(arguments[1]) * GLANCES;
    bool stands_otherwise =
        vector_dot(up, moving_up) < 1 && vector_dot(moving.up, moving_up) > NEAR_AXIS * poses;
    up = stands_otherwise ? moving_up : up;
    struct vector facing =
        vector_unit(vector_cross(stands_otherwise ? moving.left : rest.left, up));
    if (vector_length(facing) == 0) /* the thighs are at one point: glTF's habit is all there is */
        facing = up.z == 0 ? (struct vector){0, 0, 1} : (struct vector){0, -up.z, 0};
    facing = square_to(&armature, facing, up);

    rm_value result = rm_new_table(call);
    rm_set(call, result, "up", vector_to_value(call, up));
    rm_set(call, result, "facing", vector_to_value(call, facing));
    return result;
}
