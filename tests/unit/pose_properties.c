/* What holds for every pose, tried on seeded random rigs on both sides of a batch's size. */
#define RIG_NO_SIMD /* for the copy of the runtime below; the library keeps its vectors */
#include <math.h>
#include <pack.h>
#include <pthread.h>

#include "support/rigs.h"
#include "support/unit.h"

/* The plain C path, under other names. */
#define rig_pose plain_pose
#define rig_pose_many plain_pose_many
#define rig_is_on plain_is_on
#define rig_draw plain_draw
#define rig_list_quads plain_list_quads
#define rig_draw_shadows plain_draw_shadows
#define rig_draw_many plain_draw_many
#define rig_pose_mark plain_pose_mark
#define rig_place_mesh plain_place_mesh
#define rig_list_triangles plain_list_triangles
#define rig_draw_triangles plain_draw_triangles
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#include <draw.c>       // NOLINT(bugprone-suspicious-include)
#include <mesh_place.c> // NOLINT(bugprone-suspicious-include)
#include <pose.c>       // NOLINT(bugprone-suspicious-include)
#include <triangles.c>  // NOLINT(bugprone-suspicious-include)
#undef rig_draw_triangles
#undef rig_pose
#undef rig_pose_many
#undef rig_is_on
#undef rig_draw
#undef rig_draw_shadows
#undef rig_draw_many
#undef rig_pose_mark
_Static_assert(_Alignof(lanes) == _Alignof(float), "the copy must take the plain path");

enum {
    MOST_BONES = 130,
    TRIALS = 60,
    THREADS = 4
};

struct posed {
    rig_matrix bones[MOST_BONES];
    rig_quad quads[MOST_BONES];
    int count;
};

struct trial {
    struct arena arena;
    uint64_t seed;
    const rig_pack *pack;
    int bone_count;
    rig_pose_desc desc;
};

static struct posed pose(const rig_pack *pack, rig_pose_desc desc)
{
    struct posed posed = {0};
    rig_pose(pack, &desc, posed.bones);
    posed.count = rig_draw(pack, &desc, posed.bones, posed.quads);
    return posed;
}

typedef void property(struct trial *trial);

static void run_trials(void **state)
{
    property *check = (property *)*state;
    static const int sizes[] = {1, 3, 18, RIG_BATCH, RIG_BATCH + 1, MOST_BONES};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct trial trial = {.seed = i + 1, .bone_count = sizes[i]};
        trial.pack = rigs_open(&trial.arena, rigs_random(&trial.arena, &trial.seed, sizes[i]));
        for (int j = 0; j < TRIALS; j++) {
            trial.desc = rigs_random_pose(&trial.arena, &trial.seed, trial.pack);
            check(&trial);
        }
        arena_free(&trial.arena);
    }
}

static void assert_same_pose(const rig_pack *pack, rig_pose_desc left, rig_pose_desc right)
{
    struct posed first = pose(pack, left), second = pose(pack, right);
    assert_memory_equal(&first, &second, sizeof first);
}

static void assert_near_matrix(rig_matrix left, rig_matrix right)
{
    assert_true(hypotf(left.a - right.a, left.c - right.c) < 1e-3F);
    assert_true(hypotf(left.b - right.b, left.d - right.d) < 1e-3F);
    assert_true(hypotf(left.x - right.x, left.y - right.y) < 0.02F);
}

static bool is_at_or_below(const rig_pack *pack, int bone, const uint8_t *set)
{
    return bone >= 0 && (set[bone] || is_at_or_below(pack, rig_bone_parent(pack, bone), set));
}

static double cubic(double a, double b, double c, double d, double t)
{
    return pow(1 - t, 3) * a + 3 * pow(1 - t, 2) * t * b + 3 * (1 - t) * t * t * c + t * t * t * d;
}

/* The format's rules, followed plainly and in doubles. `time` is not before the first key. */
static double follow_keys(const rig_pack *pack, rig_span span, double time)
{
    const rig_key_row *key = RIG_ROWS(pack, key) + span.first, *last = key + span.count - 1;
    while (key < last && key[1].time <= time)
        key++;
    if (key == last || key->curve == RIG_CURVE_STEP)
        return key->value;
    if (key->curve == RIG_CURVE_LINEAR)
        return key->value +
               (key[1].value - key->value) * (time - key->time) / (key[1].time - key->time);
    const rig_curve_row *curve = RIG_ROWS(pack, curve);
    for (const rig_key_row *earlier = RIG_ROWS(pack, key); earlier < key; earlier++)
        curve += earlier->curve == RIG_CURVE_BEZIER;
    double from_time = key->time, from = key->value;
    for (int piece = 1;; piece++) {
        double t = (double)piece / RIG_CURVE_PIECES;
        double to_time = cubic(key->time, curve->time1, curve->time2, key[1].time, t);
        double to = cubic(key->value, curve->value1, curve->value2, key[1].value, t);
        if (time < to_time)
            return from + (to - from) * (time - from_time) / (to_time - from_time);
        from_time = to_time;
        from = to;
    }
}

static rig_matrix expected_matrix(const struct trial *trial, int index, rig_matrix parent)
{
    const rig_clip_row *clip = (const rig_clip_row *)trial->desc.clip;
    const rig_bone_row *bone = &RIG_ROWS(trial->pack, bone)[index];
    double keyed[RIG_PROPERTIES] = {[RIG_SCALE_X] = 1, [RIG_SCALE_Y] = 1};
    for (int i = 0; clip && i < clip->tracks.count; i++) {
        const rig_track_row *track = &RIG_ROWS(trial->pack, track)[clip->tracks.first + i];
        double time = fminf(fmaxf(trial->desc.seconds, 0), clip->duration);
        if (track->subject == index && track->channel < RIG_PROPERTIES &&
            time >= RIG_ROWS(trial->pack, key)[track->keys.first].time)
            keyed[track->channel] = follow_keys(trial->pack, track->keys, time);
    }
    double turn = bone->rotation + keyed[RIG_ROTATION];
    double x_turn = (turn + bone->shear_x + keyed[RIG_SHEAR_X]) * M_PI / 180;
    double y_turn = (turn + bone->shear_y + keyed[RIG_SHEAR_Y]) * M_PI / 180;
    double width = bone->scale_x * keyed[RIG_SCALE_X], height = bone->scale_y * keyed[RIG_SCALE_Y];
    float a = (float)(cos(x_turn) * width), b = (float)(-sin(y_turn) * height);
    float c = (float)(sin(x_turn) * width), d = (float)(cos(y_turn) * height);
    float x = (float)(bone->x + keyed[RIG_X]), y = (float)(bone->y + keyed[RIG_Y]);
    return (rig_matrix){parent.a * a + parent.b * c,
                        parent.a * b + parent.b * d,
                        parent.c * a + parent.d * c,
                        parent.c * b + parent.d * d,
                        parent.a * x + parent.b * y + parent.x,
                        parent.c * x + parent.d * y + parent.y};
}

static void a_clip_follows_its_keys(struct trial *trial)
{
    rig_pose_desc *desc = &trial->desc;
    desc->layer_count = 0;
    if (random_below(&trial->seed, 2)) /* exactly on keys, too */
        desc->seconds = roundf(desc->seconds * 8) / 8;
    struct posed posed = pose(trial->pack, *desc);
    rig_matrix root = {(float)desc->mirror * desc->scale, 0, 0, desc->scale, desc->x, desc->y};
    for (int i = 0; i < trial->bone_count; i++) {
        int parent = rig_bone_parent(trial->pack, i);
        assert_near_matrix(posed.bones[i],
                           expected_matrix(trial, i, parent < 0 ? root : posed.bones[parent]));
    }
}

static void switching_off_leaves_the_rest_bit_identical(struct trial *trial)
{
    struct posed whole = pose(trial->pack, trial->desc);
    trial->desc.off = random_flags(&trial->arena, &trial->seed, trial->bone_count, 8);
    struct posed maimed = pose(trial->pack, trial->desc);
    for (int i = 0; i < trial->bone_count; i++) {
        assert_int_equal(rig_is_on(&maimed.bones[i]),
                         !is_at_or_below(trial->pack, i, trial->desc.off));
        if (rig_is_on(&maimed.bones[i]))
            assert_memory_equal(&maimed.bones[i], &whole.bones[i], sizeof(rig_matrix));
    }
    int kept = 0;
    for (int i = 0; i < whole.count; i++) {
        int holder = rig_sample_slot(trial->pack, &trial->desc, whole.quads[i].slot).holder;
        if (rig_is_on(&maimed.bones[holder]))
            assert_memory_equal(&maimed.quads[kept++], &whole.quads[i], sizeof(rig_quad));
    }
    assert_int_equal(kept, maimed.count);
}

static void a_mask_moves_other_bones_by_exactly_nothing(struct trial *trial)
{
    uint8_t mask[MOST_BONES] = {0}, top[MOST_BONES] = {0};
    int bone = random_below(&trial->seed, trial->bone_count);
    rig_select_branch(trial->pack, bone, 1, mask);
    top[bone] = 1;
    rig_layer layer = {rig_clip_at(trial->pack, 1), 0.4F, 0.7F, random_below(&trial->seed, 3),
                       mask};
    trial->desc.layers = &layer;
    trial->desc.layer_count = 0;
    struct posed plain = pose(trial->pack, trial->desc);
    trial->desc.layer_count = 1;
    struct posed layered = pose(trial->pack, trial->desc);
    for (int i = 0; i < trial->bone_count; i++) {
        assert_int_equal(mask[i], is_at_or_below(trial->pack, i, top));
        if (!mask[i])
            assert_memory_equal(&plain.bones[i], &layered.bones[i], sizeof(rig_matrix));
    }
}

static void a_fade_is_exact_at_both_ends_and_into_itself(struct trial *trial)
{
    rig_pose_desc from = trial->desc, to = from, fading = from;
    from.layer_count = to.layer_count = 0;
    to.clip = rig_clip_at(trial->pack, random_below(&trial->seed, 4));
    to.seconds = random_between(&trial->seed, 0, 1);
    rig_layer layer = {to.clip, to.seconds, 0};
    fading.layers = &layer;
    fading.layer_count = 1;
    assert_same_pose(trial->pack, fading, from);
    layer.weight = 1;
    assert_same_pose(trial->pack, fading, to);
    layer = (rig_layer){from.clip, from.seconds, random_between(&trial->seed, 0, 1)};
    assert_same_pose(trial->pack, fading, from);
}

static void a_fade_is_the_same_from_either_side(struct trial *trial)
{
    float weight = random_between(&trial->seed, 0, 1);
    rig_layer in = {rig_clip_at(trial->pack, 0), 0.3F, weight};
    rig_layer out = {trial->desc.clip, trial->desc.seconds, 1 - weight};
    rig_pose_desc forth = {out.clip, out.seconds, .layers = &in, .layer_count = 1};
    rig_pose_desc back = {in.clip, in.seconds, .layers = &out, .layer_count = 1};
    struct posed first = pose(trial->pack, forth), second = pose(trial->pack, back);
    for (int i = 0; i < trial->bone_count; i++)
        assert_near_matrix(first.bones[i], second.bones[i]);
    assert_int_equal(first.count, second.count);
    for (int i = 0; i < first.count; i++) {
        assert_int_equal(first.quads[i].slot, second.quads[i].slot);
        assert_true(fabsf(first.quads[i].colour[0] - second.quads[i].colour[0]) < 1e-5F);
    }
}

static void a_clip_added_to_rest_is_that_clip(struct trial *trial)
{
    rig_layer layer = {trial->desc.clip, trial->desc.seconds, 1, RIG_LAYER_ADDITIVE};
    struct posed played = pose(trial->pack, (rig_pose_desc){layer.clip, layer.seconds});
    struct posed added = pose(trial->pack, (rig_pose_desc){.layers = &layer, .layer_count = 1});
    for (int i = 0; i < trial->bone_count; i++)
        assert_near_matrix(played.bones[i], added.bones[i]);
}

static void a_mirror_negates_x_exactly(struct trial *trial)
{
    trial->desc.x = 0;
    struct posed right = pose(trial->pack, trial->desc);
    trial->desc.mirror *= -1;
    struct posed left = pose(trial->pack, trial->desc);
    for (int i = 0; i < right.count; i++) {
        for (int j = 0; j < 8; j++)
            assert_true(left.quads[i].corners[j] == right.quads[i].corners[j] * (j % 2 ? 1 : -1));
    }
}

static void plain_c_gives_the_same_bits(struct trial *trial)
{
    rig_override spin = {0, RIG_BONE_ROTATION, powf(-3, (float)random_below(&trial->seed, 17))};
    if (random_below(&trial->seed, 2)) /* halfway between right angles, where rounding ties */
        spin.value = 45 * (float)(random_below(&trial->seed, 17) - 8);
    trial->desc.overrides = &spin;
    trial->desc.override_count = 1;
    struct posed usual = pose(trial->pack, trial->desc), plain = {0};
    plain_pose(trial->pack, &trial->desc, plain.bones);
    plain.count = plain_draw(trial->pack, &trial->desc, plain.bones, plain.quads);
    assert_memory_equal(&usual, &plain, sizeof usual);
}

static void plain_c_gives_the_same_triangles(struct trial *trial)
{
    struct arena *arena = &trial->arena;
    const rig_pack *pack =
        rigs_open(arena, rigs_random_bending(arena, &trial->seed, trial->bone_count + 1));
    rig_pose_desc desc = rigs_random_pose(arena, &trial->seed, pack);
    desc.skin = NULL;
    rig_matrix bones[MOST_BONES + 1];
    rig_triangles usual = rigs_new_list(arena, rig_triangles_room(pack));
    rig_triangles plain = rigs_new_list(arena, usual.room);
    ((rig_pack *)pack)->has_avx &= random_below(&trial->seed, 2); /* so that SSE2 gets its turn */
    rig_pose(pack, &desc, bones);
    assert_int_equal(rig_draw_triangles(pack, &desc, bones, &usual),
                     plain_draw_triangles(pack, &desc, bones, &plain));
    assert_memory_equal(&usual.used, &plain.used, sizeof usual.used);
    assert_memory_equal(usual.positions, plain.positions,
                        (size_t)usual.used.vertices * sizeof(float[2]));
    assert_memory_equal(usual.uvs, plain.uvs, (size_t)usual.used.vertices * sizeof(float[2]));
}

static void many_at_once_are_as_one_by_one(struct trial *trial)
{
    rig_pose_desc descs[] = {trial->desc,
                             rigs_random_pose(&trial->arena, &trial->seed, trial->pack)};
    struct posed second = pose(trial->pack, descs[1]);
    rig_matrix bones[2 * MOST_BONES];
    rig_quad quads[2 * MOST_BONES];
    int32_t ends[2];
    rig_pose_many(trial->pack, descs, 2, bones);
    int total = rig_draw_many(trial->pack, descs, 2, bones, quads, ends);
    assert_int_equal(ends[0], pose(trial->pack, descs[0]).count);
    assert_int_equal(ends[1], ends[0] + second.count);
    assert_int_equal(ends[1], total);
    assert_memory_equal(bones + trial->bone_count, second.bones, trial->bone_count * sizeof *bones);
    assert_memory_equal(quads + ends[0], second.quads, second.count * sizeof *quads);
}

static float miss(const rig_matrix *bone, const rig_goal *goal)
{
    return hypotf(bone->a * goal->tip_x + bone->b * goal->tip_y + bone->x - goal->x,
                  bone->c * goal->tip_x + bone->d * goal->tip_y + bone->y - goal->y);
}

/* The target is where the tip lies once the bone, or for a reach its parent, has been turned. */
static void steering_hits_what_can_be_hit_and_moves_nothing_else(struct trial *trial)
{
    int bone = random_below(&trial->seed, trial->bone_count);
    int parent = rig_bone_parent(trial->pack, bone), top = bone;
    if (parent >= 0 && random_below(&trial->seed, 2))
        top = parent;
    rig_override turn = {top, RIG_BONE_ROTATION, random_between(&trial->seed, -180, 180), 1};
    struct posed before = pose(trial->pack, trial->desc), steered = before;
    trial->desc.overrides = &turn;
    trial->desc.override_count = 1;
    struct posed turned = pose(trial->pack, trial->desc);
    rig_matrix end = turned.bones[bone];
    rig_goal goal = {bone, 6 * end.a + 8 * end.b + end.x, 6 * end.c + 8 * end.d + end.y, 6, 8};
    goal.bend = random_below(&trial->seed, 3) - 1;
    (top == bone ? rig_aim : rig_reach)(trial->pack, steered.bones, &goal, 1);
    assert_true(miss(&steered.bones[bone], &goal) < 0.01F);

    uint8_t branch[MOST_BONES] = {0};
    rig_select_branch(trial->pack, top, 1, branch);
    for (int i = 0; i < trial->bone_count; i++) {
        if (!branch[i])
            assert_memory_equal(&before.bones[i], &steered.bones[i], sizeof(rig_matrix));
        else if (top == bone || goal.bend == 0)
            assert_near_matrix(turned.bones[i], steered.bones[i]);
    }
    rig_place(trial->pack, before.bones, top, &turned.bones[top]);
    for (int i = 0; i < trial->bone_count; i++)
        assert_near_matrix(turned.bones[i], before.bones[i]);
}

struct job {
    const struct trial *trial;
    struct posed posed;
};

static void *pose_often(void *argument)
{
    struct job *job = argument;
    for (int i = 0; i < 10; i++)
        job->posed = pose(job->trial->pack, job->trial->desc);
    return NULL;
}

static void threads_share_a_pack(struct trial *trial)
{
    struct trial trials[THREADS];
    struct job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        trials[i].pack = trial->pack;
        trials[i].desc = rigs_random_pose(&trial->arena, &trial->seed, trial->pack);
        jobs[i].trial = &trials[i];
        assert_int_equal(pthread_create(&threads[i], NULL, pose_often, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        struct posed alone = pose(trial->pack, trials[i].desc);
        assert_memory_equal(&jobs[i].posed, &alone, sizeof alone);
    }
}

/* clang-format off */
#define PROPERTY(check) {#check, run_trials, NULL, NULL, (void *)(check)}
/* clang-format on */

UNIT_MAIN(PROPERTY(a_clip_follows_its_keys), PROPERTY(switching_off_leaves_the_rest_bit_identical),
          PROPERTY(a_mask_moves_other_bones_by_exactly_nothing),
          PROPERTY(a_fade_is_exact_at_both_ends_and_into_itself),
          PROPERTY(a_fade_is_the_same_from_either_side),
          PROPERTY(a_clip_added_to_rest_is_that_clip), PROPERTY(a_mirror_negates_x_exactly),
          PROPERTY(plain_c_gives_the_same_bits), PROPERTY(plain_c_gives_the_same_triangles),
          PROPERTY(many_at_once_are_as_one_by_one),
          PROPERTY(steering_hits_what_can_be_hit_and_moves_nothing_else),
          PROPERTY(threads_share_a_pack))
