/* What hangs on posed bones: quads and marks. */
#include "draw.h"

#include "directions.h"

int rig_list_quads(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                   rig_role role, rig_held held, rig_quad *quads)
{
    if (pack->version > 1)
        return -RIG_NOT_RIGID;
    rig_wardrobe wardrobe = rig_open_wardrobe(pack, desc, held);
    rig_quad *quad = quads;
    for (int32_t i = 0, count = RIG_COUNT(pack, slot); i < count; i++) {
        rig_slot_state state;
        rig_worn worn = rig_wear(&wardrobe, i, role, &state);
        if (worn.part && rig_has_position(&bones[worn.holder]))
            rig_place_part(pack, &worn, &bones[worn.holder], quad++);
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
        int drawn = rig_draw(pack, &descs[i], bones, quads + total);
        if (drawn < 0)
            return drawn;
        total += drawn;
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
    rig_place_box(matrix, mark->is_box ? lanes_of(0, 0, row->width, row->height) : lanes_all(0),
                  mark->corners);
    return 1;
}
