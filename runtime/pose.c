/* From a rig_pose_desc to bone matrices. For each batch of bones: sample the clip over a copy of
 * the rest pose, apply layers and overrides, turn angles into axes four bones at a time, and
 * multiply each bone by its parent, which came before it. */
#include <math.h>

#include "directions.h"
#include "layers.h"
#include "skins.h"

/* From one vector for each of a, b, c and d to one for each bone. */
static inline void transpose(lanes a, lanes b, lanes c, lanes d, lanes_matrix *bones)
{
    lanes early_ab = lanes_join(a, 0, 1, b, 0, 1), early_cd = lanes_join(c, 0, 1, d, 0, 1);
    lanes late_ab = lanes_join(a, 2, 3, b, 2, 3), late_cd = lanes_join(c, 2, 3, d, 2, 3);
    bones[0].axes = lanes_join(early_ab, 0, 2, early_cd, 0, 2);
    bones[1].axes = lanes_join(early_ab, 1, 3, early_cd, 1, 3);
    bones[2].axes = lanes_join(late_ab, 0, 2, late_cd, 0, 2);
    bones[3].axes = lanes_join(late_ab, 1, 3, late_cd, 1, 3);
}

/* Each in its parent's space. */
static inline void make_matrices(const rig_quartet *four, lanes_matrix *bones)
{
    lanes rotation = lanes_load(four->of[RIG_ROTATION]);
    lanes x_turn = lanes_add(rotation, lanes_load(four->of[RIG_SHEAR_X]));
    lanes y_turn = lanes_add(rotation, lanes_load(four->of[RIG_SHEAR_Y]));
    directions x_axis = directions_of(x_turn);
    directions y_axis = lanes_differ(x_turn, y_turn) ? directions_of(y_turn) : x_axis;
    lanes scale_x = lanes_load(four->of[RIG_SCALE_X]);
    lanes scale_y = lanes_load(four->of[RIG_SCALE_Y]);
    transpose(lanes_multiply(x_axis.cosine, scale_x),
              lanes_subtract(lanes_all(0), lanes_multiply(y_axis.sine, scale_y)),
              lanes_multiply(x_axis.sine, scale_x), lanes_multiply(y_axis.cosine, scale_y), bones);

    lanes x = lanes_load(four->of[RIG_X]), y = lanes_load(four->of[RIG_Y]);
    lanes early = lanes_join(x, 0, 1, y, 0, 1), late = lanes_join(x, 2, 3, y, 2, 3);
    bones[0].origin = lanes_pick(early, 0, 2, 0, 2);
    bones[1].origin = lanes_pick(early, 1, 3, 1, 3);
    bones[2].origin = lanes_pick(late, 0, 2, 0, 2);
    bones[3].origin = lanes_pick(late, 1, 3, 1, 3);
}

static void apply_overrides(const rig_pose_desc *desc, rig_span bones, rig_batch *batch)
{
    for (int32_t i = 0; i < desc->override_count; i++) {
        const rig_override *change = &desc->overrides[i];
        uint32_t place = (uint32_t)change->bone - (uint32_t)bones.first;
        if (place >= (uint32_t)bones.count || (uint32_t)change->property >= RIG_PROPERTIES ||
            !rig_is_finite(change->value))
            continue;
        float *value = &batch->cells[rig_cell(place, change->property)];
        *value = change->add ? *value + change->value : change->value;
    }
}

/* A bone that is off has no position, and multiplying hands that down to its children. */
static void switch_off(const uint8_t *off, rig_span bones, rig_batch *batch)
{
    for (int32_t i = 0; i < bones.count; i++) {
        if (off[bones.first + i])
            batch->cells[rig_cell(i, RIG_X)] = NAN;
    }
}

static void leave_out(uint32_t bones, rig_batch *batch)
{
    for (uint32_t i = 0; bones != 0; i++, bones >>= 1) {
        if (bones & 1)
            batch->cells[rig_cell(i, RIG_X)] = NAN;
    }
}

static void pose_batch(const rig_pack *pack, const rig_pose_desc *desc, rig_span span,
                       const rig_matrix *root, rig_matrix *bones)
{
    rig_batch batch;
    rig_sample_batch(pack, desc->clip, desc->seconds, span, &batch);
    if (desc->layer_count != 0 || desc->override_count != 0) {
        for (int32_t i = 0; i < desc->layer_count; i++)
            rig_layer_bones(pack, &desc->layers[i], span, &batch);
        apply_overrides(desc, span, &batch);
    }
    if (desc->off)
        switch_off(desc->off, span, &batch);
    if (RIG_COUNT(pack, absent) > 0)
        leave_out(rig_absent_bones(pack, desc->skin, span.first / RIG_BATCH), &batch);

    lanes_matrix locals[RIG_BATCH];
    for (ptrdiff_t i = 0; i * LANES < span.count; i++)
        make_matrices(&batch.quartets[i], &locals[i * LANES]);

    const rig_bone_row *rows = RIG_ROWS(pack, bone) + span.first;
    rig_matrix *out = bones + span.first;
    for (int32_t i = 0; i < span.count; i++) {
        const rig_matrix *parent = rows[i].parent < 0 ? root : &bones[rows[i].parent];
        lanes_store_matrix(&out[i], lanes_compose(lanes_load_matrix(parent), locals[i]));
    }
}

void rig_pose(const rig_pack *pack, const rig_pose_desc *desc, rig_matrix *bones)
{
    float scale = desc->scale != 0 ? desc->scale : 1;
    rig_matrix root;
    lanes_store_matrix(&root,
                       (lanes_matrix){lanes_of(desc->mirror < 0 ? -scale : scale, 0, 0, scale),
                                      lanes_of(desc->x, desc->y, 0, 0)});
    for (int32_t first = 0; first < RIG_COUNT(pack, bone); first += RIG_BATCH) {
        int32_t left = RIG_COUNT(pack, bone) - first;
        pose_batch(pack, desc, (rig_span){first, left < RIG_BATCH ? left : RIG_BATCH}, &root,
                   bones);
    }
}

void rig_pose_many(const rig_pack *pack, const rig_pose_desc *descs, int count, rig_matrix *bones)
{
    for (int i = 0; i < count; i++, bones += RIG_COUNT(pack, bone))
        rig_pose(pack, &descs[i], bones);
}

int rig_is_on(const rig_matrix *bone)
{
    return rig_has_position(bone);
}
