#include "plane.h"

/* Any matrix is the sum of one that turns and scales and one that mirrors and scales. */
static void split(const struct matrix *matrix, double *turning, double *mirroring)
{
    struct point x = matrix->x_axis, y = matrix->y_axis;
    *turning = length_of((struct point){x.x + y.y, x.y - y.x}) / 2;
    *mirroring = length_of((struct point){x.x - y.y, x.y + y.x}) / 2;
}

double matrix_most_stretch(const struct matrix *matrix)
{
    double turning, mirroring;
    split(matrix, &turning, &mirroring);
    return turning + mirroring;
}

double matrix_least_stretch(const struct matrix *matrix)
{
    double turning, mirroring;
    split(matrix, &turning, &mirroring);
    return fabs(turning - mirroring);
}

bool matrix_invert(const struct matrix *matrix, struct matrix *inverse)
{
    if (!(matrix_least_stretch(matrix) > TINY))
        return false;
    double factor = 1 / matrix_determinant(matrix);
    inverse->x_axis = times((struct point){matrix->y_axis.y, -matrix->x_axis.y}, factor);
    inverse->y_axis = times((struct point){-matrix->y_axis.x, matrix->x_axis.x}, factor);
    inverse->origin = times(matrix_turn(inverse, matrix->origin), -1);
    return true;
}

double matrix_gap(const struct matrix *left, const struct matrix *right, double radius)
{
    struct matrix gap = {minus(left->x_axis, right->x_axis), minus(left->y_axis, right->y_axis),
                         minus(left->origin, right->origin)};
    return length_of(gap.origin) + radius * matrix_most_stretch(&gap);
}

struct matrix matrix_of(const struct place *place)
{
    const double *of = place->of;
    struct point along = direction(of[RIG_ROTATION] + of[RIG_SHEAR_X]), across = along;
    if (of[RIG_SHEAR_X] != of[RIG_SHEAR_Y])
        across = direction(of[RIG_ROTATION] + of[RIG_SHEAR_Y]);
    return (struct matrix){times(along, of[RIG_SCALE_X]),
                           times((struct point){-across.y, across.x}, of[RIG_SCALE_Y]),
                           {of[RIG_X], of[RIG_Y]}};
}

struct place place_of(const struct matrix *matrix, const struct place *like)
{
    struct place place = *like;
    double *of = place.of, sign = sign_of(of[RIG_SCALE_X]);
    of[RIG_X] = matrix->origin.x;
    of[RIG_Y] = matrix->origin.y;
    of[RIG_SCALE_X] = sign * length_of(matrix->x_axis);
    of[RIG_SCALE_Y] = length_of(matrix->y_axis);
    if (fabs(of[RIG_SCALE_X]) > TINY) {
        double angle = angle_of(times(matrix->x_axis, sign)) - of[RIG_SHEAR_X];
        of[RIG_ROTATION] += shortest(angle - of[RIG_ROTATION]);
    }
    if (of[RIG_SCALE_Y] > TINY) {
        double angle = angle_of(matrix->y_axis) - QUARTER_TURN - of[RIG_ROTATION];
        double change = shortest(angle - of[RIG_SHEAR_Y]);
        if (fabs(change) > QUARTER_TURN) {
            of[RIG_SCALE_Y] = -of[RIG_SCALE_Y];
            change = shortest(change + HALF_TURN);
        }
        of[RIG_SHEAR_Y] += change;
    }
    return place;
}
