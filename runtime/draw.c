/* What hangs on posed bones, as quads. */
#include "draw.h"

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
