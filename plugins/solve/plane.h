/* Points and affine matrices in double precision. y runs down; angles are degrees, clockwise. */
#pragma once

#include <format.h>
#include <math.h>

#define QUARTER_TURN 90.0
#define HALF_TURN 180.0
#define FULL_TURN 360.0
#define RADIANS (M_PI / HALF_TURN) /* in a degree */
#define TINY 1e-5                  /* a length or a scale that is as good as 0 */

enum {
    PROPERTIES = RIG_SHEAR_Y + 1
};

struct point {
    double x, y;
};

struct matrix {
    struct point x_axis, y_axis, origin;
};

/* A bone in its parent's space, by the pack's channels. */
struct place {
    double of[PROPERTIES];
};

#define IDENTITY ((struct matrix){{1, 0}, {0, 1}, {0, 0}})

static inline struct point plus(struct point left, struct point right)
{
    return (struct point){left.x + right.x, left.y + right.y};
}

static inline struct point minus(struct point left, struct point right)
{
    return (struct point){left.x - right.x, left.y - right.y};
}

static inline struct point times(struct point point, double factor)
{
    return (struct point){point.x * factor, point.y * factor};
}

static inline double length_of(struct point point)
{
    return sqrt(point.x * point.x + point.y * point.y);
}

static inline double angle_of(struct point point)
{
    return atan2(point.y, point.x) / RADIANS;
}

static inline struct point direction(double degrees)
{
    return (struct point){cos(degrees * RADIANS), sin(degrees * RADIANS)};
}

static inline struct point turned(struct point point, double degrees)
{
    struct point by = direction(degrees);
    return (struct point){by.x * point.x - by.y * point.y, by.y * point.x + by.x * point.y};
}

/* The same turn, by the shorter way round. */
static inline double shortest(double degrees)
{
    return degrees - FULL_TURN * floor((degrees + HALF_TURN) / FULL_TURN);
}

static inline double sign_of(double number)
{
    return number < 0 ? -1 : 1;
}

static inline double mixed(double from, double to, double share)
{
    return from + (to - from) * share;
}

static inline bool is_scale(int property)
{
    return property == RIG_SCALE_X || property == RIG_SCALE_Y;
}

static inline bool is_angle(int property)
{
    return property == RIG_ROTATION || property == RIG_SHEAR_X || property == RIG_SHEAR_Y;
}

/* Where a direction goes: a point, less the translation. */
static inline struct point matrix_turn(const struct matrix *matrix, struct point point)
{
    return plus(times(matrix->x_axis, point.x), times(matrix->y_axis, point.y));
}

static inline struct point matrix_apply(const struct matrix *matrix, struct point point)
{
    return plus(matrix_turn(matrix, point), matrix->origin);
}

static inline struct matrix matrix_multiply(const struct matrix *outer, struct matrix inner)
{
    return (struct matrix){matrix_turn(outer, inner.x_axis), matrix_turn(outer, inner.y_axis),
                           matrix_apply(outer, inner.origin)};
}

static inline double matrix_determinant(const struct matrix *matrix)
{
    return matrix->x_axis.x * matrix->y_axis.y - matrix->y_axis.x * matrix->x_axis.y;
}

static inline void matrix_rotate(struct matrix *matrix, double degrees)
{
    matrix->x_axis = turned(matrix->x_axis, degrees);
    matrix->y_axis = turned(matrix->y_axis, degrees);
}

/* The factors by which it lengthens the directions that it lengthens most and least. */
double matrix_most_stretch(const struct matrix *matrix);
double matrix_least_stretch(const struct matrix *matrix);

/* False, and `inverse` is left alone, if the matrix flattens everything. */
bool matrix_invert(const struct matrix *matrix, struct matrix *inverse);

/* At most how far apart two matrices put a point that is within `radius` of the origin. */
double matrix_gap(const struct matrix *left, const struct matrix *right, double radius);

struct matrix matrix_of(const struct place *place);

/* Of the places that give this matrix, that with the shear of x and the sign of x's scale that
 * `like` has, and with angles nearest to its own. */
struct place place_of(const struct matrix *matrix, const struct place *like);
