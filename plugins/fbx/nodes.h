/* The nodes of an FBX scene, and how each one's many transforms become the one of a bone. */
#pragma once

#include "lib/motion/motion.h"
#include "objects.h"

/* How a node takes its parents' scale. The numbers are FBX's. */
enum inheritance {
    INHERIT_ALONG_OWN_AXES,
    INHERIT_AS_MATRIX,  /* as glTF does */
    INHERIT_NOT_PARENTS /* Maya's "segment scale compensate" */
};

struct node {
    const struct object
        *object;       /* NULL for a scaler, and for the first: the scene's unit and axes */
    int parent, order; /* of its Euler angles */
    int scaler;        /* the bone that has its scale: itself, or one added below it */
    enum inheritance inheritance;
    struct vector values[CHANNEL_WEIGHTS]; /* that takes may drive; the rotation is in degrees */
    struct quaternion before, after;       /* that rotation */
    struct vector rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
};

/* Parents come first.
 *
 * glTF gives a child its parent's scale before its own rotation, and FBX has two other ways. They
 * agree as long as that scale is even and steady. Where it is not, the parent's bone has no scale:
 * a scaler, added below it, has that for its meshes, and its children's keys allow for it. */
struct nodes {
    int count;
    struct node *all;
};

/* Also gives each object its `bone`. */
struct nodes nodes_read(struct objects *objects);

bool link_is_child(rm_call *call, const struct link *link);

/* Those that have faces. */
int node_count_meshes(rm_call *call, const struct node *node);

/* The bones of a motion. */
rm_value nodes_to_bones(const struct objects *objects, const struct nodes *nodes);

/* The scale that a bone has of its own at some moment, such as in a take. */
struct scales {
    struct vector (*of)(const void *context, int bone);
    const void *context;
};

/* A bone's transform, when its node has the values `own`. */
struct transform nodes_transform(const struct nodes *nodes, int bone, const struct transform *own,
                                 const struct scales *scales);

/* Whether that depends on the scales of the bones above it. */
bool nodes_mind_scale(const struct nodes *nodes, int bone);

/* What moves a node's mesh, but not its children. */
struct frame node_geometry(rm_call *call, const struct node *node);

struct quaternion turn_of_euler(struct vector degrees, int order);
struct vector vector_times(struct vector one, struct vector other);
