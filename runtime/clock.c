/* Time in a clip: wrapping it, and the events that a span of it passes. */
#include <float.h>
#include <math.h>

#include "pack.h"

float rig_clip_time(const rig_pack *pack, const rig_clip *clip, float seconds)
{
    const rig_clip_row *row = (const rig_clip_row *)clip;
    (void)pack;
    if (!row)
        return 0;
    if (rig_repeats(row) && !(seconds >= 0 && seconds < row->duration)) {
        seconds = fmodf(seconds, row->duration);
        if (seconds < 0)
            seconds += row->duration;
    }
    return rig_clamp(seconds, row->duration);
}

float rig_clip_travel(const rig_pack *pack, const rig_clip *clip, float seconds, float distance)
{
    const rig_clip_row *row = (const rig_clip_row *)clip;
    if (row && row->stride > 0 && rig_is_finite(distance))
        seconds += distance / row->stride * row->duration;
    return rig_clip_time(pack, clip, seconds);
}

/* Every whole cycle fills some of the capacity, so even an endless span ends. */
int rig_events(const rig_pack *pack, const rig_clip *clip, float from, float to, rig_event *events,
               int capacity)
{
    const rig_clip_row *row = (const rig_clip_row *)clip;
    if (!row || row->events.count == 0 || !(from < to && from >= -FLT_MAX))
        return 0;
    double start = rig_repeats(row) ? fmodf(from, row->duration) : from;
    if (rig_repeats(row) && start < 0)
        start += row->duration;
    double end = to - (from - start);
    int count = 0;
    do {
        const rig_event_row *event = RIG_ROWS(pack, event) + row->events.first;
        for (int32_t i = 0; i < row->events.count && count < capacity; i++, event++) {
            if (rig_is_passed(row, event, start, end))
                events[count++] = rig_event_of(pack, event);
        }
        start = 0;
        end -= row->duration;
    } while (rig_repeats(row) && end > 0 && count < capacity);
    return count;
}
