/* Cosines and sines of four angles at once, the same on every machine, which libm's are not. */
#ifndef RIGPACK_DIRECTIONS_H
#define RIGPACK_DIRECTIONS_H

#include "lanes.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846F / 180)
#define RIGHT_ANGLE 90.0F

typedef struct directions {
    lanes cosine, sine;
} directions;

/* 1 + square * (first + square * (second + square * third)) */
static inline lanes series(lanes square, float first, float second, float third)
{
    lanes sum = lanes_multiply_add(square, lanes_all(third), lanes_all(second));
    sum = lanes_multiply_add(square, sum, lanes_all(first));
    return lanes_multiply_add(square, sum, lanes_all(1));
}

/* Whole right angles are taken out in degrees, where that is exact, and put back by factors of 0
 * and 1, so they come out exact. Within 45 degrees, the series are good to 1e-7. */
static inline directions directions_of(lanes degrees)
{
    lanes quarters = lanes_round(lanes_multiply(degrees, lanes_all(1 / RIGHT_ANGLE)));
    lanes rest = lanes_multiply_add(quarters, lanes_all(-RIGHT_ANGLE), degrees);
    lanes radians = lanes_multiply(rest, lanes_all(RADIANS_PER_DEGREE));
    lanes square = lanes_multiply(radians, radians);
    lanes sine = lanes_multiply(radians, series(square, -0.16666651F, 8.331979e-3F, -1.949564e-4F));
    lanes cosine = series(square, -0.49999895F, 4.165629e-2F, -1.359782e-3F);

    lanes turns = lanes_round(lanes_multiply(quarters, lanes_all(1.0F / 4)));
    lanes quarter = lanes_multiply_add(turns, lanes_all(-4), quarters); /* from -2 to 2 */
    lanes quarter_cosine = lanes_subtract(lanes_all(1), lanes_abs(quarter));
    lanes quarter_sine = lanes_multiply(quarter, lanes_add(quarter_cosine, lanes_all(1)));
    return (directions){
        lanes_subtract(lanes_multiply(cosine, quarter_cosine), lanes_multiply(sine, quarter_sine)),
        lanes_multiply_add(sine, quarter_cosine, lanes_multiply(cosine, quarter_sine))};
}

#endif
