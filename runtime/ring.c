/* The blend ring: which clips to play for a heading, and how fast. */
#include <math.h>
#include <string.h>

#include "layers.h"

#define HALF_TURN (RIG_FULL_TURN / 2)
#define DEFAULT_RATE_CAP 1.8F
#define DEFAULT_SWEEP 540.0F

/* Warping keeps its clip until another is nearer by this much, so a diagonal does not flicker. */
#define LOYALTY_DEGREES 10.0F

static bool flips_first_bone(const rig_pack *pack, const rig_clip *clip)
{
    if (RIG_COUNT(pack, bone) == 0)
        return false;
    rig_batch batch;
    rig_sample_batch(pack, clip, 0, (rig_span){0, 1}, &batch);
    return batch.cells[rig_cell(0, RIG_SCALE_X)] < 0;
}

static void read_ring(const rig_pack *pack, const rig_ring_row *row, rig_ring *ring)
{
    memset(ring, 0, sizeof *ring);
    ring->count = row->spokes.count < RIG_SPOKE_LIMIT ? row->spokes.count : RIG_SPOKE_LIMIT;
    ring->cycle = row->cycle;
    ring->rate_cap = row->rate_cap;
    ring->warp = row->warp;
    for (int32_t i = 0; i < ring->count; i++) {
        const rig_spoke_row *spoke = &RIG_ROWS(pack, spoke)[row->spokes.first + i];
        const char *name = rig_text(pack, spoke->clip);
        const rig_clip *clip = rig_find_clip(pack, name);
        ring->spokes[i] = (rig_spoke){name, clip, spoke->heading, spoke->speed, spoke->offset};
        ring->spokes[i].mirrored = flips_first_bone(pack, clip);
    }
}

const rig_ring_row *rig_ring_named(const rig_pack *pack, const char *name)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, ring); i++) {
        const rig_ring_row *row = &RIG_ROWS(pack, ring)[i];
        if (!name || strcmp(name, rig_text(pack, row->name)) == 0)
            return row;
    }
    return NULL;
}

int rig_find_ring(const rig_pack *pack, const char *name, rig_ring *ring)
{
    const rig_ring_row *row = rig_ring_named(pack, name);
    if (row)
        read_ring(pack, row, ring);
    return row != NULL;
}

static float wrap(float value, float period)
{
    float wrapped = fmodf(value, period);
    wrapped += wrapped < 0 ? period : 0;
    return wrapped < period ? wrapped : 0; /* which also covers what is not a number */
}

static float turn_between(float from, float to)
{
    return wrap(to - from + HALF_TURN, RIG_FULL_TURN) - HALF_TURN;
}

static int32_t choose_goal(const rig_ring *ring, int32_t kept, float heading)
{
    int32_t nearest = 0;
    float least = RIG_FULL_TURN;
    for (int32_t i = 0; i < ring->count; i++) {
        float away = fabsf(turn_between(heading, ring->spokes[i].heading));
        away -= i == kept ? LOYALTY_DEGREES : 0;
        if (away < least) {
            least = away;
            nearest = i;
        }
    }
    return nearest;
}

/* `goal` counts from 1, so that a zeroed gait has none, and begins on its clip with no sweep. */
static float sweep_heading(const rig_ring *ring, rig_gait *gait, float heading, float seconds)
{
    int32_t kept = gait->goal - 1, goal = choose_goal(ring, kept, heading);
    float target = ring->spokes[goal].heading, left = turn_between(gait->heading, target);
    float reach = (ring->sweep > 0 ? ring->sweep : DEFAULT_SWEEP) * seconds;
    gait->goal = goal + 1;
    return kept < 0 || fabsf(left) <= reach ? target : gait->heading + copysignf(reach, left);
}

/* By angle between the neighbours on either side, so the blend's heading is the one asked for.
 * Halfway to its mirror image a character has no width, so there the nearer clip plays alone. */
static void weigh(const rig_ring *ring, rig_gait *gait)
{
    float behind = RIG_FULL_TURN, ahead = RIG_FULL_TURN;
    gait->spokes[0] = gait->spokes[1] = 0;
    for (int32_t i = 0; i < ring->count; i++) {
        float past = wrap(gait->heading - ring->spokes[i].heading, RIG_FULL_TURN);
        if (past < behind) {
            behind = past;
            gait->spokes[0] = i;
        }
        if (RIG_FULL_TURN - past < ahead) {
            ahead = RIG_FULL_TURN - past;
            gait->spokes[1] = i;
        }
    }
    gait->weights[1] = behind / (behind + ahead);
    if (!ring->spokes[gait->spokes[0]].mirrored != !ring->spokes[gait->spokes[1]].mirrored)
        gait->weights[1] = behind < ahead ? 0.0F : 1.0F;
    gait->weights[0] = 1 - gait->weights[1];
}

/* Chooses a ring's two clips, and gives the ground speed of their blend. */
static float head(const rig_ring *ring, rig_gait *gait, float heading, float seconds)
{
    heading = rig_is_finite(heading) ? heading : gait->heading + gait->warp;
    bool warps = ring->warp || ring->count == 1;
    gait->heading = warps ? sweep_heading(ring, gait, heading, seconds) : turn_between(0, heading);
    gait->warp = turn_between(gait->heading, heading);
    weigh(ring, gait);
    return gait->weights[0] * ring->spokes[gait->spokes[0]].speed +
           gait->weights[1] * ring->spokes[gait->spokes[1]].speed;
}

static void place(const rig_ring *ring, rig_gait *gait, float share)
{
    for (int i = 0; i < 2; i++) {
        const rig_spoke *spoke = &ring->spokes[gait->spokes[i]];
        const rig_clip_row *clip = (const rig_clip_row *)spoke->clip;
        gait->clips[i] = spoke->clip;
        gait->weights[i] *= share;
        gait->seconds[i] =
            wrap(gait->phase + spoke->offset, 1) * (clip ? clip->duration : ring->cycle);
    }
}

static bool is_sound(const rig_ring *ring)
{
    return ring->count >= 1 && ring->count <= RIG_SPOKE_LIMIT && ring->cycle > 0;
}

/* Blending two gaits blends their strides, so the pace goes by that and not by their speeds. */
float rig_move_gaits(const rig_ring *rings, int count, rig_gait *gaits, float heading, float speed,
                     float seconds)
{
    const rig_ring *slow = rings, *fast = rings + count - 1;
    if (!is_sound(slow) || !is_sound(fast))
        return 0;
    seconds = rig_is_finite(seconds) ? fmaxf(seconds, 0) : 0;
    speed = rig_is_finite(speed) ? speed : 0;
    float least = head(slow, gaits, heading, seconds);
    float most = count > 1 ? head(fast, gaits + 1, heading, seconds) : least;
    float running = most > least ? rig_clamp((speed - least) / (most - least), 1) : 0;

    float cycle = rig_mix(slow->cycle, fast->cycle, running);
    float own =
        running > 0 ? rig_mix(least * slow->cycle, most * fast->cycle, running) / cycle : least;
    float cap = fast->rate_cap > 0 ? fast->rate_cap : DEFAULT_RATE_CAP;
    float needed = own > 0 ? speed / own : 1, rate = fminf(fmaxf(needed, 0), cap);
    float cycles = rate * seconds / cycle, phase = wrap(gaits->phase + cycles, 1);
    for (int i = 0; i < count; i++) {
        gaits[i].capped = needed > cap;
        gaits[i].rate = rate;
        gaits[i].phase = phase;
        place(&rings[i], &gaits[i], i == 0 ? 1 - running : running);
    }
    return cycles;
}

void rig_advance_gait(const rig_ring *ring, rig_gait *gait, float heading, float speed,
                      float seconds)
{
    rig_move_gaits(ring, 1, gait, heading, speed, seconds);
}

void rig_advance_gaits(const rig_ring rings[2], rig_gait gaits[2], float heading, float speed,
                       float seconds)
{
    rig_move_gaits(rings, 2, gaits, heading, speed, seconds);
}
