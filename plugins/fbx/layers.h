/* The curves of one take, and what its layers add up to. The call owns all that is made here. */
#pragma once

#include "curves.h"
#include "nodes.h"

/* What one layer does to one channel of a node. */
struct drive {
    const struct layer *layer;
    struct fbx_curve curves[3];
    struct drive *next; /* from a higher layer */
};

struct take {
    const struct nodes *nodes;
    struct drive *(*drives)[CHANNEL_WEIGHTS]; /* for each bone */
    int unresolved;                           /* curves of blend shapes, which are not read */
};

struct take take_read(rm_call *call, const struct nodes *nodes, const struct object *stack);

/* The curve of the weight of a drive's layer. */
const struct fbx_curve *drive_weight(const struct drive *drive);

/* A node's translation, its scale, or its rotation in degrees. */
struct vector take_vector(const struct take *take, int bone, enum channel channel, double tick);

struct transform take_transform(const struct take *take, int bone, double tick);
