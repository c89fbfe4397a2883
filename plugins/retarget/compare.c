/* Measures how well a clip on one figure follows its source on another. It goes by where the joints
 * are, and takes nothing on trust from the transfer. */
#include "steps.h"
#include "trail.h"

/* A spot is planted while it is below this share of its lift, or this many legs, at under this
 * haste. */
#define LOW_SHARE 0.3
#define ALWAYS_LOW 0.02
#define STILL 0.5

struct subject {
    struct pose pose;
    double leg;
    struct trail trail;
};

struct worst {
    double value;
    int bone; /* of the result */
    double time;
};

static void note(struct worst *worst, double value, int bone, double time)
{
    if (value > worst->value)
        *worst = (struct worst){value, bone, time};
}

static struct subject *subject_of(rm_call *call, rm_value figure, rm_value tracks)
{
    struct subject *subject = rm_alloc(call, 1, sizeof *subject);
    subject->pose.figure = figure_from_value(call, figure);
    subject->pose.poser = figure_poser(call, subject->pose.figure, (rm_value){RM_NIL});
    subject->leg = pose_leg_length(&subject->pose);
    if (!(subject->leg > 0))
        rm_fail(call, "its legs have no length at rest; export it with its bind pose");
    subject->pose.poser = figure_poser(call, subject->pose.figure, tracks);
    return subject;
}

static int bone_of(const struct subject *subject, enum side side, enum spot spot)
{
    const struct half *half = &subject->pose.figure->halves[side];
    return spot == TOE ? half->toe : half->leg[END];
}

static struct print play(const struct subject *subject, double time)
{
    const struct pose *pose = &subject->pose;
    struct print print;
    poser_play(&pose->poser, time);
    print.seat = vector_scale(pose_seat(pose), 1 / subject->leg);
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum spot spot = ANKLE; spot < SPOTS; spot++) {
            int bone = bone_of(subject, side, spot);
            struct vector point =
                pose_point(pose, bone == NO_BONE ? bone_of(subject, side, ANKLE) : bone);
            print.spots[side][spot] = vector_scale(point, 1 / subject->leg);
        }
    }
    return print;
}

static void compare_limb(const struct pose *source, const int *old, const struct pose *result,
                         const int *new, double time, struct worst *worst)
{
    for (enum joint joint = UPPER; joint < END; joint++) {
        if (old[joint] == NO_BONE || old[joint + 1] == NO_BONE || new[joint] == NO_BONE ||
            new[joint + 1] == NO_BONE)
            continue;
        double degrees = degrees_between(pose_way(source, old[joint], old[joint + 1]),
                                         pose_way(result, new[joint], new[joint + 1]));
        note(worst, degrees, new[joint], time);
    }
}

static bool is_planted(const struct trail *trail, int frame, enum side side, enum spot spot)
{
    double lowest = trail->lowest[side][spot];
    double low = lowest + fmax(LOW_SHARE * (trail->highest[side][spot] - lowest), ALWAYS_LOW);
    return trail->prints[frame].spots[side][spot].y < low &&
           trail->prints[frame + 1].spots[side][spot].y < low &&
           trail_haste(trail, frame, side, spot) < STILL;
}

/* How far a spot gets from where it was planted. */
struct slide {
    struct vector way;
    double furthest;
};

static void slide_on(struct slide *slide, struct vector step)
{
    slide->way = vector_add(slide->way, level_part(step));
    slide->furthest = fmax(slide->furthest, vector_length(slide->way));
}

/* A loop is gone through twice, for the plant that lies across its seam. */
static void compare_plants(const struct subject *source, const struct subject *result, bool loops,
                           enum side side, enum spot spot, struct worst *worst)
{
    int steps = source->trail.grid.count - 1, began = 0;
    struct slide old = {0}, new = {0};
    for (int step = 0; step <= steps * (1 + loops); step++) {
        int frame = steps > 0 ? step % steps : 0;
        if (step < steps * (1 + loops) && is_planted(&source->trail, frame, side, spot)) {
            slide_on(&old, trail_step(&source->trail, frame, side, spot));
            slide_on(&new, trail_step(&result->trail, frame, side, spot));
            continue;
        }
        note(worst, new.furthest - old.furthest, bone_of(result, side, spot),
             grid_time(&source->trail.grid, began));
        old = new = (struct slide){0};
        began = frame;
    }
}

static rm_value worst_to_value(rm_call *call, const struct worst *worst)
{
    rm_value value = rm_new_table(call);
    rm_set(call, value, "value", rm_number(worst->value));
    rm_set(call, value, "bone", rm_number(worst->bone + 1));
    rm_set(call, value, "seconds", rm_number(worst->time));
    return value;
}

rm_value retarget_compare(rm_call *call, const rm_value *arguments)
{
    struct subject *source = subject_of(call, arguments[0], arguments[1]);
    struct subject *result = subject_of(call, arguments[2], arguments[3]);
    /* Half as many poses again, so that most fall between the result's keys. */
    struct grid grid = grid_of(call, &result->pose.poser.clip);
    if (grid.count > 1) {
        grid.count += grid.count / 2;
        grid.step = (grid.span.last - grid.span.first) / (grid.count - 1);
    }
    source->trail = trail_new(call, grid);
    result->trail = trail_new(call, grid);
    const struct half *old = source->pose.figure->halves, *new = result->pose.figure->halves;
    struct worst limb = {0, new->leg[UPPER]}, slide = {0, new->leg[END]};
    for (int frame = 0; frame < grid.count; frame++) {
        double time = grid_time(&grid, frame);
        source->trail.prints[frame] = play(source, time);
        result->trail.prints[frame] = play(result, time);
        for (enum side side = LEFT; side < SIDES; side++) {
            compare_limb(&source->pose, old[side].arm, &result->pose, new[side].arm, time, &limb);
            compare_limb(&source->pose, old[side].leg, &result->pose, new[side].leg, time, &limb);
        }
    }
    trail_close(call, &source->trail);
    /* In legs, the ground goes as fast under both. */
    result->trail.belt = source->trail.belt;
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum spot spot = ANKLE; spot < SPOTS; spot++) {
            if (bone_of(source, side, spot) != NO_BONE && bone_of(result, side, spot) != NO_BONE)
                compare_plants(source, result, arguments[4].boolean, side, spot, &slide);
        }
    }
    rm_value value = rm_new_table(call);
    rm_set(call, value, "seconds", rm_number(grid.span.last - grid.span.first));
    rm_set(call, value, "limb", worst_to_value(call, &limb));
    rm_set(call, value, "slide", worst_to_value(call, &slide));
    return value;
}
