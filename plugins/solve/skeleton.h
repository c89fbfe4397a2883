/* A skeleton with constraints, and one clip of it, as pipelines/spine/solving.lua describes them.
 * The call owns all of it. Every index has been checked, and counts from 0. */
#pragma once

#include "lines.h"
#include "plane.h"

enum inherit {
    INHERIT_ALL,
    INHERIT_ONLY_TRANSLATION,
    INHERIT_NO_ROTATION, /* nor reflection */
    INHERIT_NO_SCALE,
    INHERIT_NO_SCALE_OR_REFLECTION
};

/* A number that a clip may key. */
struct dial {
    double rest;
    struct line line;
};

struct bone {
    const char *name;
    int parent; /* -1 for none */
    struct dial properties[PROPERTIES], inherit;
    double length;
    double radius;  /* all that it carries is this near to it, in its own space */
    bool is_lifted; /* in the result it has no parent */
    bool is_solved; /* its own keys may not tell where it is */
};

struct weight {
    int vertex, bone;
    struct point place;
    double share;
};

struct offset {
    int weight;
    struct point by;
};

struct morph {
    struct dial amount;
    struct offset *offsets;
    int offset_count;
};

/* A path, or a polygon to be bounded. A path has three vertices for each knot: the handle before
 * it, the knot, and the handle after. */
struct shape {
    struct weight *weights;
    struct morph *morphs;
    int vertex_count, weight_count, morph_count;
    bool is_closed;
    double *lengths;        /* to the end of each curve; NULL if they are to be measured */
    struct point *vertices; /* scratch, for posing */
    double *measured;       /* the same */
};

enum kind {
    IK,
    TRANSFORM,
    PATH,
    BOUNDS
};

enum setting {
    /* A transform or a path has a mix for each of a bone's properties, which come first. */
    MIX = PROPERTIES,
    SOFTNESS,
    BEND, /* 1 for clockwise, -1 for the other way */
    COMPRESS,
    STRETCH,
    POSITION,
    SPACING,
    SHAPE, /* which of the constraint's shapes, from 1; 0 for none */
    SETTINGS
};

enum spacing {
    SPACING_LENGTH,
    SPACING_FIXED,
    SPACING_PERCENT,
    SPACING_PROPORTIONAL
};

enum turning {
    TURNING_TANGENT,
    TURNING_CHAIN,
    TURNING_CHAIN_SCALE
};

struct constraint {
    enum kind kind;
    int *bones, bone_count;
    int target; /* for a path or bounds, the bone of the shape's slot */
    struct dial settings[SETTINGS];
    struct place offset;
    bool is_uniform, is_local, is_relative, has_fixed_position;
    bool is_early; /* from Spine 4.0 or 4.1, where some constraints act otherwise */
    enum spacing spacing;
    enum turning turning;
    struct shape *shapes;
    int shape_count;
};

struct skeleton {
    struct bone *bones;
    struct constraint *constraints;
    int bone_count, constraint_count;
    const char *clip; /* its name */
    double duration;
    struct bytes *key_times; /* of doubles: when a key is, and just before one that jumps */
};

/* Without a clip, it stays at rest. */
struct skeleton skeleton_read(rm_call *call, rm_value skeleton, rm_value clip);

extern const char *const PROPERTY_NAMES[PROPERTIES];

static inline double dial_at(const struct dial *dial, double time)
{
    return line_at(dial->line, time, dial->rest);
}

/* A bone's property, from its value at rest and that of its track. */
static inline double property_at(int property, double rest, struct line line, double time)
{
    return is_scale(property) ? rest * line_at(line, time, 1) : rest + line_at(line, time, 0);
}

/* The parent that a bone has in the result. */
static inline int carrier_of(const struct bone *bone)
{
    return bone->is_lifted ? -1 : bone->parent;
}
