/* What the two draw lists share: which part each slot shows, and where a rigid one lies. Callers
 * within the library may choose one slot's look themselves. */
#ifndef RIGPACK_DRAW_H
#define RIGPACK_DRAW_H

#include "layers.h"
#include "skins.h"

/* A slot that shows this look, or with -1 none, whatever the clips say. */
typedef struct rig_held {
    int32_t slot, look;
} rig_held;

#define RIG_NOTHING_HELD ((rig_held){-1, -1})

int rig_list_quads(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                   rig_role role, rig_held held, rig_quad *quads);
int rig_list_triangles(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                       rig_held held, rig_triangles *list);

/* `box` is left, top, right and bottom. */
static inline void rig_place_box(lanes_matrix matrix, lanes box, float *corners)
{
    lanes across = lanes_pick(matrix.axes, 0, 2, 0, 2), down = lanes_pick(matrix.axes, 1, 3, 1, 3);
    lanes left_right = lanes_multiply_add(across, lanes_pick(box, 0, 0, 2, 2),
                                          lanes_pick(matrix.origin, 0, 1, 0, 1));
    lanes right_left = lanes_pick(left_right, 2, 3, 0, 1);
    lanes_store(corners, lanes_multiply_add(down, lanes_pick(box, 1, 1, 1, 1), left_right));
    lanes_store(corners + LANES, lanes_multiply_add(down, lanes_pick(box, 3, 3, 3, 3), right_left));
}

/* What holds for all slots of one pose. */
typedef struct rig_wardrobe {
    const rig_pack *pack;
    const rig_pose_desc *desc;
    const rig_order_row *order;
    const rig_slot_row *slots;
    const rig_look_row *looks;
    const rig_part_row *parts;
    uint64_t hints; /* of the slots that may not be as they are at rest */
    int32_t skin;   /* or RIG_IS_OUTFIT */
    rig_held held;
} rig_wardrobe;

typedef struct rig_worn {
    const rig_part_row *part; /* NULL if the slot shows nothing */
    const float *tint;
    int32_t slot, holder;
} rig_worn;

static inline rig_wardrobe rig_open_wardrobe(const rig_pack *pack, const rig_pose_desc *desc,
                                             rig_held held)
{
    const rig_skin_row *row = (const rig_skin_row *)desc->skin;
    int32_t skin = RIG_IS_OUTFIT;
    if (!rig_is_outfit(desc->skin))
        skin = row ? (int32_t)(row - RIG_ROWS(pack, skin)) : 0;
    uint64_t holding = held.slot < 0 ? 0 : (uint64_t)1 << held.slot % RIG_HINT_BITS;
    return (rig_wardrobe){pack,
                          desc,
                          rig_sample_order(pack, desc),
                          RIG_ROWS(pack, slot),
                          RIG_ROWS(pack, look),
                          RIG_ROWS(pack, part),
                          rig_slot_hints(pack, desc) | holding,
                          skin,
                          held};
}

/* A skin falls back on the first. */
static inline const rig_part_row *rig_find_part(const rig_wardrobe *wardrobe, int32_t look)
{
    rig_span span = wardrobe->looks[look].parts;
    const rig_part_row *part = wardrobe->parts + span.first, *fallback = NULL;
    for (int32_t left = span.count; left > 0; left--, part++) {
        if (part->skin == wardrobe->skin)
            return part;
        if (part->skin == 0)
            fallback = part;
    }
    if (wardrobe->skin == RIG_IS_OUTFIT)
        return rig_outfit_part((const rig_outfit *)wardrobe->desc->skin, part - span.count,
                               span.count);
    return fallback;
}

/* The slot at a place in the draw order. One of another role shows nothing. The result may point
 * into `state`. */
static inline rig_worn rig_wear(const rig_wardrobe *wardrobe, int32_t place, rig_role role,
                                rig_slot_state *state)
{
    int32_t index = wardrobe->order ? wardrobe->order[place].slot : place;
    const rig_slot_row *slot = &wardrobe->slots[index];
    rig_worn worn = {NULL, &slot->red, index, slot->bone};
    int32_t look = slot->look;
    if (wardrobe->hints >> (uint32_t)index % RIG_HINT_BITS & 1) {
        *state = rig_sample_slot(wardrobe->pack, wardrobe->desc, index);
        look = index == wardrobe->held.slot ? wardrobe->held.look : state->look;
        worn.holder = state->holder;
        worn.tint = state->colour;
    }
    if (look >= 0 && slot->role == (int32_t)role)
        worn.part = rig_find_part(wardrobe, look);
    return worn;
}

/* All of a quad but its place. */
static inline void rig_paint_part(const rig_pack *pack, const rig_worn *worn, rig_quad *quad)
{
    const rig_cutout *cutout = &pack->cutouts[worn->part->image];
    lanes_store(quad->uv, lanes_load(cutout->uv));
    lanes_store(quad->colour, lanes_multiply(lanes_load(worn->tint), lanes_load(&worn->part->red)));
    quad->page = cutout->page;
    quad->image = worn->part->image;
    quad->slot = worn->slot;
    quad->blend = RIG_ROWS(pack, slot)[worn->slot].blend;
}

static inline void rig_place_part(const rig_pack *pack, const rig_worn *worn,
                                  const rig_matrix *bone, rig_quad *quad)
{
    lanes_matrix matrix = lanes_compose(lanes_load_matrix(bone), lanes_load_matrix(&worn->part->a));
    rig_place_box(matrix, lanes_load(pack->cutouts[worn->part->image].box), quad->corners);
    lanes_store_matrix(&quad->matrix, matrix);
    rig_paint_part(pack, worn, quad);
}

#endif
