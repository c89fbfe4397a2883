#include "shapes.h"

#include <curves.h>

/* Curves are measured by chords: coarsely to find the one that a distance lies on, and finely to
 * find the place on it. Exact lengths would put bones elsewhere than their artist saw them. */
enum {
    COARSE_CHORDS = 4,
    FINE_CHORDS = 10,
    KNOT_VERTICES = 3,
    CONTROLS = 4
};

struct curve {
    struct point controls[CONTROLS];
};

static void add_weight(struct shape *shape, const struct weight *weight, struct point in_world)
{
    struct point *vertex = &shape->vertices[weight->vertex];
    *vertex = plus(*vertex, times(in_world, weight->share));
}

static void add_morph(const struct pose *pose, struct shape *shape, const struct morph *morph)
{
    double amount = dial_at(&morph->amount, pose->time);
    for (int i = 0; amount != 0 && i < morph->offset_count; i++) {
        const struct weight *weight = &shape->weights[morph->offsets[i].weight];
        const struct matrix *bone = &pose->joints[weight->bone].world;
        add_weight(shape, weight, matrix_turn(bone, times(morph->offsets[i].by, amount)));
    }
}

struct shape *shape_place(const struct pose *pose, const struct constraint *constraint)
{
    int number = (int)pose->settings[SHAPE];
    if (number < 1 || number > constraint->shape_count)
        return NULL;
    struct shape *shape = &constraint->shapes[number - 1];
    memset(shape->vertices, 0, (size_t)shape->vertex_count * sizeof *shape->vertices);
    for (int i = 0; i < shape->weight_count; i++) {
        const struct weight *weight = &shape->weights[i];
        add_weight(shape, weight, matrix_apply(&pose->joints[weight->bone].world, weight->place));
    }
    for (int i = 0; i < shape->morph_count; i++)
        add_morph(pose, shape, &shape->morphs[i]);
    return shape;
}

static int curve_count(const struct shape *path)
{
    return path->vertex_count / KNOT_VERTICES - !path->is_closed;
}

static struct curve curve_of(const struct shape *path, int index)
{
    struct curve curve;
    for (int i = 0; i < CONTROLS; i++)
        curve.controls[i] = path->vertices[(index * KNOT_VERTICES + 1 + i) % path->vertex_count];
    return curve;
}

static struct point point_on(const struct curve *curve, double t)
{
    const struct point *at = curve->controls;
    return (struct point){rig_bezier(at[0].x, at[1].x, at[2].x, at[3].x, t),
                          rig_bezier(at[0].y, at[1].y, at[2].y, at[3].y, t)};
}

static double heading_on(const struct curve *curve, double t)
{
    const double step = 1e-6;
    return angle_of(minus(point_on(curve, fmin(t + step, 1)), point_on(curve, fmax(t - step, 0))));
}

/* Fills in the distance to the end of each chord, and gives the last. */
static double measure_chords(const struct curve *curve, int count, double *ends)
{
    struct point from = curve->controls[0];
    double length = 0;
    for (int i = 0; i < count; i++) {
        struct point to = point_on(curve, (double)(i + 1) / count);
        ends[i] = length += length_of(minus(to, from));
        from = to;
    }
    return length;
}

double shape_measure(struct shape *path)
{
    double length = 0, ends[COARSE_CHORDS];
    for (int i = 0; i < curve_count(path); i++) {
        struct curve curve = curve_of(path, i);
        length =
            path->lengths ? path->lengths[i] : length + measure_chords(&curve, COARSE_CHORDS, ends);
        path->measured[i] = length;
    }
    return length;
}

/* Which of some stretches a distance lies in, and what share of that one it has passed. */
static int locate(const double *ends, int count, double distance, double *share)
{
    int index = 0;
    while (index < count - 1 && ends[index] < distance)
        index++;
    double start = index > 0 ? ends[index - 1] : 0;
    *share = ends[index] > start ? (distance - start) / (ends[index] - start) : 0;
    return index;
}

static struct stop straight_on(struct point from, struct point along, double distance)
{
    double heading = angle_of(along);
    return (struct stop){plus(from, times(direction(heading), distance)), heading};
}

struct stop shape_stop(const struct shape *path, double distance)
{
    int count = curve_count(path);
    double length = path->measured[count - 1], t;
    const struct point *first = &path->vertices[1], *last = &path->vertices[path->vertex_count - 2];
    if (path->is_closed)
        distance = length > 0 ? distance - length * floor(distance / length) : 0;
    else if (distance < 0)
        return straight_on(*first, minus(first[1], *first), distance);
    else if (distance > length)
        return straight_on(*last, minus(*last, last[-1]), distance - length);

    struct curve curve = curve_of(path, locate(path->measured, count, distance, &t));
    if (!path->lengths) {
        double ends[FINE_CHORDS], share;
        double within = t * measure_chords(&curve, FINE_CHORDS, ends);
        int chord = locate(ends, FINE_CHORDS, within, &share);
        t = (chord + share) / FINE_CHORDS;
    }
    return (struct stop){point_on(&curve, t), heading_on(&curve, t)};
}

/* Its bone, a child of the target, takes the unit square to the rectangle around the shape. */
void bounds_apply(struct pose *pose, const struct constraint *constraint)
{
    const struct shape *shape = shape_place(pose, constraint);
    struct point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    struct matrix inverse;
    if (!shape || !matrix_invert(&pose->joints[constraint->target].world, &inverse))
        return;
    for (int i = 0; i < shape->vertex_count; i++) {
        struct point vertex = matrix_apply(&inverse, shape->vertices[i]);
        low = (struct point){fmin(low.x, vertex.x), fmin(low.y, vertex.y)};
        high = (struct point){fmax(high.x, vertex.x), fmax(high.y, vertex.y)};
    }
    struct joint *joint = &pose->joints[constraint->bones[0]];
    joint->local = (struct place){{[RIG_X] = low.x,
                                   [RIG_Y] = low.y,
                                   [RIG_SCALE_X] = high.x - low.x,
                                   [RIG_SCALE_Y] = high.y - low.y}};
    joint->change = LOCAL_CHANGED;
}
