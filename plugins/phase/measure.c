/* Measures a clip in three dimensions: finds its cycle, and then the gait in that. */
#include "gait.h"
#include "lib/motion/edit.h"
#include "steps.h"
#include "take.h"
#include "timing.h"

/* A cycle longer than this share of its loop is that loop, found again. */
#define WHOLE_LOOP 0.75
/* A loop within this share of a whole number of cycles holds just that many. */
#define EVEN_CYCLES 0.02
/* In legs: a clip that is no loop, but whose ankles end this near their start, is nearly one. */
#define NEARLY_LOOPS 0.3

struct player {
    struct body body;
    struct poser poser;
    double seconds;
};

static void pose_player(const void *context, double phase, struct legs *legs)
{
    const struct player *player = context;
    *legs = body_legs(&player->body, &player->poser, phase * player->seconds);
}

static void describe_timing(rm_call *call, const struct timing *timing, rm_value result)
{
    static const char *const loops[] = {"no", "closed", "open"};
    rm_set(call, result, "duration_s", rm_number(timing->keys.last - timing->keys.first));
    rm_set(call, result, "first_key_s", rm_number(timing->keys.first));
    rm_set(call, result, "start_s", rm_number(timing->motion.first));
    rm_set(call, result, "keys", rm_number((double)timing->key_count));
    if (timing->interval > 0)
        rm_set(call, result, "key_rate_hz", rm_number(1 / timing->interval));
    rm_set(call, result, "loop", rm_string(loops[timing->loop]));
    rm_set(call, result, "stray_first_frame",
           rm_boolean(timing->motion.first > timing->keys.first));
}

static struct span window_in(rm_call *call, struct span motion, rm_value window)
{
    double first =
        rm_number_in(call, rm_item(window, 0), -INFINITY, motion.last, "the window's start");
    double last = rm_number_in(call, rm_item(window, 1), fmax(first, motion.first), INFINITY,
                               "the window's end");
    return (struct span){fmax(first, motion.first), fmin(last, motion.last)};
}

static bool nearly_loops(const struct body *body, const struct poser *poser, struct span span,
                         double leg_length)
{
    struct legs first = body_legs(body, poser, span.first);
    struct legs last = body_legs(body, poser, span.last);
    struct vector travel = vector_subtract(last.hips, first.hips);
    double gap = 0;
    for (enum side side = LEFT; side < SIDES; side++)
        gap += vector_distance(vector_add(first.ankles[side], travel), last.ankles[side]);
    return gap < NEARLY_LOOPS * leg_length;
}

/* What is to be measured, and the length of cycle that its phases are to be fractions of. */
struct choice {
    struct cut cut;
    double cycle_seconds, cycles;
    bool is_take;
};

static struct choice choose_cycle(const struct timing *timing, const struct take *take)
{
    double closing = timing->loop == LOOP_OPEN ? timing->interval : 0;
    double whole = timing->motion.last - timing->motion.first + closing;
    double mean =
        take->cycles > 0 ? (take->window.last - take->window.first) / take->cycles : whole;
    if (take->cycles == 0 || (timing->loop != LOOP_NO && mean > WHOLE_LOOP * whole))
        return (struct choice){{timing->motion, closing, timing->loop == LOOP_NO}, whole, 1};

    double count = round(whole / mean);
    bool even = fabs(whole / count / mean - 1) < EVEN_CYCLES && take->cycles > count - 2;
    if (timing->loop == LOOP_NO || !even) {
        struct cut cut = {take->cleanest, 0, true, true, take->facing_deg};
        return (struct choice){cut, mean, take->cycles, .is_take = true};
    }
    struct span first = {timing->motion.first, timing->motion.first + whole / count};
    return (struct choice){{first, 0, true}, whole / count, count};
}

/* Phases were measured from the start of the cut, and are told from the first key. */
static void tell_from_first_key(rm_call *call, const struct choice *choice, double first_key,
                                rm_value foot)
{
    static const char *const markers[] = {"plant", "mid_stance", "by_harmonic", "by_contact"};
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
        double time =
            choice->cut.span.first + rm_get(foot, markers[i]).number * cut_seconds(&choice->cut);
        rm_set(call, foot, markers[i],
               rm_number(fraction_of((time - first_key) / choice->cycle_seconds)));
    }
}

static void describe_take(rm_call *call, const struct take *take, rm_value result)
{
    rm_value window = rm_new_table(call);
    rm_push(call, window, rm_number(take->window.first));
    rm_push(call, window, rm_number(take->window.last));
    rm_set(call, result, "window_s", window);
    if (!rm_get(result, "in_place").boolean) {
        rm_set(call, result, "speed", rm_number(hypot(take->velocity.x, take->velocity.z)));
        rm_set(call, result, "heading_deg", rm_number(heading_of(take->velocity)));
    }
}

static bool measure_cut(rm_call *call, const struct body *body, const struct clip *clip,
                        struct cut cut, double leg_length, rm_value result)
{
    struct player player = {*body, .seconds = cut_seconds(&cut)};
    player.body.facing = body_turned(body, cut.turn_deg);
    cut.is_turned = false; /* turning the viewer is cheaper */
    struct clip cycle = clip_cut(call, body, clip, &cut);
    player.poser = body_poser(call, body, &cycle);
    return gait_measure(
        call, &(struct gait_source){pose_player, &player, player.seconds, leg_length}, result);
}

rm_value phase_measure(rm_call *call, const rm_value *arguments)
{
    struct body body = body_from_value(call, arguments[0]);
    struct clip clip = clip_from_blob(call, arguments[1], body.skeleton.count);
    struct poser poser = body_poser(call, &body, &clip);
    double leg_length = body_leg_length(&body, &poser, clip_span(&clip));
    struct timing timing = timing_of(call, &body, &clip, leg_length);
    rm_value result = rm_new_table(call), window = rm_get(arguments[2], "window");
    describe_timing(call, &timing, result);
    rm_set(call, result, "leg_length", rm_number(leg_length));
    if (window.type != RM_NIL) {
        timing.motion = window_in(call, timing.motion, window);
        timing.loop = LOOP_NO;
    }

    bool loops = timing.loop != LOOP_NO || nearly_loops(&body, &poser, timing.motion, leg_length);
    struct take take = take_search(call, &body, &poser, timing.motion, leg_length, loops);
    struct choice choice = choose_cycle(&timing, &take);
    if (timing.loop != LOOP_NO)
        rm_set(call, result, "cycle_s", rm_number(choice.cycle_seconds));
    if (!loops && take.cycles == 0) {
        gait_rule_out(call, body_legs(&body, &poser, timing.motion.first).hips,
                      body_legs(&body, &poser, timing.motion.last).hips, leg_length, result);
        return result;
    }
    if (!measure_cut(call, &body, &poser.clip, choice.cut, leg_length, result))
        return result;

    tell_from_first_key(call, &choice, timing.keys.first, rm_get(result, "left"));
    tell_from_first_key(call, &choice, timing.keys.first, rm_get(result, "right"));
    rm_set(call, result, "cycle_s", rm_number(choice.cycle_seconds));
    rm_set(call, result, "cycles", rm_number(choice.cycles));
    rm_set(call, result, "cut", cut_to_value(call, &choice.cut));
    if (choice.is_take)
        describe_take(call, &take, result);
    return result;
}
