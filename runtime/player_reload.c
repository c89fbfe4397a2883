/* Carries on from one build of a pack to the next, in which things may have other names or be gone.
 */
#include "player.h"

static bool is_only_in(const rig_pack *pack, rig_kind kind, int index, const rig_pack *other)
{
    return rig_find(other, kind, rig_name(pack, kind, index)) < 0;
}

/* A clip that was only renamed has its old length. Of other kinds, nothing but the order tells. */
static bool is_alike(const rig_pack *pack, rig_kind kind, int index, const rig_clip_row *clip)
{
    return kind != RIG_CLIPS || RIG_ROWS(pack, clip)[index].duration == clip->duration;
}

int rig_find_successor(const rig_pack *pack, rig_kind kind, const rig_pack *older, int index)
{
    const char *name = rig_name(older, kind, index);
    int namesake = rig_find(pack, kind, name);
    if (!name || namesake >= 0)
        return namesake;
    const rig_clip_row *clip = (const rig_clip_row *)rig_clip_at(older, index);
    int gone_before = 0;
    for (int i = 0; i < index; i++)
        gone_before += is_alike(older, kind, i, clip) && is_only_in(older, kind, i, pack);
    for (int i = 0; i < rig_count(pack, kind); i++) {
        if (is_alike(pack, kind, i, clip) && is_only_in(pack, kind, i, older) && gone_before-- == 0)
            return i;
    }
    return -1;
}

static const rig_clip *successor_of(const rig_pack *pack, const rig_pack *older,
                                    const rig_clip *clip)
{
    int index = clip ? (int)((const rig_clip_row *)clip - RIG_ROWS(older, clip)) : -1;
    return rig_clip_at(pack, rig_find_successor(pack, RIG_CLIPS, older, index));
}

/* The fades that were under way are cut short, which an artist who has just saved will not mind. */
void rig_player_take_over(rig_player *player, const rig_player *older)
{
    const rig_pack *pack = player->pack;
    for (int i = 0; i < RIG_COUNT(older->pack, parameter); i++) {
        int parameter = rig_find_successor(pack, RIG_PARAMETERS, older->pack, i);
        rig_player_set(player, parameter, rig_player_get(older, i));
    }
    rig_player_steer(player, older->heading, older->speed);
    const rig_strand *lead = rig_lead(rig_newest(older));
    if (older->state >= 0 && RIG_COUNT(pack, state) > 0)
        rig_player_enter(player, rig_find_successor(pack, RIG_STATES, older->pack, older->state),
                         0);
    else if (!older->travels || !rig_player_travel(player, rig_journey_of(older)->name, 0))
        rig_player_replay(player, successor_of(pack, older->pack, lead->clip), 0);
    rig_player_seek(player, rig_lead(rig_newest(player))->clip, lead->seconds);
    for (const rig_cue *cue = older->cues; cue < older->cues + older->cue_count; cue++)
        rig_player_queue(player, successor_of(pack, older->pack, cue->clip), cue->fade);
}
