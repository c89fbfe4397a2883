/* The rules that a single cell cannot show. Posing relies on every one of them. */
#include "meshes.h"

static bool parents_come_first(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, bone); i++) {
        if (RIG_ROWS(pack, bone)[i].parent >= i)
            return false;
    }
    return true;
}

static bool images_lie_on_their_pages(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, image); i++) {
        const rig_image_row *image = &RIG_ROWS(pack, image)[i];
        if (image->page < 0)
            continue;
        const rig_page_row *page = &RIG_ROWS(pack, page)[image->page];
        if (image->width == 0 || image->x + image->width > page->width || image->height == 0 ||
            image->y + image->height > page->height)
            return false;
    }
    return true;
}

static bool is_within(rig_span span, int32_t index)
{
    return index >= span.first && index < span.first + span.count;
}

/* Were looks shared, one draw list could search the same million parts for every slot. */
static bool slots_show_their_own_looks(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, slot); i++) {
        const rig_slot_row *slot = &RIG_ROWS(pack, slot)[i];
        if (slot->look >= 0 && !is_within(slot->looks, slot->look))
            return false;
    }
    return true;
}

static bool orders_list_each_slot_once(rig_pack *pack)
{
    int32_t slots = RIG_COUNT(pack, slot);
    for (int32_t i = 0; i < slots; i++)
        pack->last_run[i] = -1;
    for (int32_t i = 0; slots > 0 && i < RIG_COUNT(pack, order); i++) {
        int32_t *last_run = &pack->last_run[RIG_ROWS(pack, order)[i].slot];
        if (*last_run == i / slots)
            return false;
        *last_run = i / slots;
    }
    return slots == 0 || RIG_COUNT(pack, order) % slots == 0;
}

static bool skins_have_whole_orders(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, skin); i++) {
        int32_t first = RIG_ROWS(pack, skin)[i].order; /* where there is an order there are slots */
        if (first >= 0 && first % RIG_COUNT(pack, slot) != 0)
            return false;
    }
    return true;
}

/* For a channel of indices, the rows that its keys may name. */
static rig_span index_range(const rig_pack *pack, const rig_track_row *track)
{
    if (track->channel == RIG_LOOK)
        return RIG_ROWS(pack, slot)[track->subject].looks;
    if (track->channel == RIG_HOLDER)
        return (rig_span){0, RIG_COUNT(pack, bone)};
    int32_t slots = RIG_COUNT(pack, slot);
    return (rig_span){0, slots > 0 ? RIG_COUNT(pack, order) / slots : 0};
}

static bool keys_are_sound(const rig_pack *pack, const rig_track_row *track)
{
    const rig_key_row *keys = RIG_ROWS(pack, key) + track->keys.first;
    bool is_of_indices = track->channel >= RIG_LOOK && track->channel <= RIG_ORDER;
    rig_span range = is_of_indices ? index_range(pack, track) : (rig_span){0, 0};
    for (int32_t i = 0; i < track->keys.count; i++) {
        int32_t index = (int32_t)keys[i].value;
        bool is_none = index == -1 && track->channel != RIG_HOLDER;
        bool is_index = (float)index == keys[i].value && (is_none || is_within(range, index)) &&
                        keys[i].curve == RIG_CURVE_STEP;
        if (keys[i].time < (i > 0 ? keys[i - 1].time : 0) || (is_of_indices && !is_index))
            return false;
    }
    return track->keys.count > 0;
}

static int64_t track_rank(const rig_track_row *track)
{
    int64_t group = rig_channel_group(track->channel);
    return (group * (RIG_NAMED_ROW_LIMIT + 1) + track->subject) * (RIG_MORPH + 1) + track->channel;
}

static bool has_subject(const rig_pack *pack, const rig_track_row *track)
{
    if (track->channel == RIG_ORDER)
        return track->subject == 0;
    if (track->channel > RIG_ORDER && pack->version == 1)
        return false;
    if (track->channel == RIG_MORPH)
        return track->subject < RIG_COUNT(pack, morph);
    if (track->channel < RIG_RED)
        return track->subject < RIG_COUNT(pack, bone);
    return track->subject < RIG_COUNT(pack, slot);
}

static bool tracks_are_sound(const rig_pack *pack, const rig_clip_row *clip)
{
    const rig_track_row *tracks = RIG_ROWS(pack, track) + clip->tracks.first;
    for (int32_t i = 0; i < clip->tracks.count; i++) {
        bool in_order = i == 0 || track_rank(&tracks[i - 1]) < track_rank(&tracks[i]);
        if (!has_subject(pack, &tracks[i]) || !in_order || !keys_are_sound(pack, &tracks[i]))
            return false;
    }
    return true;
}

static bool events_are_in_order(const rig_pack *pack, const rig_clip_row *clip)
{
    const rig_event_row *events = RIG_ROWS(pack, event) + clip->events.first;
    for (int32_t i = 0; i < clip->events.count; i++) {
        if (events[i].time < (i > 0 ? events[i - 1].time : 0))
            return false;
    }
    return true;
}

/* A flipbook's frames are the keys of its first track. */
static bool frames_have_keys(const rig_pack *pack, const rig_clip_row *clip)
{
    const rig_track_row *first = RIG_ROWS(pack, track) + clip->tracks.first;
    return clip->frames == 0 || (clip->tracks.count > 0 && first->keys.count == clip->frames);
}

static bool clips_are_sound(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, clip); i++) {
        const rig_clip_row *clip = &RIG_ROWS(pack, clip)[i];
        if (clip->duration < 0 || !tracks_are_sound(pack, clip) ||
            !events_are_in_order(pack, clip) || !frames_have_keys(pack, clip))
            return false;
    }
    return true;
}

static bool curves_match_keys(const rig_pack *pack)
{
    int32_t wanted = 0;
    for (int32_t i = 0; i < RIG_COUNT(pack, key); i++)
        wanted += RIG_ROWS(pack, key)[i].curve == RIG_CURVE_BEZIER;
    return wanted == RIG_COUNT(pack, curve);
}

bool rig_validate(rig_pack *pack, rig_error *error)
{
    const char *fault = NULL;
    if (RIG_COUNT(pack, rig) != 1 || RIG_COUNT(pack, skin) == 0)
        fault = "it has no RIG or no SKIN";
    else if (!parents_come_first(pack))
        fault = "a bone comes before its parent";
    else if (!images_lie_on_their_pages(pack))
        fault = "an image lies off its page";
    else if (!slots_show_their_own_looks(pack))
        fault = "a slot shows another's look";
    else if (!orders_list_each_slot_once(pack) || !skins_have_whole_orders(pack))
        fault = "a draw order does not list each slot once";
    else if (!clips_are_sound(pack))
        fault = "a clip's tracks, keys or events are out of order or of range";
    else if (!curves_match_keys(pack))
        fault = "its curves do not match its keys";
    else
        fault = rig_mesh_fault(pack);
    return !fault || rig_fail(error, RIG_DAMAGED, fault);
}
