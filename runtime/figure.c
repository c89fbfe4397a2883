/* From a rig_figure to its parts: choose the view and the clips, put the feet where rig_walk left
 * them, pose, then bring the tool round to the aim and the other hand onto it. */
#include <math.h>

#include "draw.h"

#define WALKING 0.5F /* the weight from which the walk's clip shows in place of the idle */

/* A rig_pose_desc, with the room for what it points to. */
typedef struct plan {
    rig_pose_desc desc;
    rig_outfit outfit;
    rig_layer action;
    rig_override feet[4];
} plan;

static bool keys_bone(const rig_pack *pack, const rig_clip *clip, int32_t bone)
{
    if (!clip)
        return false;
    const rig_score *score = rig_score_of(pack, clip);
    const rig_line *line = rig_seek(score->bones, score->slots, bone);
    return line < score->slots && line->subject == bone;
}

/* The default skin stands for the first character. */
static rig_face_row find_face(const rig_pack *pack, ptrdiff_t skin)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, face); i++) {
        if (RIG_ROWS(pack, face)[i].down == skin || skin == 0)
            return RIG_ROWS(pack, face)[i];
    }
    return (rig_face_row){-1, -1, -1, -1};
}

/* With no view of its own, the left is the right in a mirror. The first of several skins says. */
static void choose_view(const rig_pack *pack, const rig_figure *figure, plan *pose)
{
    int32_t room;
    const int32_t *skins;
    pose->outfit.sign = RIG_IS_OUTFIT;
    pose->outfit.count = rig_worn_skins(pack, figure->skin, &room, &skins);
    for (int32_t i = pose->outfit.count - 1; i >= 0; i--) {
        rig_face_row face = find_face(pack, skins[i]);
        const int32_t views[] = {face.down, face.right, face.up,
                                 face.left < 0 ? face.right : face.left};
        int32_t view = views[(uint32_t)figure->facing % (sizeof views / sizeof *views)];
        pose->outfit.skins[i] = view < 0 ? skins[i] : view;
        pose->desc.mirror = figure->facing == RIG_FACING_LEFT && face.left < 0 ? -1 : 1;
    }
    pose->desc.skin = (const void *)&pose->outfit;
    if (pose->outfit.count == 1)
        pose->desc.skin = (const void *)&RIG_ROWS(pack, skin)[pose->outfit.skins[0]];
}

static void play_walk(const rig_pack *pack, const rig_figure *figure, const rig_clip *walk,
                      plan *pose)
{
    pose->action = (rig_layer){figure->clip, pose->desc.seconds, 1, RIG_LAYER_KEYED};
    pose->desc.layers = &pose->action;
    pose->desc.layer_count = figure->clip != NULL;
    pose->desc.clip = walk;
    pose->desc.seconds = figure->walk.phase * rig_score_of(pack, walk)->duration;
}

/* Feet hang from the origin, so their own x and y differ from the world's by scale and mirror. */
static void place_feet(const rig_pack *pack, const rig_figure *figure, const int32_t bones[2],
                       plan *pose)
{
    rig_override *next = pose->feet;
    for (int i = 0; i < 2; i++) {
        const rig_bone_row *rest = &RIG_ROWS(pack, bone)[bones[i]];
        const rig_foot *foot = &figure->walk.feet[i];
        float down = foot->y - foot->lift + (figure->ground[i] - figure->sink) / pose->desc.scale;
        *next++ =
            (rig_override){bones[i], RIG_BONE_X, rest->x + foot->x * (float)pose->desc.mirror};
        *next++ = (rig_override){bones[i], RIG_BONE_Y, rest->y + down};
    }
    pose->desc.overrides = pose->feet;
    pose->desc.override_count = (int32_t)(next - pose->feet);
}

static void choose_motion(const rig_pack *pack, const rig_figure *figure, plan *pose)
{
    const rig_pace_row *pace = RIG_COUNT(pack, pace) > 0 ? RIG_ROWS(pack, pace) : NULL;
    pose->desc.clip = pace && !figure->clip ? rig_clip_at(pack, pace->idle) : figure->clip;
    pose->desc.seconds = rig_clip_time(pack, pose->desc.clip, figure->seconds);
    if (!pace)
        return;
    const int32_t feet[] = {pace->first_foot, pace->second_foot};
    if (keys_bone(pack, figure->clip, feet[0]) || keys_bone(pack, figure->clip, feet[1]))
        return;
    if (figure->walk.weight >= WALKING && pace->walk >= 0)
        play_walk(pack, figure, rig_clip_at(pack, pace->walk), pose);
    place_feet(pack, figure, feet, pose);
}

/* Turns the way that the figure is drawn to face, +x or in a mirror -x, to its aim. Where that
 * would leave a tool upside down it also flips it. With no aim, only a level tool turns. */
static bool find_turn(const rig_figure *figure, int32_t mirror, rig_matrix *turn)
{
    float length = sqrtf(figure->aim_x * figure->aim_x + figure->aim_y * figure->aim_y);
    if (!isnormal(length)) {
        *turn = (rig_matrix){1, 0, 0, 1, 0, 0};
        return ((const rig_tool_row *)figure->tool)->level;
    }
    float x = figure->aim_x / length, y = figure->aim_y / length, facing = (float)mirror;
    float upright = x * facing < 0 ? -facing : facing;
    *turn = (rig_matrix){x * facing, -y * upright, y * facing, x * upright, 0, 0};
    return true;
}

/* The hand goes round its parent and stays upright, which keeps its pixels whole. The tool lies
 * along the aim, unless the clip swings it. */
static void aim_tool(const rig_pack *pack, const rig_figure *figure, const rig_pose_desc *desc,
                     int32_t tool, rig_matrix *bones)
{
    rig_matrix turn;
    if (!find_turn(figure, desc->mirror, &turn))
        return;
    int32_t hand = RIG_ROWS(pack, bone)[tool].parent;
    int32_t pivot = hand < 0 ? -1 : RIG_ROWS(pack, bone)[hand].parent;
    if (pivot >= 0) {
        float x = bones[hand].x - bones[pivot].x, y = bones[hand].y - bones[pivot].y;
        rig_shift(pack, bones, hand, turn.a * x + turn.b * y - x, turn.c * x + turn.d * y - y);
    }
    rig_matrix aimed = {desc->scale * (float)desc->mirror, 0, 0, desc->scale, 0, 0};
    if (keys_bone(pack, figure->clip, tool))
        aimed = bones[tool];
    lanes_store_matrix(&aimed, lanes_compose(lanes_load_matrix(&turn), lanes_load_matrix(&aimed)));
    aimed.x = bones[tool].x;
    aimed.y = bones[tool].y;
    rig_place(pack, bones, tool, &aimed);
}

static rig_held hold_tool(const rig_pack *pack, const rig_figure *figure, const rig_pose_desc *desc,
                          rig_matrix *bones)
{
    const rig_tool_row *tool = (const rig_tool_row *)figure->tool;
    if (!tool)
        return (rig_held){RIG_COUNT(pack, tool) > 0 ? RIG_ROWS(pack, tool)->slot : -1, -1};
    int32_t bone = RIG_ROWS(pack, slot)[tool->slot].bone;
    const rig_matrix *shaft = &bones[bone];
    if (!rig_has_position(shaft))
        return RIG_NOTHING_HELD;
    aim_tool(pack, figure, desc, bone, bones);
    if (tool->other_hand >= 0) {
        const rig_matrix *hand = &bones[tool->other_hand];
        rig_shift(pack, bones, tool->other_hand, shaft->x + shaft->a * tool->grip - hand->x,
                  shaft->y + shaft->c * tool->grip - hand->y);
    }
    return (rig_held){tool->slot, tool->look};
}

static rig_held pose_figure(const rig_pack *pack, const rig_figure *figure, plan *pose,
                            rig_matrix *bones)
{
    rig_pose_desc *desc = &pose->desc;
    *desc = (rig_pose_desc){.off = figure->off,
                            .x = figure->x,
                            .y = figure->y + figure->sink,
                            .scale = figure->scale != 0 ? figure->scale : 1};
    choose_view(pack, figure, pose);
    choose_motion(pack, figure, pose);
    rig_pose(pack, desc, bones);
    return hold_tool(pack, figure, desc, bones);
}

int rig_draw_figure_triangles(const rig_pack *pack, const rig_figure *figure, rig_matrix *bones,
                              rig_triangles *list)
{
    plan pose;
    rig_held held = pose_figure(pack, figure, &pose, bones);
    return rig_list_triangles(pack, &pose.desc, bones, held, list);
}

void rig_draw_figure(const rig_pack *pack, const rig_figure *figure, rig_parts *parts)
{
    plan pose;
    const rig_pose_desc *desc = &pose.desc;
    rig_held held = pose_figure(pack, figure, &pose, parts->bones);
    parts->quad_count = rig_list_quads(pack, desc, parts->bones, RIG_ROLE_DRAW, held, parts->quads);
    parts->shadow_count = 0;
    if (parts->shadows)
        parts->shadow_count =
            rig_list_quads(pack, desc, parts->bones, RIG_ROLE_SHADOW, held, parts->shadows);
}

float rig_foot_across(const rig_pack *pack, const rig_figure *figure, int foot)
{
    if (RIG_COUNT(pack, pace) == 0)
        return 0;
    const rig_pace_row *pace = RIG_ROWS(pack, pace);
    plan pose = {0};
    choose_view(pack, figure, &pose);
    float rest = RIG_ROWS(pack, bone)[foot == 0 ? pace->first_foot : pace->second_foot].x;
    float across = rest * (float)pose.desc.mirror + figure->walk.feet[foot != 0].x;
    return figure->scale != 0 ? across * figure->scale : across;
}
