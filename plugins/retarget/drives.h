/* Says how each part of a character follows the parts of a source. pipelines/locomotion/drives.lua
 * makes the list; here it is read, and played. The call owns all that is made here. */
#pragma once

#include "stance.h"

struct standing {
    const struct figure *figure;
    struct stance stance;
};

struct drive {
    int bone;
    int sources[2]; /* it turns as these do, and as much as `share` toward the second */
    double share;
    int source_tip;    /* if not NO_BONE, `tip` points as the way from the first source to this */
    struct vector tip; /* in the bone's own turn */
    int carrier;       /* the drive that it hangs from, which comes earlier; NO_BONE for the hips */
    struct vector offset; /* from that, in that's turn */
    bool is_loose; /* the skeleton does not hang it from there, so it needs keys for its place */
};

struct drives {
    const struct standing *from, *onto;
    int count;
    struct drive *list;
    int *of_bone; /* for each of the character's bones, its drive or NO_BONE */
};

struct drives drives_from_value(rm_call *call, rm_value list, const struct standing *from,
                                const struct standing *onto);

/* Gives each drive its turn, in the character's axes, for a pose of the source. */
void drives_turn(const struct drives *drives, const struct pose *source, struct quaternion *turns);

/* Gives each drive its point, for those turns and with the character's seat at a place. */
void drives_place(const struct drives *drives, const struct quaternion *turns, struct vector seat,
                  struct vector *points);

/* Keys for the character's bones. `turns` holds those of all drives for one frame after another. */
struct clip drives_keys(rm_call *call, const struct drives *drives, const struct grid *grid,
                        const struct quaternion *turns, const struct vector *seats);
