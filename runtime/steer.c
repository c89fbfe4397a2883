/* Moves branches of a finished pose. Bones turn in their parent's space, as keys turn them, so
 * mirrors and uneven scales further up need no case of their own. */
#include <math.h>

#include "directions.h"
#include "pack.h"

/* Also a complex number: multiplying by one of length 1 turns. */
typedef struct vector {
    float x, y;
} vector;

/* To the space of the pose from that in which a bone turns, and back. Only the axes count. */
typedef struct frame {
    rig_matrix out, in;
} frame;

static const rig_matrix identity = {1, 0, 0, 1, 0, 0};

static vector times(vector left, vector right)
{
    return (vector){left.x * right.x - left.y * right.y, left.x * right.y + left.y * right.x};
}

static vector conjugate(vector v)
{
    return (vector){v.x, -v.y};
}

static float length_of(vector v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static vector direction_of(float degrees)
{
    directions four = directions_of(lanes_all(degrees));
    float parts[LANES];
    lanes_store(parts, lanes_join(four.cosine, 0, 0, four.sine, 0, 0));
    return (vector){parts[0], parts[2]};
}

static vector along_axes(const rig_matrix *matrix, vector v)
{
    return (vector){matrix->a * v.x + matrix->b * v.y, matrix->c * v.x + matrix->d * v.y};
}

static float determinant(const rig_matrix *matrix)
{
    return matrix->a * matrix->d - matrix->b * matrix->c;
}

static rig_matrix compose(rig_matrix outer, rig_matrix inner)
{
    lanes_store_matrix(&inner, lanes_compose(lanes_load_matrix(&outer), lanes_load_matrix(&inner)));
    return inner;
}

/* Inverts the axes alone. False if they are flat. */
static bool invert(const rig_matrix *matrix, rig_matrix *inverse)
{
    float area = determinant(matrix);
    if (!isnormal(area))
        return false;
    *inverse =
        (rig_matrix){matrix->d / area, -matrix->b / area, -matrix->c / area, matrix->a / area};
    return true;
}

static bool is_there(const rig_pack *pack, const rig_matrix *bones, int bone)
{
    return bone >= 0 && bone < RIG_COUNT(pack, bone) && rig_has_position(&bones[bone]);
}

static bool are_finite(float x, float y)
{
    return rig_is_finite(x) && rig_is_finite(y);
}

/* Applies the axes of `change` about the bone's origin, and puts that at its x, y. */
static void carry(const rig_pack *pack, rig_matrix *bones, int bone, rig_matrix change)
{
    lanes_matrix outer = lanes_load_matrix(&change);
    lanes pivot = lanes_load_matrix(&bones[bone]).origin;
    rig_span branch = pack->branches[bone];
    for (int32_t i = 0; i < branch.count; i++) {
        rig_matrix *member = &bones[pack->depth_first[branch.first + i]];
        lanes_matrix inner = lanes_load_matrix(member);
        inner.origin = lanes_subtract(inner.origin, pivot);
        lanes_store_matrix(member, lanes_compose(outer, inner));
    }
}

void rig_shift(const rig_pack *pack, rig_matrix *bones, int bone, float x, float y)
{
    if (!is_there(pack, bones, bone) || !are_finite(x, y))
        return;
    rig_span branch = pack->branches[bone];
    for (int32_t i = 0; i < branch.count; i++) {
        rig_matrix *member = &bones[pack->depth_first[branch.first + i]];
        member->x += x;
        member->y += y;
    }
}

void rig_place(const rig_pack *pack, rig_matrix *bones, int bone, const rig_matrix *matrix)
{
    if (!is_there(pack, bones, bone) || !are_finite(matrix->a, matrix->b) ||
        !are_finite(matrix->c, matrix->d) || !are_finite(matrix->x, matrix->y))
        return;
    rig_matrix wanted = *matrix, undo = identity;
    invert(&bones[bone], &undo);
    carry(pack, bones, bone, compose(wanted, undo));
    bones[bone] = wanted;
}

/* Above a root there is only a scale, which does not matter, and perhaps a mirror. */
static bool find_frame(const rig_pack *pack, const rig_matrix *bones, int bone, frame *space)
{
    int32_t parent = RIG_ROWS(pack, bone)[bone].parent;
    space->out = parent < 0 ? identity : bones[parent];
    if (parent < 0 && determinant(&bones[bone]) < 0)
        space->out.a = -1;
    return invert(&space->out, &space->in);
}

static vector way_to(const frame *space, const rig_matrix *bone, float x, float y)
{
    return along_axes(&space->in, (vector){x - bone->x, y - bone->y});
}

/* From a bone's origin to the goal's tip, which by default is `length` along it. */
static vector way_to_tip(const frame *space, const rig_matrix *bone, const rig_goal *goal,
                         float length)
{
    bool given = goal->tip_x != 0 || goal->tip_y != 0;
    vector tip = given ? (vector){goal->tip_x, goal->tip_y} : (vector){length, 0};
    return along_axes(&space->in, along_axes(bone, tip));
}

/* Turns a branch by that share of the angle between two directions. */
static void turn(const rig_pack *pack, rig_matrix *bones, int bone, const frame *space, vector from,
                 vector to, float weight)
{
    vector by = times(to, conjugate(from));
    float length = length_of(by);
    if (!isnormal(length) || !(weight > 0))
        return;
    by = (vector){by.x / length, by.y / length};
    if (weight < 1)
        by = direction_of(atan2f(by.y, by.x) / RADIANS_PER_DEGREE * weight);
    rig_matrix rotation = {by.x, -by.y, by.y, by.x, 0, 0};
    rig_matrix change = compose(space->out, compose(rotation, space->in));
    change.x = bones[bone].x;
    change.y = bones[bone].y;
    carry(pack, bones, bone, change);
}

void rig_aim(const rig_pack *pack, rig_matrix *bones, const rig_goal *goal, float weight)
{
    frame space;
    if (!is_there(pack, bones, goal->bone) || !find_frame(pack, bones, goal->bone, &space))
        return;
    const rig_matrix *bone = &bones[goal->bone];
    turn(pack, bones, goal->bone, &space, way_to_tip(&space, bone, goal, 1),
         way_to(&space, bone, goal->x, goal->y), weight);
}

/* The turn at a joint that puts the ends of two limbs that far apart: the law of cosines. */
static vector joint_turn(float upper, float lower, float distance, bool clockwise)
{
    float cosine = (distance * distance - upper * upper - lower * lower) / (2 * upper * lower);
    cosine = rig_clamp(cosine + 1, 2) - 1;
    float sine = sqrtf(1 - cosine * cosine);
    return (vector){cosine, clockwise ? sine : -sine};
}

void rig_reach_from(const rig_pack *pack, rig_matrix *bones, int base, const rig_goal *goal,
                    float weight)
{
    frame space;
    int joint = goal->bone;
    if (base < 0 || !is_there(pack, bones, joint) || !find_frame(pack, bones, base, &space))
        return;
    if (!are_finite(goal->x, goal->y) || !are_finite(goal->tip_x, goal->tip_y))
        return;
    vector upper = way_to(&space, &bones[base], bones[joint].x, bones[joint].y);
    vector lower = way_to_tip(&space, &bones[joint], goal, rig_bone_length(pack, joint));
    vector target = way_to(&space, &bones[base], goal->x, goal->y);
    float upper_length = length_of(upper), lower_length = length_of(lower);
    if (!isnormal(upper_length)) {
        turn(pack, bones, joint, &space, lower, target, weight);
        return;
    }
    bool clockwise = goal->bend != 0 ? goal->bend > 0 : times(lower, conjugate(upper)).y >= 0;
    vector bend = joint_turn(upper_length, lower_length, length_of(target), clockwise);
    float ratio = lower_length / upper_length;
    vector whole = times(upper, (vector){1 + ratio * bend.x, ratio * bend.y});
    turn(pack, bones, joint, &space, lower, times(upper, bend), weight);
    turn(pack, bones, base, &space, whole, target, weight);
}

void rig_reach(const rig_pack *pack, rig_matrix *bones, const rig_goal *goal, float weight)
{
    rig_reach_from(pack, bones, rig_bone_parent(pack, goal->bone), goal, weight);
}
