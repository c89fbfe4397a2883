/* A player on a ring: the newest voice takes its clips from the gaits. */
#include <math.h>

#include "player.h"

static bool is_on(const rig_player *player, const char *name)
{
    if (!player->travels)
        return false;
    const char *own = rig_journey_of(player)->name;
    return own && name ? strcmp(own, name) == 0 : own == name;
}

static void find_rings(const rig_pack *pack, const char *name, rig_journey *journey)
{
    bool blends = !name && rig_find_ring(pack, "walk", &journey->rings[0]) &&
                  rig_find_ring(pack, "run", &journey->rings[1]);
    if (!blends)
        rig_find_ring(pack, name, &journey->rings[0]);
    journey->count = blends ? 2 : 1;
}

bool rig_begin_ring(rig_player *player, const char *name, float fade)
{
    if (is_on(player, name))
        return true;
    const rig_ring_row *row = rig_ring_named(player->pack, name);
    if (!row)
        return false;
    rig_journey *journey = rig_journey_of(player);
    memset(journey, 0, sizeof *journey);
    journey->name = name ? rig_text(player->pack, row->name) : NULL;
    find_rings(player->pack, name, journey);

    rig_voice *voice = rig_add_voice(player, fade);
    if (player->voice_count > 1 && rig_is_gait(voice - 1)) {
        voice[-1].in_step = true;
        journey->gaits[0].phase = rig_phase_of(rig_lead(voice - 1));
    }
    player->travels = true;
    rig_follow_ring(player, 0);
    return true;
}

static const rig_spoke *spoke_of(const rig_journey *journey, int strand)
{
    return &journey->rings[strand / 2].spokes[journey->gaits[strand / 2].spokes[strand % 2]];
}

/* The clip that leads keeps the time, so that each of its events fires once whatever the rounding.
 */
float rig_follow_ring(rig_player *player, float elapsed)
{
    rig_journey *journey = rig_journey_of(player);
    rig_voice *voice = rig_newest(player);
    rig_strand before = *rig_lead(voice);
    if (rig_row_of(&before)->duration > 0)
        journey->gaits[0].phase = rig_phase_of(&before) - journey->lead_offset;
    float phase = journey->gaits[0].phase;
    float cycles = rig_move_gaits(journey->rings, journey->count, journey->gaits, player->heading,
                                  player->speed, elapsed);
    voice->count = (uint8_t)(2 * journey->count);
    voice->lead = 0;
    for (int i = 0; i < voice->count; i++) {
        const rig_spoke *spoke = spoke_of(journey, i);
        rig_strand *strand = &voice->strands[i];
        *strand = (rig_strand){spoke->clip, 0, journey->gaits[i / 2].weights[i % 2]};
        float own = phase + spoke->offset - floorf(phase + spoke->offset);
        strand->seconds = own * rig_row_of(strand)->duration;
        if (before.clip && spoke->clip == before.clip && spoke->offset == journey->lead_offset)
            strand->seconds = before.seconds;
        if (strand->share > rig_lead(voice)->share)
            voice->lead = (uint8_t)i;
    }
    journey->lead_offset = spoke_of(journey, voice->lead)->offset;
    return cycles;
}
