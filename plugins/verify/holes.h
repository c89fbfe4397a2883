/* Finds holes that a moved or disabled part uncovers.
 *
 * A hole is what cutting leaves: a run of a piece's pixels that is empty, has the piece on both
 * sides, and at rest is plugged by pieces in front that end where it ends. The hollow of a fist or
 * a collar is none, since what lies over those reaches well past them. */
#pragma once

#include "scene.h"

struct holes;

/* The call owns the result, which borrows `rest`. That has every bone on. */
struct holes *holes_new(const struct film *film, const struct scene *rest);

/* Forgets what this scene leaves open, so that only what motion adds is found. */
void holes_forget_open(struct holes *holes, const struct scene *scene);

/* Pushes { frame, bone, slot, share, pixels } for each piece with a hole that shows. `bone` is the
 * one that covered it, and `share` is of the slot's own area. */
void holes_measure(const struct holes *holes, const struct scene *scene, int frame, rm_value found);
