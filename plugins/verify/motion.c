/* Follows every bone through a film. */
#include <math.h>

#include "lib/motion/space.h"
#include "scene.h"
#include "steps.h"

static rm_value new_path(rm_call *call)
{
    static const char *const names[] = {"x", "y", "angle", "area"};
    rm_value path = rm_new_table(call);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        rm_set(call, path, names[i], rm_new_table(call));
    return path;
}

static void extend_path(rm_call *call, rm_value path, rig_matrix bone)
{
    double angle = atan2((double)bone.c, (double)bone.a) * DEGREES_PER_RADIAN;
    rm_push(call, rm_get(path, "x"), rm_number(bone.x));
    rm_push(call, rm_get(path, "y"), rm_number(bone.y));
    rm_push(call, rm_get(path, "angle"), rm_number(angle));
    rm_push(call, rm_get(path, "area"), rm_number(matrix_determinant(bone)));
}

rm_value verify_motion(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    size_t bones = (size_t)rig_count(film.pack, RIG_BONES);
    rm_value paths = rm_new_table(call);
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        for (size_t bone = 0; bone < bones; bone++) {
            if (frame == 0)
                rm_push(call, paths,
                        rig_is_on(&film.bones[bone]) ? new_path(call) : rm_boolean(false));
            if (rm_item(paths, bone).type == RM_TABLE)
                extend_path(call, rm_item(paths, bone), film.bones[bone]);
        }
    }
    return paths;
}
