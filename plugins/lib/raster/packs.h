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

/* Declares the options that packs_describe_pose reads. Each may be nil. */
/* clang-format off */
#define POSE_FIELDS \
    {"clip", RM_STRING | RM_OPTIONAL, "Without one, the rest pose."}, \
    {"skin", RM_STRING | RM_OPTIONAL, "By default the first; several are joined by +."}, \
    {"variant", RM_STRING | RM_OPTIONAL, "A named set of bones to switch off."}, \
    {"off", RM_TABLE | RM_OPTIONAL, "Further bones to switch off."}, \
    {"mirror", RM_NUMBER | RM_BOOLEAN | RM_OPTIONAL, "-1 or true to face the other way."}, \
    {"layers", RM_TABLE | RM_OPTIONAL, \
     "Clips over the first: { clip, time, weight, mode = replace, keyed or additive, " \
     "mask = the bones from which it applies }."}, \
    FIGURE_FIELDS

/* The same for packs_describe_figure. */
#define FIGURE_FIELDS \
    {"facing", RM_STRING | RM_OPTIONAL, "down, right, up or left."}, \
    {"tool", RM_STRING | RM_OPTIONAL, "What to hold."}, \
    {"aim", RM_NUMBER | RM_OPTIONAL, "Where the tool points, in degrees clockwise from the right."}
/* clang-format on */

rig_pose_desc packs_describe_pose(rm_call *call, const rig_pack *pack, rm_value options);

/* NULL unless the options have a facing, a tool or an aim. */
const rig_figure *packs_describe_figure(rm_call *call, const rig_pack *pack, rm_value options);

/* An empty list with positions, uvs, indices and shapes, and room for one character. */
rig_triangles packs_new_triangles(rm_call *call, const rig_pack *pack);

/* Poses the figure at the description's time, or with no figure the description itself, and makes
 * that the whole of the list. */
void packs_pose_triangles(rm_call *call, const rig_pack *pack, const rig_pose_desc *desc,
                          const rig_figure *figure, rig_matrix *bones, rig_triangles *list);
