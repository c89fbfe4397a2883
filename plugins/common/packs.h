/* Opens a pack for a step, and turns names from Lua into what the runtime takes. Whatever is wrong
 * fails the step; an unknown name is told with the valid ones. The call owns all results. */
#pragma once

#include <rigmill_plugin.h>
#include <rigpack.h>

/* A declaration of the usual first argument. */
#define PACK_PARAMETER                                                                             \
    {                                                                                              \
        "pack", RM_FILE | RM_BLOB, "A rig pack."                                                   \
    }

const rig_pack *packs_open(rm_call *call, rm_value source);

int packs_find(rm_call *call, const rig_pack *pack, rig_kind kind, rm_value name);

/* Reads `clip`, `skin`, `variant` and `off`, a list of bones. Each may be nil. */
rig_pose_desc packs_describe_pose(rm_call *call, const rig_pack *pack, rm_value options);
