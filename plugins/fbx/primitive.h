/* Turns one of Assimp's meshes into the arrays of a glTF primitive. */
#pragma once

#include <assimp/mesh.h>

#include "lib/motion/motion.h"

struct placing {
    struct frame geometry; /* applied to its vertices */
    unsigned uv_set;
    const uint16_t *joints; /* for each of its bones, the place in the skin; NULL with no skin */
    uint16_t still_joint;   /* for vertices that have no weights */
};

/* Gives { indices, attributes, targets }, or nil if it has no triangles. */
rm_value primitive_to_value(rm_call *call, const struct aiMesh *mesh,
                            const struct placing *placing);
