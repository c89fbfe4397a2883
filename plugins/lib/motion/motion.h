/* Skeletons and clips in three dimensions, and how they travel between steps.
 *
 * A reader gives a motion: { bones = { BONE... }, clips = { { name, tracks }... } }. A bone is
 * { name, parent, translation, rotation, scale }, plain data for Lua's policy to work on; parents
 * come first, and Lua counts bones from 1. `tracks` is one blob, so keys never enter the Lua heap.
 * The call owns all that is made here. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/motion/space.h"

#define MOTION_NUMBER_LIMIT 1e12
#define MOTION_SECONDS_LIMIT 86400

enum {
    MOTION_BONE_LIMIT = 65535,
    MOTION_KEY_LIMIT = 1 << 24, /* of one track */
    MOTION_WIDTH_LIMIT = 1024   /* morph targets of one mesh */
};

/* Declarations of the usual arguments. */
/* clang-format off */
#define BONES_PARAMETER {"bones", RM_TABLE, "The bones of a motion."}
#define TRACKS_PARAMETER {"tracks", RM_BLOB, "The tracks of a clip."}
/* clang-format on */

struct bone {
    const char *name;
    int parent; /* -1 for a root */
    struct transform rest;
};

struct skeleton {
    int count;
    struct bone *bones;
};

enum channel {
    CHANNEL_TRANSLATION,
    CHANNEL_ROTATION,
    CHANNEL_SCALE,
    CHANNEL_WEIGHTS, /* of morph targets */
    CHANNEL_COUNT
};

enum curve {
    CURVE_LINEAR,
    CURVE_STEP,
    CURVE_CUBIC, /* each key holds three values: the tangent in, itself, the tangent out */
    CURVE_COUNT
};

struct track {
    uint32_t bone, channel, curve;
    uint32_t width, count; /* numbers in a value; keys */
    const float *times, *values;
};

struct clip {
    size_t count;
    struct track *tracks;
};

rm_value vector_to_value(rm_call *call, struct vector vector);
struct vector vector_from_value(rm_call *call, rm_value list, const char *what);

rm_value bone_to_value(rm_call *call, const struct bone *bone);
struct skeleton skeleton_from_value(rm_call *call, rm_value bones);

/* Reads a bone's number as Lua counts them, and gives its index. */
int skeleton_index(rm_call *call, const struct skeleton *skeleton, rm_value number,
                   const char *what);

/* The numbers in a value of a channel that moves bones. */
uint32_t channel_width(enum channel channel);

/* How many numbers `values` holds. */
size_t track_size(const struct track *track);

bool tracks_share_times(const struct track *one, const struct track *other);

/* Adds a track to a clip's blob. Fails on keys that could not be played. */
void track_append(struct bytes *tracks, const struct track *track);

rm_value clip_to_blob(rm_call *call, const struct clip *clip);

/* The tracks point into the blob. Fails unless each is whole and on one of `bone_count` bones. */
struct clip clip_from_blob(rm_call *call, rm_value blob, int bone_count);

/* Begins a motion, and adds a clip to one. `name` may be NULL. */
rm_value motion_new(rm_call *call, rm_value bones);
rm_value motion_add_clip(rm_value motion, const char *name, struct bytes *tracks);
