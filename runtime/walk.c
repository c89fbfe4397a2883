/* Feet that are driven by distance. Each is kept as its offset from where it rests on the body, so
 * a planted foot stays put by giving back exactly what the body gains, on any path at any speed. */
#include <float.h>
#include <math.h>

#include "pack.h"

#define MOST_PLANTED 0.95F /* so that a foot has some time in which to swing */
#define EASE 0.15F         /* of a swing, at each end */
#define STRIDES_TO_START 0.125F
#define SHUFFLE_LIFT 0.5F /* of the pace's, for a foot that steps back to rest */

/* One move, in pixels of the pack. */
typedef struct travel {
    float x, y;
    float ahead_x, ahead_y; /* one stride in its direction */
    float strides;
} travel;

rig_pace rig_about_pace(const rig_pack *pack)
{
    if (RIG_COUNT(pack, pace) == 0)
        return (rig_pace){0};
    const rig_pace_row *row = RIG_ROWS(pack, pace);
    return (rig_pace){row->stride, row->planted, row->lift, row->settle};
}

/* Of a number that is not negative. A float past 2^23 has none. */
static float fraction(float number)
{
    return number < 1 / FLT_EPSILON ? number - (float)(int32_t)number : 0;
}

/* How much of its swing a foot has made at a share of its step. */
static float swung(const rig_pace *pace, float share)
{
    return rig_clamp((share - pace->planted) / (1 - pace->planted), 1);
}

/* What is left of the way, at an even speed with an ease in and out. A longer ease would leave the
 * foot trailing far behind the body, and then far ahead. */
static float way_left(float swing)
{
    float edge = swing < 1 - swing ? swing : 1 - swing;
    float covered = (edge < EASE ? edge * edge / (2 * EASE) : edge - EASE / 2) / (1 - EASE);
    return swing < 1 - swing ? 1 - covered : covered;
}

/* `from` is the share of its step that the foot had made. It lands as far ahead of rest as it will
 * lift off behind, and in the air it makes for that spot afresh, in case the body has turned. */
static bool step(rig_foot *foot, const rig_pace *pace, const travel *way, float from)
{
    bool lands = from + way->strides >= 1;
    float to = fraction(from + way->strides), landing = pace->planted / 2 - to;
    foot->x = lands ? way->ahead_x * landing : foot->x - way->x;
    foot->y = lands ? way->ahead_y * landing : foot->y - way->y;

    float swing = swung(pace, to), left = lands ? 1 : way_left(swung(pace, from));
    float closed = left > 0 ? 1 - way_left(swing) / left : 0;
    foot->x += (way->ahead_x * (landing + 1) - foot->x) * closed;
    foot->y += (way->ahead_y * (landing + 1) - foot->y) * closed;
    foot->lift = pace->lift * (1 - (2 * swing - 1) * (2 * swing - 1));
    foot->moving = swing > 0;
    return lands;
}

static int go(rig_stride *walk, const rig_pace *pace, const travel *way)
{
    int landed = 0;
    walk->weight = rig_clamp(walk->weight + way->strides / STRIDES_TO_START, 1);
    for (int i = 0; i < 2; i++) {
        /* At phase 0 the first foot is halfway through its stance and the second through its
         * swing: both are under the body, as they are at rest. */
        float share = fraction(walk->phase + (pace->planted + (float)i) / 2);
        landed |= step(&walk->feet[i], pace, way, share) << i;
        walk->feet[i].lift *= walk->weight;
    }
    walk->phase = fraction(walk->phase + way->strides);
    walk->still = 0;
    return landed;
}

/* The feet wait for half of the time, so that a game which moves only on some frames does not
 * drag them. Then they step back to rest. */
static void settle(rig_stride *walk, const rig_pace *pace, float elapsed)
{
    float before = rig_clamp(pace->settle - walk->still, pace->settle / 2);
    walk->still += rig_is_finite(elapsed) ? fmaxf(elapsed, 0) : 0;
    float after = rig_clamp(pace->settle - walk->still, pace->settle / 2);
    if (!(after > 0)) {
        *walk = (rig_stride){.still = walk->still};
    } else if (after < before) {
        float kept = after / before;
        walk->weight *= kept;
        for (rig_foot *foot = walk->feet; foot < walk->feet + 2; foot++) {
            float away = (fabsf(foot->x) + fabsf(foot->y)) * kept;
            float lift = fmaxf(foot->lift * kept, fminf(away, pace->lift * SHUFFLE_LIFT));
            *foot = (rig_foot){foot->x * kept, foot->y * kept, lift, lift > 0 || away > 0};
        }
    }
}

int rig_walk(const rig_pack *pack, rig_figure *figure, float dx, float dy, float elapsed)
{
    rig_pace pace = figure->pace ? *figure->pace : rig_about_pace(pack);
    pace.planted = rig_clamp(pace.planted, MOST_PLANTED);
    float scale = figure->scale != 0 ? figure->scale : 1;
    float x = dx / scale, y = dy / scale;
    float strides = sqrtf(x * x + y * y) / pace.stride;
    if (strides >= FLT_MIN && strides <= FLT_MAX)
        return go(&figure->walk, &pace, &(travel){x, y, x / strides, y / strides, strides});
    settle(&figure->walk, &pace, elapsed);
    return 0;
}

int rig_facing_of(float x, float y, int otherwise)
{
    int across = x < 0 ? RIG_FACING_LEFT : RIG_FACING_RIGHT;
    int along = y < 0 ? RIG_FACING_UP : RIG_FACING_DOWN;
    if (fabsf(y) > fabsf(x))
        return along;
    if (fabsf(x) > fabsf(y))
        return across;
    return fabsf(x) > 0 && otherwise != along ? across : otherwise;
}
