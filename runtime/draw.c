/* What hangs on posed bones: quads and marks. */
#include "draw.h"

#include "directions.h"
#include "layers.h"

/* A skin falls back on the first. */
static inline const rig_part_row *find_part(const rig_pack *pack, int32_t skin, int32_t look)
{
    rig_span span = RIG_ROWS(pack, look)[look].parts;
    const rig_part_row *part = RIG_ROWS(pack, part) + span.first, *fallback = NULL;
    for (int32_t left = span.count; left > 0; left--, part++) {
        if (part->skin == skin)
            return part;
        if (part->skin == 0)
            fallback = part;
    }
    return fallback;
}

/* `box` is left, top, right and bottom. */
static inline void place_box(lanes_matrix matrix, lanes box, float *corners)
{
    lanes across = lanes_pick(matrix.axes, 0, 2, 0, 2), down = lanes_pick(matrix.axes, 1, 3, 1, 3);
    lanes left_right = lanes_multiply_add(across, lanes_pick(box, 0, 0, 2, 2),
                                          lanes_pick(matrix.origin, 0, 1, 0, 1));
    lanes right_left = lanes_pick(left_right, 2, 3, 0, 1);
    lanes_store(corners, lanes_multiply_add(down, lanes_pick(box, 1, 1, 1, 1), left_right));
    lanes_store(corners + LANES, lanes_multiply_add(down, lanes_pick(box, 3, 3, 3, 3), right_left));
}

static inline void place_part(const rig_pack *pack, const rig_part_row *part,
                              const rig_matrix *bone, lanes tint, rig_quad *quad)
{
    const rig_cutout *cutout = &pack->cutouts[part->image];
    lanes_matrix matrix = lanes_compose(lanes_load_matrix(bone), lanes_load_matrix(&part->a));
    place_box(matrix, lanes_load(cutout->box), quad->corners);
    lanes_store(quad->uv, lanes_load(cutout->uv));
    lanes_store(quad->colour, lanes_multiply(tint, lanes_load(&part->red)));
    lanes_store_matrix(&quad->matrix, matrix);
    quad->page = cutout->page;
    quad->image = part->image;
}

int rig_list_quads(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                   rig_role role, rig_held held, rig_quad *quads)
{
    const rig_order_row *order = rig_sample_order(pack, desc);
    const rig_skin_row *skin_row = (const rig_skin_row *)desc->skin;
    int32_t skin = skin_row ? (int32_t)(skin_row - RIG_ROWS(pack, skin)) : 0;
    uint64_t hints = rig_slot_hints(pack, desc);
    rig_quad *quad = quads;
    for (int32_t i = 0, count = RIG_COUNT(pack, slot); i < count; i++) {
        int32_t index = order ? order[i].slot : i;
        const rig_slot_row *slot = &RIG_ROWS(pack, slot)[index];
        if (slot->role != (int32_t)role)
            continue;
        int32_t look = slot->look, holder = slot->bone;
        lanes tint = lanes_load(&slot->red);
        if (hints >> (uint32_t)index % RIG_HINT_BITS & 1) {
            rig_slot_state state = rig_sample_slot(pack, desc, index);
            look = state.look;
            holder = state.holder;
            tint = lanes_load(state.colour);
        }
        look = index == held.slot ? held.look : look;
        const rig_part_row *part = look < 0 ? NULL : find_part(pack, skin, look);
        if (!part || !rig_has_position(&bones[holder]))
            continue;
        place_part(pack, part, &bones[holder], tint, quad);
        quad->slot = index;
        quad->blend = slot->blend;
        quad++;
    }
    return (int)(quad - quads);
}

int rig_draw(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
             rig_quad *quads)
{
    return rig_list_quads(pack, desc, bones, RIG_ROLE_DRAW, RIG_NOTHING_HELD, quads);
}

int rig_draw_shadows(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                     rig_quad *quads)
{
    return rig_list_quads(pack, desc, bones, RIG_ROLE_SHADOW, RIG_NOTHING_HELD, quads);
}

int rig_draw_many(const rig_pack *pack, const rig_pose_desc *descs, int count,
                  const rig_matrix *bones, rig_quad *quads, int32_t *ends)
{
    int total = 0;
    for (int i = 0; i < count; i++, bones += RIG_COUNT(pack, bone)) {
        total += rig_draw(pack, &descs[i], bones, quads + total);
        if (ends)
            ends[i] = total;
    }
    return total;
}

/* The bone that carries a mark now, or -1 if it is not there. */
static int32_t mark_holder(const rig_pack *pack, const rig_pose_desc *desc, const rig_mark_row *row)
{
    if (row->slot < 0)
        return row->bone;
    rig_slot_state state = rig_sample_slot(pack, desc, row->slot);
    if (row->look >= 0 && state.look != row->look)
        return -1;
    return row->bone == RIG_ROWS(pack, slot)[row->slot].bone ? state.holder : row->bone;
}

int rig_pose_mark(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                  int index, rig_mark *mark)
{
    if (index < 0 || index >= RIG_COUNT(pack, mark))
        return 0;
    const rig_mark_row *row = &RIG_ROWS(pack, mark)[index];
    int32_t holder = mark_holder(pack, desc, row);
    if (holder < 0 || !rig_has_position(&bones[holder]))
        return 0;
    directions turn = directions_of(lanes_all(row->rotation));
    lanes axes = lanes_pick(lanes_join(turn.cosine, 0, 0, turn.sine, 0, 0), 0, 2, 2, 0);
    lanes_matrix local = {lanes_multiply(axes, lanes_of(1, -1, 1, 1)), lanes_load_pair(&row->x)};
    lanes_matrix matrix = lanes_compose(lanes_load_matrix(&bones[holder]), local);
    mark->is_box = row->shape == RIG_SHAPE_BOX;
    lanes_store_matrix(&mark->matrix, matrix);
    place_box(matrix, mark->is_box ? lanes_of(0, 0, row->width, row->height) : lanes_all(0),
              mark->corners);
    return 1;
}
