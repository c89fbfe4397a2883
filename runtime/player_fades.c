/* A player's voices: how they come and go, and the layers that they make. */
#include "player.h"

/* Shorter than this, a fade is a cut. */
#define SHORTEST_FADE 1e-6F

static float *turns_of(const rig_player *player, const rig_voice *voice)
{
    const rig_pack *pack = player->pack;
    return rig_parameters_of(player) + RIG_COUNT(pack, parameter) +
           (ptrdiff_t)voice->turns * RIG_COUNT(pack, bone);
}

static void drop_voices(rig_player *player, int32_t first, int32_t count)
{
    rig_voice *voices = player->voices;
    if (first > 0)
        voices[first - 1].in_step &= voices[first].in_step;
    player->voice_count -= count;
    for (int32_t i = first; i < player->voice_count; i++)
        voices[i] = voices[i + count];
    voices[0].weight = 1;
}

/* So many fades overlap only if they began in quick succession, and then one shows next to nothing.
 * The newest stays, since what comes next takes its phase. */
static int32_t faintest_voice(const rig_player *player)
{
    int32_t faintest = 0;
    float least = 1, uncovered = 1 - rig_newest(player)->weight;
    for (int32_t i = player->voice_count - 2; i >= 0; i--) {
        float shown = uncovered * player->voices[i].weight;
        uncovered -= shown;
        if (shown <= least) {
            least = shown;
            faintest = i;
        }
    }
    return faintest;
}

static uint8_t free_turns(const rig_player *player)
{
    unsigned taken = 0;
    for (int32_t i = 0; i < player->voice_count; i++)
        taken |= 1U << player->voices[i].turns;
    uint8_t turns = 0;
    while (taken >> turns & 1)
        turns++;
    return turns;
}

rig_voice *rig_add_voice(rig_player *player, float fade)
{
    bool fades = rig_is_finite(fade) && fade >= SHORTEST_FADE;
    if (!fades)
        player->voice_count = 0;
    else if (player->voice_count == RIG_VOICE_LIMIT)
        drop_voices(player, faintest_voice(player), 1);
    uint8_t turns = free_turns(player);
    rig_voice *voice = &player->voices[player->voice_count++];
    *voice = (rig_voice){fades ? 0.0F : 1.0F, fades ? 1 / fade : 0, .rate = 1,
                         .count = 1,          .turns = turns,       .strands = {{.share = 1}}};
    if (fades)
        memset(turns_of(player, voice), 0, (size_t)RIG_COUNT(player->pack, bone) * sizeof(float));
    player->has_ended = player->travels = false;
    return voice;
}

void rig_advance_fades(rig_player *player, float elapsed)
{
    for (int32_t i = player->voice_count - 1; i > 0; i--) {
        rig_voice *voice = &player->voices[i];
        voice->weight += elapsed * voice->weight_per_second;
        if (voice->weight >= 1) {
            drop_voices(player, 0, i);
            return;
        }
    }
}

/* Each layer takes its part of all that has been blended so far. */
static rig_layer *add_strands(const rig_voice *voice, int first, rig_layer *layer)
{
    float blended = 1 - voice->weight + (first > 0 ? voice->strands[0].share : 0);
    for (int i = first; i < voice->count; i++) {
        const rig_strand *strand = &voice->strands[i];
        float part = voice->weight * strand->share;
        blended += part;
        if (part > 0)
            *layer++ = (rig_layer){strand->clip, strand->seconds, part / blended};
    }
    return layer;
}

void rig_player_describe(rig_player *player, rig_pose_desc *desc, rig_layer *layers)
{
    const rig_voice *voice = player->voices, *end = voice + player->voice_count;
    desc->clip = voice->strands[0].clip;
    desc->seconds = voice->strands[0].seconds;
    rig_layer *next = voice->count > 1 ? add_strands(voice, 1, layers) : layers;
    while (++voice < end) {
        if (voice->count > 1)
            next = add_strands(voice, 0, next);
        else
            *next++ = (rig_layer){voice->strands[0].clip, voice->strands[0].seconds, voice->weight,
                                  .turns = turns_of(player, voice)};
    }
    desc->layers = layers;
    desc->layer_count = (int32_t)(next - layers);
}
