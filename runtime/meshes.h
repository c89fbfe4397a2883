/* Meshes: the form that opening gives their weights, and where their vertices go.
 *
 * Weights are regrouped by bone, so that a bone's matrix is loaded once for all that it pulls, and
 * vertices are taken two at a time, as the four lanes x, y, x, y. */
#ifndef RIGPACK_MESHES_H
#define RIGPACK_MESHES_H

#include "pack.h"

/* What one bone does to two neighbouring vertices. Each array has a vertex's number twice: its
 * weight times its x in the bone's space, the same with its y, and its weight. */
typedef struct rig_pair {
    float x[LANES], y[LANES], weight[LANES];
    ptrdiff_t place; /* of the first one's x among the mesh's positions */
} rig_pair;

/* All that one bone does to one mesh. Bone -1 is the one that carries the part. */
typedef struct rig_pull {
    int32_t bone;
    rig_span pairs;
} rig_pull;

/* NULL, or the rule that the tables break. */
const char *rig_mesh_fault(const rig_pack *pack);

/* For a valid pack. It sets the pack's `room` too. */
void rig_prepare_meshes(rig_pack *pack);

/* A mesh, as one slot shows it in one pose. */
typedef struct rig_worn_mesh {
    const rig_pose_desc *desc;
    const rig_matrix *bones;
    int32_t mesh, slot, carrier;
} rig_worn_mesh;

/* Writes x and y for each vertex, and for one more if their count is odd. Gives false if some are
 * NaN, because they follow a bone that is off. */
bool rig_place_mesh(const rig_pack *pack, const rig_worn_mesh *worn, float *positions);

#endif
