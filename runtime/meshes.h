/* Meshes: the form that opening gives their weights, and where their vertices go.
 *
 * Weights are regrouped by bone, so that a bone's matrix is loaded once for all that it pulls, and
 * vertices are taken in blocks of four, as the eight lanes x, y, x, y... */
#ifndef RIGPACK_MESHES_H
#define RIGPACK_MESHES_H

#include "pack.h"

/* GCC and Clang can compile one function for AVX, which is then used where the processor has it.
 * On Windows, GCC does not align the stack for it. */
#if defined __GNUC__ && defined __x86_64__ && !defined _WIN32 && !defined RIG_NO_SIMD
#define RIG_MAY_USE_AVX
#endif

enum {
    RIG_BLOCK_VERTICES = 4,
    RIG_BLOCK_LANES = 2 * RIG_BLOCK_VERTICES
};

/* What one bone does to a block of vertices. Each array has a vertex's number twice: its weight
 * times its x in the bone's space, the same with its y, and its weight. */
typedef struct rig_block {
    float x[RIG_BLOCK_LANES], y[RIG_BLOCK_LANES], weight[RIG_BLOCK_LANES];
    ptrdiff_t place; /* of the first one's x among the mesh's positions */
} rig_block;

/* All that one bone does to one mesh. Bone -1 is the one that carries the part. */
typedef struct rig_pull {
    ptrdiff_t bone;
    rig_block *first, *end;
} rig_pull;

/* The vertices that placing a mesh writes. */
static inline int32_t rig_whole_blocks(int32_t vertices)
{
    return (vertices + RIG_BLOCK_VERTICES - 1) & -RIG_BLOCK_VERTICES;
}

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

/* Writes x and y for each vertex, and on to the end of the last block. Gives false if some are
 * NaN, because they follow a bone that is off. */
bool rig_place_mesh(const rig_pack *pack, const rig_worn_mesh *worn, float *positions);

#endif
