#include <math.h>
#include <pack.h>

#include "lib/base/numbers.h"
#include "lib/raster/packs.h"
#include "steps.h"

#define WORD(constant, word) #word,
#define LIST_OF(call, array) numbers_list_of_floats(call, array, sizeof(array) / sizeof *(array))

/* One pose, and the room to make it in. */
struct poser {
    const rig_pack *pack;
    rig_pose_desc desc;
    const rig_figure *figure; /* or NULL */
    rig_matrix *bones;
    rig_triangles list;
    rig_event *events;
};

static rm_value list_matrix(rm_call *call, const rig_matrix *matrix)
{
    const float numbers[] = {matrix->a, matrix->b, matrix->c, matrix->d, matrix->x, matrix->y};
    return LIST_OF(call, numbers);
}

static rm_value list_bones(rm_call *call, const rig_pack *pack, const rig_matrix *bones)
{
    rm_value list = rm_new_table(call);
    for (int i = 0; i < rig_count(pack, RIG_BONES); i++) {
        const rig_matrix *bone = &bones[i];
        if (!rig_is_on(bone))
            continue;
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "name", rm_string(rig_name(pack, RIG_BONES, i)));
        rm_set(call, entry, "matrix", list_matrix(call, bone));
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

static rm_value describe_shape(rm_call *call, const struct poser *poser, const rig_shape *shape)
{
    static const char *const blends[] = {RIG_WORDS_BLEND(WORD)};
    const rig_pack *pack = poser->pack;
    const rig_quad *quad = &shape->quad;
    rm_value entry = rm_new_table(call);
    rm_set(call, entry, "slot", rm_string(rig_name(pack, RIG_SLOTS, quad->slot)));
    rm_set(call, entry, "image", rm_string(rig_name(pack, RIG_IMAGES, quad->image)));
    rm_set(call, entry, "colour", LIST_OF(call, quad->colour));
    rm_set(call, entry, "blend", rm_string(blends[quad->blend]));
    if (shape->mesh < 0) {
        rm_set(call, entry, "corners", untrimmed_corners(call, pack, quad));
    } else {
        const float *first = poser->list.positions + 2 * (size_t)shape->first_vertex;
        rm_set(call, entry, "vertices",
               numbers_list_of_floats(call, first, 2 * (size_t)shape->vertex_count));
    }
    if (shape->dark[0] > 0 || shape->dark[1] > 0 || shape->dark[2] > 0)
        rm_set(call, entry, "dark", numbers_list_of_floats(call, shape->dark, 3));
    if (shape->is_clipped)
        rm_set(call, entry, "clipped", rm_boolean(true));
    return entry;
}

static rm_value list_shapes(rm_call *call, struct poser *poser, bool shadows)
{
    poser->list.shadows = shadows;
    packs_pose_triangles(call, poser->pack, &poser->desc, poser->figure, poser->bones,
                         &poser->list);
    rm_value list = rm_new_table(call);
    for (int i = 0; i < poser->list.used.shapes; i++)
        rm_push(call, list, describe_shape(call, poser, &poser->list.shapes[i]));
    return list;
}

static rm_value list_marks(rm_call *call, const struct poser *poser)
{
    rm_value list = rm_new_table(call);
    for (int i = 0; i < rig_count(poser->pack, RIG_MARKS); i++) {
        rig_mark mark;
        if (!rig_pose_mark(poser->pack, &poser->desc, poser->bones, i, &mark))
            continue;
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "name", rm_string(rig_name(poser->pack, RIG_MARKS, i)));
        rm_set(call, entry, "matrix", list_matrix(call, &mark.matrix));
        if (mark.is_box)
            rm_set(call, entry, "corners", LIST_OF(call, mark.corners));
        rm_push(call, list, entry);
    }
    return list;
}

static rm_value list_events(rm_call *call, const struct poser *poser, float since)
{
    const rig_pose_desc *desc = &poser->desc;
    float until = fminf(desc->seconds, rig_about_clip(poser->pack, desc->clip).duration);
    int count = rig_events(poser->pack, desc->clip, fmaxf(since, 0), until, poser->events,
                           RIG_COUNT(poser->pack, event));
    rm_value list = rm_new_table(call);
    for (const rig_event *event = poser->events; event < poser->events + count; event++) {
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "name", rm_string(event->name));
        rm_set(call, entry, "time", numbers_from_float(event->time));
        rm_set(call, entry, "number", numbers_from_float(event->number));
        rm_set(call, entry, "text", rm_string(event->text));
        rm_push(call, list, entry);
    }
    return list;
}

static struct poser start_poser(rm_call *call, rm_value source, rm_value options)
{
    const rig_pack *pack = packs_open(call, source);
    return (struct poser){pack,
                          packs_describe_pose(call, pack, options),
                          packs_describe_figure(call, pack, options),
                          rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), sizeof(rig_matrix)),
                          packs_new_triangles(call, pack),
                          rm_alloc(call, (size_t)RIG_COUNT(pack, event), sizeof(rig_event))};
}

/* Moves the poser on to `time`, and lists the events on the way. */
static rm_value pose_at(rm_call *call, struct poser *poser, rm_value time)
{
    const rig_pack *pack = poser->pack;
    float since = poser->desc.seconds;
    poser->desc.seconds = (float)rm_expect(call, time, RM_NUMBER, "a time").number;

    rm_value pose = rm_new_table(call);
    rm_set(call, pose, "shadows", list_shapes(call, poser, true));
    rm_set(call, pose, "draw", list_shapes(call, poser, false));
    rm_set(call, pose, "bones", list_bones(call, pack, poser->bones));
    rm_set(call, pose, "marks", list_marks(call, poser));
    rm_set(call, pose, "events", list_events(call, poser, since));
    return pose;
}

rm_value pack_pose(rm_call *call, const rm_value *arguments)
{
    struct poser poser = start_poser(call, arguments[0], arguments[1]);
    return pose_at(call, &poser, rm_get(arguments[1], "time"));
}

rm_value pack_poses(rm_call *call, const rm_value *arguments)
{
    struct poser poser = start_poser(call, arguments[0], arguments[2]);
    rm_value times = arguments[1], poses = rm_new_table(call);
    for (size_t i = 0; i < rm_count(times); i++)
        rm_push(call, poses, pose_at(call, &poser, rm_item(times, i)));
    return poses;
}

rm_value pack_marks(rm_call *call, const rm_value *arguments)
{
    struct poser poser = start_poser(call, arguments[0], arguments[2]);
    rm_value times = arguments[1], lists = rm_new_table(call);
    for (size_t i = 0; i < rm_count(times); i++) {
        poser.desc.seconds = (float)rm_expect(call, rm_item(times, i), RM_NUMBER, "a time").number;
        rig_pose(poser.pack, &poser.desc, poser.bones);
        rm_push(call, lists, list_marks(call, &poser));
    }
    return lists;
}
