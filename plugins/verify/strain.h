/* Finds where a mesh is folded over or stretched, against its shape at rest.
 *
 * Triangles count by the art that they show, so the blank margin of a mesh may do as it likes. A
 * mesh that is mirrored as a whole is not folded, and one whose bones are scaled is not stretched.
 */
#pragma once

#include "scene.h"

struct strain;

/* The call owns the result, which borrows the film, and `rest`: the bones of the rest pose. */
struct strain *strain_new(const struct film *film, const rig_matrix *rest);

/* For each mesh in the pose that the film is at, pushes { frame, slot, bone, value }:
 * - on `flips`, the share of its art that faces the other way from the rest of it;
 * - on `stretches`, how many times longer its worst edge is, if that grew by much of the mesh's
 * size. `slot` counts from 1, and `bone` is the one that pulls most at the worst place. */
void strain_measure(struct strain *strain, int frame, rm_value flips, rm_value stretches);
