/* A player keeps a character's time: it plays, queues and fades clips, travels on a ring, and
 * follows the states that a pack holds. It is optional, and docs/player.md is its manual.
 *
 *     rig_player *player = rig_player_start(pack, malloc(rig_player_size(pack)));
 *     rig_player_play(player, rig_find_clip(pack, "run"), 0.2f);
 *
 *     // every frame
 *     rig_notice notices[16];
 *     int count = rig_player_update(player, elapsed, notices, 16);
 *     rig_layer layers[RIG_PLAYER_LAYERS];
 *     rig_pose_desc desc = { .x = 320, .y = 200 };
 *     rig_player_describe(player, &desc, layers);
 *     rig_pose(pack, &desc, bones);
 *
 * A player allocates nothing and points only into its pack, so a copy of its bytes is a saved
 * state. Fades are in seconds. A number that is NaN or infinite moves nothing, and is not kept. */
#ifndef RIGPLAYER_H
#define RIGPLAYER_H

#include "rigpack.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef RIGPACK_SHARED
#pragma GCC visibility push(default)
#endif

#define RIG_PLAYER_LAYERS 32
#define RIG_QUEUE_LIMIT 8

typedef struct rig_player rig_player;

/* `memory` is aligned as malloc's is. The player begins in the pack's first state, or else at rest.
 */
size_t rig_player_size(const rig_pack *pack);
rig_player *rig_player_start(const rig_pack *pack, void *memory);

/* Playing ------------------------------------------------------------------------------------ */

/* Changes to a clip, or with NULL to the rest pose, and empties the queue. It leaves a clip that is
 * playing alone, but begins a one-shot that has finished again. A fade from one gait to another,
 * each a loop with a stride, keeps the phase; anything else plays from its start. */
void rig_player_play(rig_player *player, const rig_clip *clip, float fade);

/* The same, always from the start. */
void rig_player_replay(rig_player *player, const rig_clip *clip, float fade);

/* Plays a clip when all before it have come to their ends, a loop to that of its cycle. Gives 0,
 * and does nothing, if RIG_QUEUE_LIMIT are waiting already. */
int rig_player_queue(rig_player *player, const rig_clip *clip, float fade);

/* Puts a clip and a time in place of those that play. Fades go on, and nothing is noticed. */
void rig_player_seek(rig_player *player, const rig_clip *clip, float seconds);

/* Travels on a ring, unless it does already, and gives 0 if the pack has no such ring. A NULL name
 * is the rings "walk" and "run", blended by speed, or else the first. */
int rig_player_travel(rig_player *player, const char *ring, float fade);

/* The heading and the ground speed of all travel from now on, as rig_advance_gait takes them. */
void rig_player_steer(rig_player *player, float heading, float speed);

/* States ------------------------------------------------------------------------------------- */

/* Find these indices among RIG_PARAMETERS and RIG_STATES. One that does not exist is passed over.
 * A flag is 0 or 1. So is a trigger, which the player sets back to 0. */
void rig_player_set(rig_player *player, int parameter, float value);
float rig_player_get(const rig_player *player, int parameter);

/* Playing a clip or a ring by hand leaves the states. This goes back to them, or jumps among them.
 */
void rig_player_enter(rig_player *player, int state, float fade);

/* Time --------------------------------------------------------------------------------------- */

typedef enum rig_notice_kind {
    RIG_NOTICE_EVENT, /* of the clip that plays, and not of those that fade out */
    RIG_NOTICE_LOOP,  /* a loop has come round */
    RIG_NOTICE_END,   /* a one-shot has ended */
    RIG_NOTICE_ENTER  /* a transition has led to a state */
} rig_notice_kind;

typedef struct rig_notice {
    rig_event event; /* of the other kinds, `name` is the clip's or the state's */
    int32_t kind;    /* a rig_notice_kind */
} rig_notice;

/* Moves time on, writes what happened in order, and gives the count, which stops at `capacity`. */
int rig_player_update(rig_player *player, float elapsed, rig_notice *notices, int capacity);

/* The same, but a clip that has a stride goes by `distance`, in pixels of the pack. */
int rig_player_walk(rig_player *player, float elapsed, float distance, rig_notice *notices,
                    int capacity);

/* Sets a description's clip, seconds and layers. `layers` has room for RIG_PLAYER_LAYERS; give it
 * more to add your own after `layer_count`. The description holds until the player next changes. */
void rig_player_describe(rig_player *player, rig_pose_desc *desc, rig_layer *layers);

typedef struct rig_player_info {
    const rig_clip *clip; /* on a ring, the one with the most weight */
    float seconds;
    int32_t finished;     /* set: it is a one-shot, and has ended */
    int32_t state;        /* or -1 */
    const rig_gait *gait; /* of the ring with the most weight; NULL unless it travels */
} rig_player_info;

rig_player_info rig_about_player(const rig_player *player);

/* Reloading ---------------------------------------------------------------------------------- */

/* What has become of something in a newer build of a pack: its namesake, or else what it seems to
 * have been renamed to, or else -1. */
int rig_find_successor(const rig_pack *pack, rig_kind kind, const rig_pack *older, int index);

/* Has a player that was just started carry on from one of an older build, whose pack is still open.
 */
void rig_player_take_over(rig_player *player, const rig_player *older);

#ifdef RIGPACK_SHARED
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
