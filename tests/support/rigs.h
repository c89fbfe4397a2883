/* Packs for testing the runtime, written by the real encoder. */
#pragma once

#include <rigground.h>
#include <rigplayer.h>

#include "support/steps.h"

/* Pixels in the units of ground contact. */
#define PX(pixels) ((int32_t)((pixels)*RIG_UNIT))

/* Adds a row to a set of the format's tables, from text such as "name=arm parent=0 x=1.5". */
void rigs_add(struct arena *arena, rm_value tables, const char *table, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Tables with nothing but the two rows that every pack needs. */
rm_value rigs_start(struct arena *arena);

/* Uses every table, channel and kind of curve. It has a slot for each bone. */
rm_value rigs_random(struct arena *arena, uint64_t *seed, int bone_count);

/* The same with all that version 2 added: most parts are meshes, and the first slot's clip. */
rm_value rigs_random_bending(struct arena *arena, uint64_t *seed, int bone_count);

/* An empty list with every array. */
rig_triangles rigs_new_list(struct arena *arena, rig_room room);

struct step_result rigs_encode(struct arena *arena, rm_value tables);

/* Ends the program if the tables make no pack. The arena owns the result. */
const rig_pack *rigs_open(struct arena *arena, rm_value tables);

/* Any clip, time, skin and placing, with layers of each mode. No bone is off. */
rig_pose_desc rigs_random_pose(struct arena *arena, uint64_t *seed, const rig_pack *pack);

/* From `low` to `high`; a whole number below `count`; `count` bytes, one in `odds` of them set. */
float random_between(uint64_t *seed, float low, float high);
int random_below(uint64_t *seed, int count);
uint8_t *random_flags(struct arena *arena, uint64_t *seed, int count, int odds);
