/* What a clip, and the layers over it, make of bones, slots and the draw order. */
#ifndef RIGPACK_LAYERS_H
#define RIGPACK_LAYERS_H

#include "pack.h"

typedef struct rig_slot_state {
    float colour[4];
    int32_t look, holder;
} rig_slot_state;

/* `bones` is those of one batch. */
void rig_sample_batch(const rig_pack *pack, const rig_clip *clip, float seconds, rig_span bones,
                      rig_batch *batch);
void rig_layer_bones(const rig_pack *pack, const rig_layer *layer, rig_span bones,
                     rig_batch *batch);

static inline bool rig_layer_moves(const rig_layer *layer, int32_t bone)
{
    return !layer->mask || layer->mask[bone];
}

static inline rig_slot_state rig_slot_at_rest(const rig_slot_row *slot)
{
    return (rig_slot_state){
        {slot->red, slot->green, slot->blue, slot->alpha}, slot->look, slot->bone};
}

/* The slot_hints of all the clips that play. A slot that they leave out is at rest. */
uint64_t rig_slot_hints(const rig_pack *pack, const rig_pose_desc *desc);
rig_slot_state rig_sample_slot(const rig_pack *pack, const rig_pose_desc *desc, int32_t slot);

/* A slot's dark tint: red, green and blue. */
void rig_sample_dark(const rig_pack *pack, const rig_pose_desc *desc, int32_t slot, float *dark);

/* A run of ORDR rows, which is the clips' or else the skin's, or NULL for the slots' own order. */
const rig_order_row *rig_sample_order(const rig_pack *pack, const rig_pose_desc *desc);

#endif
