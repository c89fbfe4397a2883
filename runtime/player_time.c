/* Moves a player on. An update is cut at each end of the clip that leads, since another may begin
 * there, and that one gets the rest of the time. */
#include "player.h"

enum {
    MOST_ENDS = 256 /* that one update notices */
};

typedef struct tick {
    float elapsed;
    float distance;
    bool by_distance;
    rig_notice *notices;
    int count, capacity;
} tick;

static void notice(tick *now, rig_notice_kind kind, rig_event event)
{
    if (now->count < now->capacity)
        now->notices[now->count++] = (rig_notice){event, kind};
}

static void notice_events(const rig_pack *pack, const rig_clip_row *clip, float from, float to,
                          tick *now)
{
    const rig_event_row *event = RIG_ROWS(pack, event) + clip->events.first;
    for (int32_t left = clip->events.count; left > 0; left--, event++) {
        if (rig_is_passed(clip, event, from, to))
            notice(now, RIG_NOTICE_EVENT, rig_event_of(pack, event));
    }
}

static void go_on(rig_player *player, bool at_end, tick *now)
{
    player->is_unsettled = false;
    if (at_end && player->cue_count > 0) {
        rig_cue cue = player->cues[0];
        memmove(player->cues, player->cues + 1, (size_t)--player->cue_count * sizeof cue);
        rig_begin_clip(player, cue.clip, cue.fade, false);
        player->is_unsettled = !cue.clip; /* the rest pose has no end to wait for */
    } else if (rig_follow_transition(player, at_end)) {
        const char *name = rig_name(player->pack, RIG_STATES, player->state);
        notice(now, RIG_NOTICE_ENTER, (rig_event){name, "", 0, 0});
    }
}

/* Gaits that fade into one another share a cycle, whose seconds or pixels are blended as they are.
 */
static float shared_cycle(const rig_voice *oldest, const rig_voice *voice, bool in_pixels)
{
    const rig_clip_row *clip = rig_row_of(rig_lead(voice));
    float own = in_pixels ? clip->stride : clip->duration / voice->rate;
    if (voice == oldest || !voice[-1].in_step)
        return own;
    return rig_mix(shared_cycle(oldest, voice - 1, in_pixels), own, voice->weight);
}

/* The seconds by which the clip that leads moves on. */
static float lead_step(rig_player *player, const tick *now)
{
    rig_voice *voice = rig_newest(player);
    if (player->travels) {
        float cycles = rig_follow_ring(player, now->elapsed);
        return cycles * rig_row_of(rig_lead(voice))->duration;
    }
    const rig_clip_row *clip = rig_row_of(rig_lead(voice));
    bool in_pixels = now->by_distance && clip->stride > 0;
    if (!in_pixels && (voice == player->voices || !voice[-1].in_step))
        return now->elapsed * voice->rate;
    float cycle = shared_cycle(player->voices, voice, in_pixels);
    return cycle > 0 ? (in_pixels ? now->distance : now->elapsed) / cycle * clip->duration : 0;
}

static void move_strand(const rig_pack *pack, rig_strand *strand, float step)
{
    float seconds = strand->seconds + step;
    bool is_within = seconds >= 0 && seconds < rig_row_of(strand)->duration;
    strand->seconds = is_within ? seconds : rig_clip_time(pack, strand->clip, seconds);
}

/* All strands but the one that leads, and then the fades. */
static void move_others(rig_player *player, float step, float elapsed)
{
    rig_voice *newest = rig_newest(player);
    const rig_strand *lead = rig_lead(newest);
    float duration = rig_row_of(lead)->duration;
    bool in_step = duration > 0;
    for (int32_t i = player->voice_count - 1; i >= 0; i--) {
        rig_voice *voice = &player->voices[i];
        in_step = in_step && (voice == newest || voice->in_step);
        for (rig_strand *strand = voice->strands; strand < voice->strands + voice->count;
             strand++) {
            if (strand == lead)
                continue;
            float own =
                in_step ? step / duration * rig_row_of(strand)->duration : elapsed * voice->rate;
            move_strand(player->pack, strand, own);
        }
    }
    if (elapsed > 0)
        rig_advance_fades(player, elapsed);
}

/* Moves on as far as the end of the clip that leads, and leaves in `now` what time is left. */
static void reach_end(rig_player *player, float step, tick *now)
{
    rig_strand *lead = rig_lead(rig_newest(player));
    const rig_clip_row *clip = rig_row_of(lead);
    float share = rig_clamp((clip->duration - lead->seconds) / step, 1);
    notice_events(player->pack, clip, lead->seconds, clip->duration > 0 ? clip->duration : step,
                  now);
    player->has_ended = !rig_repeats(clip);
    lead->seconds = player->has_ended ? clip->duration : 0;
    notice(now, player->has_ended ? RIG_NOTICE_END : RIG_NOTICE_LOOP,
           (rig_event){rig_text(player->pack, clip->name), "", clip->duration, 0});
    move_others(player, step * share, now->elapsed * share);
    now->elapsed -= now->elapsed * share;
    now->distance -= now->distance * share;
    go_on(player, true, now);
}

static int update(rig_player *player, tick *now)
{
    if (player->is_unsettled)
        go_on(player, player->has_ended || !rig_lead(rig_newest(player))->clip, now);
    for (int ends = 0;; ends++) {
        float step = lead_step(player, now);
        step = rig_is_finite(step) ? step : 0;
        rig_voice *voice = rig_newest(player);
        rig_strand *lead = rig_lead(voice);
        const rig_clip_row *clip = rig_row_of(lead);
        if (lead->seconds < 0 || lead->seconds > clip->duration)
            move_strand(player->pack, lead, 0);
        bool goes_forward = step > 0 && lead->clip && !player->has_ended;
        if (goes_forward && lead->seconds + step >= clip->duration && ends < MOST_ENDS) {
            reach_end(player, step, now);
            continue;
        }
        if (goes_forward)
            notice_events(player->pack, clip, lead->seconds, lead->seconds + step, now);
        player->has_ended = player->has_ended && step >= 0;
        move_strand(player->pack, lead, step);
        if (player->voice_count > 1 || voice->count > 1)
            move_others(player, step, now->elapsed);
        return now->count;
    }
}

static float finite_or_zero(float value)
{
    return rig_is_finite(value) ? value : 0;
}

/* Whether nothing happens to a player that has one clip, until it is at `seconds`. */
static bool is_uneventful(const rig_player *player, float seconds)
{
    const rig_strand *strand = player->voices[0].strands;
    const rig_clip_row *clip = rig_row_of(strand);
    if (!(strand->seconds >= 0 && seconds >= strand->seconds && seconds < clip->duration))
        return false;
    const rig_event_row *events = RIG_ROWS(player->pack, event) + clip->events.first;
    for (int32_t i = 0; i < clip->events.count && events[i].time < seconds; i++) {
        if (events[i].time >= strand->seconds)
            return false;
    }
    return true;
}

/* Most updates only move one clock, and a crowd cannot afford more for those. */
int rig_player_update(rig_player *player, float elapsed, rig_notice *notices, int capacity)
{
    rig_voice *voice = player->voices;
    float seconds = voice->strands[0].seconds + elapsed * voice->rate;
    bool is_alone = player->voice_count == 1 && !player->travels && !player->is_unsettled;
    if (is_alone && rig_is_finite(seconds) && is_uneventful(player, seconds)) {
        voice->strands[0].seconds = seconds;
        return 0;
    }
    return update(player, &(tick){finite_or_zero(elapsed), 0, false, notices, 0, capacity});
}

int rig_player_walk(rig_player *player, float elapsed, float distance, rig_notice *notices,
                    int capacity)
{
    tick now = {finite_or_zero(elapsed), finite_or_zero(distance), true, notices, 0, capacity};
    return update(player, &now);
}
