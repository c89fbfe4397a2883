#include "common/numbers.h"
#include "common/packs.h"
#include "steps.h"

#define LIST_OF(call, array) numbers_list_of_floats(call, array, sizeof(array) / sizeof *(array))

static rm_value list_bones(rm_call *call, const rig_pack *pack, const rig_matrix *bones)
{
    rm_value list = rm_new_table(call);
    for (int i = 0; i < rig_count(pack, RIG_BONES); i++) {
        const rig_matrix *bone = &bones[i];
        if (!rig_is_on(bone))
            continue;
        const float matrix[] = {bone->a, bone->b, bone->c, bone->d, bone->x, bone->y};
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "name", rm_string(rig_name(pack, RIG_BONES, i)));
        rm_set(call, entry, "matrix", LIST_OF(call, matrix));
        rm_push(call, list, entry);
    }
    return list;
}

static rm_value untrimmed_corners(rm_call *call, const rig_pack *pack, const rig_quad *quad)
{
    rig_image_info image = rig_image(pack, quad->image);
    float corners[8];
    for (size_t corner = 0; corner < 4; corner++) {
        float u = corner == 1 || corner == 2 ? (float)image.full_width : 0;
        float v = corner >= 2 ? (float)image.full_height : 0;
        corners[2 * corner] = quad->matrix.a * u + quad->matrix.b * v + quad->matrix.x;
        corners[2 * corner + 1] = quad->matrix.c * u + quad->matrix.d * v + quad->matrix.y;
    }
    return LIST_OF(call, corners);
}

static rm_value describe_quad(rm_call *call, const rig_pack *pack, const rig_quad *quad)
{
    static const char *const blends[] = {"normal", "additive", "multiply", "screen"};
    rm_value entry = rm_new_table(call);
    rm_set(call, entry, "slot", rm_string(rig_name(pack, RIG_SLOTS, quad->slot)));
    rm_set(call, entry, "image", rm_string(rig_name(pack, RIG_IMAGES, quad->image)));
    rm_set(call, entry, "colour", LIST_OF(call, quad->colour));
    rm_set(call, entry, "corners", untrimmed_corners(call, pack, quad));
    rm_set(call, entry, "blend", rm_string(blends[quad->blend]));
    return entry;
}

rm_value pack_pose(rm_call *call, const rm_value *arguments)
{
    const rig_pack *pack = packs_open(call, arguments[0]);
    rig_pose_desc desc = packs_describe_pose(call, pack, arguments[1]);
    desc.seconds = (float)rm_get(arguments[1], "time").number;
    rig_matrix *bones = rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_quad *quads = rm_alloc(call, (size_t)rig_count(pack, RIG_SLOTS), sizeof *quads);
    rig_pose(pack, &desc, bones);
    int count = rig_draw(pack, &desc, bones, quads);

    rm_value pose = rm_new_table(call), draw = rm_new_table(call);
    for (int i = 0; i < count; i++)
        rm_push(call, draw, describe_quad(call, pack, &quads[i]));
    rm_set(call, pose, "bones", list_bones(call, pack, bones));
    rm_set(call, pose, "draw", draw);
    return pose;
}
