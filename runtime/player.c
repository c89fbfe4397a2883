/* What a game tells a player to do, and asks of it. */
#include "player.h"

size_t rig_player_size(const rig_pack *pack)
{
    size_t turns = (size_t)RIG_VOICE_LIMIT * (size_t)RIG_COUNT(pack, bone);
    size_t floats = (size_t)RIG_COUNT(pack, parameter) + turns;
    size_t even = floats + floats % 2; /* so that players may lie one after another */
    return sizeof(rig_player) + rig_journey_size(pack) + even * sizeof(float);
}

rig_player *rig_player_start(const rig_pack *pack, void *memory)
{
    rig_player *player = memset(memory, 0, rig_player_size(pack));
    player->pack = pack;
    player->state = -1;
    for (int32_t i = 0; i < RIG_COUNT(pack, parameter); i++)
        rig_parameters_of(player)[i] = RIG_ROWS(pack, parameter)[i].value;
    rig_add_voice(player, 0);
    rig_player_enter(player, 0, 0);
    return player;
}

void rig_begin_clip(rig_player *player, const rig_clip *clip, float fade, bool keeps_phase)
{
    rig_voice *voice = rig_add_voice(player, fade);
    rig_strand *strand = rig_lead(voice);
    strand->clip = clip;
    if (keeps_phase && player->voice_count > 1 && rig_is_gait(voice) && rig_is_gait(voice - 1)) {
        voice[-1].in_step = true;
        strand->seconds = rig_phase_of(rig_lead(voice - 1)) * rig_row_of(strand)->duration;
    }
}

static void take_charge(rig_player *player)
{
    player->state = -1;
    player->cue_count = 0;
}

static bool is_finished(const rig_player *player)
{
    return player->has_ended && !rig_row_of(rig_lead(rig_newest(player)))->loop;
}

void rig_player_play(rig_player *player, const rig_clip *clip, float fade)
{
    take_charge(player);
    if (player->travels || clip != rig_lead(rig_newest(player))->clip || is_finished(player))
        rig_begin_clip(player, clip, fade, true);
}

void rig_player_replay(rig_player *player, const rig_clip *clip, float fade)
{
    take_charge(player);
    rig_begin_clip(player, clip, fade, false);
}

int rig_player_queue(rig_player *player, const rig_clip *clip, float fade)
{
    if (player->cue_count == RIG_QUEUE_LIMIT)
        return 0;
    player->state = -1;
    player->cues[player->cue_count++] = (rig_cue){clip, fade};
    player->is_unsettled = true;
    return 1;
}

void rig_player_seek(rig_player *player, const rig_clip *clip, float seconds)
{
    rig_voice *voice = rig_newest(player);
    if (clip != rig_lead(voice)->clip) {
        take_charge(player);
        player->travels = false;
        voice->count = 1;
        voice->lead = 0;
        voice->rate = 1;
        voice->strands[0] = (rig_strand){clip, voice->strands[0].seconds, 1};
    }
    rig_strand *lead = rig_lead(voice);
    const rig_clip_row *row = rig_row_of(lead);
    lead->seconds = rig_is_finite(seconds) ? seconds : lead->seconds;
    player->has_ended = !rig_repeats(row) && row->duration > 0 && lead->seconds >= row->duration;
    player->is_unsettled = true;
    if (player->voice_count > 1)
        voice[-1].in_step = false;
}

int rig_player_travel(rig_player *player, const char *ring, float fade)
{
    if (!rig_begin_ring(player, ring, fade))
        return 0;
    take_charge(player);
    return 1;
}

void rig_player_steer(rig_player *player, float heading, float speed)
{
    player->heading = rig_is_finite(heading) ? heading : player->heading;
    player->speed = rig_is_finite(speed) ? speed : 0;
}

rig_player_info rig_about_player(const rig_player *player)
{
    const rig_voice *voice = rig_newest(player);
    const rig_gait *gait = player->travels ? &rig_journey_of(player)->gaits[voice->lead / 2] : NULL;
    return (rig_player_info){rig_lead(voice)->clip, rig_lead(voice)->seconds, is_finished(player),
                             player->state, gait};
}
