/* The draw list, for callers within the library that choose one slot's look themselves. */
#ifndef RIGPACK_DRAW_H
#define RIGPACK_DRAW_H

#include "pack.h"

/* A slot that shows this look, or with -1 none, whatever the clips say. */
typedef struct rig_held {
    int32_t slot, look;
} rig_held;

#define RIG_NOTHING_HELD ((rig_held){-1, -1})

int rig_list_quads(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                   rig_role role, rig_held held, rig_quad *quads);

#endif
