#include "drives.h"

#include "lib/motion/edit.h"

static int read_bone(rm_call *call, const struct pose *rest, rm_value entry, const char *name)
{
    int bone = skeleton_index(call, &rest->figure->skeleton, rm_get(entry, name), name);
    if (!rest->poser.wanted[bone])
        rm_fail(call, "a drive's `%s` is no part of its figure", name);
    return bone;
}

static struct vector way_within(const struct pose *rest, int bone, int other)
{
    return turn_undo(pose_turn(rest, bone), pose_way(rest, bone, other));
}

struct drives drives_from_value(rm_call *call, rm_value list, const struct standing *from,
                                const struct standing *onto)
{
    struct pose source = {from->figure, figure_poser(call, from->figure, (rm_value){RM_NIL})};
    struct pose rest = {onto->figure, figure_poser(call, onto->figure, (rm_value){RM_NIL})};
    struct drives drives = {from, onto, (int)rm_count(list),
                            rm_alloc(call, rm_count(list), sizeof *drives.list),
                            rm_alloc(call, (size_t)onto->figure->skeleton.count, sizeof(int))};
    for (int bone = 0; bone < onto->figure->skeleton.count; bone++)
        drives.of_bone[bone] = NO_BONE;
    for (int i = 0; i < drives.count; i++) {
        rm_value entry = rm_item(list, (size_t)i);
        struct drive drive = {
            read_bone(call, &rest, entry, "bone"),
            {read_bone(call, &source, entry, "from"), read_bone(call, &source, entry, "toward")},
            rm_number_in(call, rm_get(entry, "share"), 0, 1, "share"),
            .source_tip = NO_BONE,
            .carrier = NO_BONE,
            .is_loose = i == 0 || rm_get(entry, "is_loose").boolean};
        if (rm_get(entry, "tip").type != RM_NIL) {
            drive.source_tip = read_bone(call, &source, entry, "source_tip");
            drive.tip = way_within(&rest, drive.bone, read_bone(call, &rest, entry, "tip"));
        }
        if (i > 0) {
            int carrier = read_bone(call, &rest, entry, "carrier");
            drive.carrier = drives.of_bone[carrier];
            drive.offset = way_within(&rest, carrier, drive.bone);
            if (drive.carrier == NO_BONE)
                rm_fail(call, "a drive comes before its carrier's");
        }
        drives.list[i] = drive;
        drives.of_bone[drive.bone] = i;
    }
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum joint joint = UPPER; joint < JOINTS; joint++) {
            if (drives.of_bone[onto->figure->halves[side].leg[joint]] == NO_BONE)
                rm_fail(call, "every bone of a leg needs a drive");
        }
    }
    return drives;
}

static struct quaternion turn_from_stance(const struct drives *drives, const struct pose *source,
                                          int bone)
{
    return quaternion_multiply(pose_turn(source, bone),
                               quaternion_inverse(drives->from->stance.turns[bone]));
}

void drives_turn(const struct drives *drives, const struct pose *source, struct quaternion *turns)
{
    for (int i = 0; i < drives->count; i++) {
        const struct drive *drive = &drives->list[i];
        struct quaternion turn = turn_from_stance(drives, source, drive->sources[0]);
        if (drive->share > 0)
            turn = quaternion_slerp(turn, turn_from_stance(drives, source, drive->sources[1]),
                                    drive->share);
        turns[i] = quaternion_multiply(turn, drives->onto->stance.turns[drive->bone]);
        if (drive->source_tip != NO_BONE)
            turns[i] = turn_aimed(turns[i], drive->tip,
                                  pose_way(source, drive->sources[0], drive->source_tip));
    }
}

void drives_place(const struct drives *drives, const struct quaternion *turns, struct vector seat,
                  struct vector *points)
{
    points[0] = (struct vector){0};
    for (int i = 1; i < drives->count; i++) {
        const struct drive *drive = &drives->list[i];
        points[i] =
            vector_add(points[drive->carrier], turn_apply(turns[drive->carrier], drive->offset));
    }
    for (enum side side = LEFT; side < SIDES; side++) {
        int thigh = drives->of_bone[drives->onto->figure->halves[side].leg[UPPER]];
        seat = vector_subtract(seat, vector_scale(points[thigh], 1.0 / SIDES));
    }
    for (int i = 0; i < drives->count; i++)
        points[i] = vector_add(points[i], seat);
}

struct keyer {
    const struct drives *drives;
    struct poser poser;        /* its frames are set here, from the top down */
    struct quaternion *rests;  /* for each drive, its bone's turn in the world at rest */
    struct frame *rest_frames; /* and its frame */
    struct draft *turns, *places;
};

/* The frame is turned whole, so that a bone keeps its scale even where that mirrors it. */
static struct transform local_for(const struct keyer *keyer, int index, struct quaternion turn,
                                  struct vector point)
{
    const struct figure *figure = keyer->drives->onto->figure;
    const struct drive *drive = &keyer->drives->list[index];
    struct transform local = figure->skeleton.bones[drive->bone].rest, change = TRANSFORM_IDENTITY;
    change.rotation = quaternion_multiply(quaternion_multiply(figure->bearing, turn),
                                          quaternion_inverse(keyer->rests[index]));
    struct frame turning = frame_of(&change),
                 inward = poser_into_parent(&keyer->poser, drive->bone);
    struct frame world = frame_within(&turning, &keyer->rest_frames[index]);
    struct frame own = frame_within(&inward, &world);
    own.x = vector_scale(own.x, local.scale.x);
    own.y = vector_scale(own.y, local.scale.y);
    own.z = vector_scale(own.z, local.scale.z);
    local.rotation = frame_to_transform(&own).rotation;
    if (drive->is_loose)
        local.translation = frame_point(&inward, turn_apply(figure->bearing, point));
    return local;
}

/* Each turn takes the sign that is nearer the one before, for engines that blend them in a line. */
static void add_turn(struct draft *draft, struct quaternion turn)
{
    uint32_t key = draft->track.count++;
    struct quaternion last = key > 0 ? quaternion_from_floats(draft_value(draft, key - 1)) : turn;
    if (last.x * turn.x + last.y * turn.y + last.z * turn.z + last.w * turn.w < 0)
        turn = (struct quaternion){-turn.x, -turn.y, -turn.z, -turn.w};
    quaternion_to_floats(turn, draft_value(draft, key));
}

static void key_frame(const struct keyer *keyer, const struct quaternion *turns,
                      const struct vector *points)
{
    const struct skeleton *skeleton = keyer->poser.skeleton;
    for (int bone = 0; bone < skeleton->count; bone++) {
        int index = keyer->drives->of_bone[bone];
        struct transform local = skeleton->bones[bone].rest;
        if (!keyer->poser.wanted[bone])
            continue;
        if (index != NO_BONE) {
            struct draft *place = &keyer->places[index];
            local = local_for(keyer, index, turns[index], points[index]);
            add_turn(&keyer->turns[index], local.rotation);
            if (keyer->drives->list[index].is_loose)
                vector_to_floats(local.translation, draft_value(place, place->track.count++));
        }
        struct frame parent = poser_parent_frame(&keyer->poser, bone), own = frame_of(&local);
        keyer->poser.frames[bone] = frame_within(&parent, &own);
    }
}

static struct draft draft_on(rm_call *call, const struct grid *grid, int bone, enum channel channel)
{
    struct track like = {(uint32_t)bone, channel, CURVE_LINEAR, channel_width(channel)};
    struct draft draft = draft_new(call, &like, (size_t)grid->count);
    for (int frame = 0; frame < grid->count; frame++)
        draft.times[frame] = (float)grid_time(grid, frame);
    return draft;
}

struct clip drives_keys(rm_call *call, const struct drives *drives, const struct grid *grid,
                        const struct quaternion *turns, const struct vector *seats)
{
    size_t count = (size_t)drives->count;
    struct keyer keyer = {drives,
                          figure_poser(call, drives->onto->figure, (rm_value){RM_NIL}),
                          rm_alloc(call, count, sizeof *keyer.rests),
                          rm_alloc(call, count, sizeof *keyer.rest_frames),
                          rm_alloc(call, count, sizeof *keyer.turns),
                          rm_alloc(call, count, sizeof *keyer.places)};
    for (size_t i = 0; i < count; i++) {
        int bone = drives->list[i].bone;
        keyer.rest_frames[i] = keyer.poser.frames[bone];
        keyer.rests[i] = frame_to_transform(&keyer.poser.frames[bone]).rotation;
        keyer.turns[i] = draft_on(call, grid, bone, CHANNEL_ROTATION);
        if (drives->list[i].is_loose)
            keyer.places[i] = draft_on(call, grid, bone, CHANNEL_TRANSLATION);
    }
    struct vector *points = rm_alloc(call, count, sizeof *points);
    for (int frame = 0; frame < grid->count; frame++, turns += count) {
        drives_place(drives, turns, seats[frame], points);
        key_frame(&keyer, turns, points);
    }
    struct clip clip = {0, rm_alloc(call, 2 * count, sizeof *clip.tracks)};
    for (size_t i = 0; i < count; i++) {
        clip.tracks[clip.count++] = keyer.turns[i].track;
        if (drives->list[i].is_loose)
            clip.tracks[clip.count++] = keyer.places[i].track;
    }
    return clip;
}
