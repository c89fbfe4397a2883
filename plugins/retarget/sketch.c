/* Stick figures of a clip, small enough for a page to hold those of many. */
#include "figure.h"
#include "steps.h"

#define POSES_A_SECOND 24
#define UNITS_A_LEG 100

enum {
    MOST_POSES = 48
};

rm_value retarget_sketch(rm_call *call, const rm_value *arguments)
{
    const struct figure *figure = figure_from_value(call, arguments[0]);
    struct pose pose = {figure, figure_poser(call, figure, (rm_value){RM_NIL})};
    double scale = UNITS_A_LEG / fmax(pose_leg_length(&pose), 1 / MOTION_NUMBER_LIMIT);
    pose.poser = figure_poser(call, figure, arguments[1]);
    struct span span = clip_span(&pose.poser.clip);
    int steps = (int)fmin(ceil((span.last - span.first) * POSES_A_SECOND + SAME_TIME), MOST_POSES);
    rm_value poses = rm_new_table(call);
    for (int step = 0; step <= steps; step++) {
        poser_play(&pose.poser, span.first + (span.last - span.first) * step / steps);
        rm_value numbers = rm_new_table(call);
        for (size_t i = 0; i < rm_count(arguments[2]); i++) {
            int bone = skeleton_index(call, &figure->skeleton, rm_item(arguments[2], i), "a joint");
            struct vector point = vector_scale(pose_point(&pose, bone), scale);
            rm_push(call, numbers, rm_number(round(point.x)));
            rm_push(call, numbers, rm_number(round(point.y)));
            rm_push(call, numbers, rm_number(round(point.z)));
        }
        rm_push(call, poses, numbers);
    }
    return poses;
}
