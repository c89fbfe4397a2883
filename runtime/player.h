/* What a player keeps, for the files that make it up: player.c takes the game's orders,
 * player_time.c moves time on, player_fades.c blends, and player_ring.c travels. */
#ifndef RIGPACK_PLAYER_H
#define RIGPACK_PLAYER_H

#include "pack.h"
#include "rigplayer.h"

enum {
    RIG_STRAND_LIMIT = 4, /* two spokes of two rings */
    RIG_VOICE_LIMIT = RIG_PLAYER_LAYERS / RIG_STRAND_LIMIT
};

typedef struct rig_strand {
    const rig_clip *clip;
    float seconds, share;
} rig_strand;

/* One thing that was played: a clip, or a ring's blend of several. It fades in over all that were
 * played before it, which go on fading among themselves, so that an interruption moves nothing. */
typedef struct rig_voice {
    float weight, weight_per_second;
    float rate;
    uint8_t count, lead; /* of strands */
    uint8_t turns;       /* which of the player's arrays of turns is its own */
    bool in_step;        /* with the next voice */
    rig_strand strands[RIG_STRAND_LIMIT];
} rig_voice;

typedef struct rig_cue {
    const rig_clip *clip;
    float fade;
} rig_cue;

typedef struct rig_journey {
    const char *name; /* the pack's, or NULL for the usual rings */
    int32_t count;
    float lead_offset;
    rig_gait gaits[2];
    rig_ring rings[2];
} rig_journey;

/* After it come a rig_journey if the pack has rings, the parameters, and the turns. */
struct rig_player {
    const rig_pack *pack;
    int32_t state, voice_count, cue_count;
    bool has_ended, travels;
    bool is_unsettled;                 /* a transition may have become due */
    rig_voice voices[RIG_VOICE_LIMIT]; /* oldest first */
    rig_cue cues[RIG_QUEUE_LIMIT];
    float heading, speed;
};

static inline size_t rig_journey_size(const rig_pack *pack)
{
    return RIG_COUNT(pack, ring) > 0 ? sizeof(rig_journey) : 0;
}

static inline rig_journey *rig_journey_of(const rig_player *player)
{
    return (rig_journey *)(player + 1);
}

static inline float *rig_parameters_of(const rig_player *player)
{
    return (float *)((char *)(player + 1) + rig_journey_size(player->pack));
}

static inline rig_voice *rig_newest(const rig_player *player)
{
    return (rig_voice *)&player->voices[player->voice_count - 1];
}

static inline rig_strand *rig_lead(const rig_voice *voice)
{
    return (rig_strand *)&voice->strands[voice->lead];
}

/* The rest pose lasts no time. */
static inline const rig_clip_row *rig_row_of(const rig_strand *strand)
{
    static const rig_clip_row rest = {.name = -1};
    return strand->clip ? (const rig_clip_row *)strand->clip : &rest;
}

static inline bool rig_is_gait(const rig_voice *voice)
{
    const rig_clip_row *clip = rig_row_of(rig_lead(voice));
    return rig_repeats(clip) && (voice->count > 1 || clip->stride > 0);
}

static inline float rig_phase_of(const rig_strand *strand)
{
    return rig_clamp(strand->seconds / rig_row_of(strand)->duration, 1);
}

/* Gives the new voice, which plays the rest pose. The one before it, if it fades, stays next to it.
 */
rig_voice *rig_add_voice(rig_player *player, float fade);
void rig_advance_fades(rig_player *player, float elapsed);

/* These two leave the state and the queue as they are. */
void rig_begin_clip(rig_player *player, const rig_clip *clip, float fade, bool keeps_phase);
bool rig_begin_ring(rig_player *player, const char *name, float fade);

/* Chooses the newest voice's clips, and gives the cycles that `elapsed` takes them on. */
float rig_follow_ring(rig_player *player, float elapsed);

/* Takes the first transition that is due, if any, and says whether it did. */
bool rig_follow_transition(rig_player *player, bool at_end);

#endif
