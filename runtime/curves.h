/* Bezier keys. The runtime follows one as straight pieces, and whatever else needs to know where a
 * curve goes asks here. */
#ifndef RIGPACK_CURVES_H
#define RIGPACK_CURVES_H

#include "prepared.h"

typedef struct rig_curve_point {
    float time, value;
} rig_curve_point;

/* Rounded to a float, it stays exactly level between equal values. */
static inline double rig_bezier(double start, double first, double second, double end, double t)
{
    double u = 1 - t;
    return u * u * (u * start + 3 * t * first) + t * t * (3 * u * second + t * end);
}

/* Where the pieces between a key and the one after it meet. Wild handles cannot turn time back or
 * overrun that key. */
static inline void rig_follow_curve(const rig_key_row *key, const rig_curve_row *curve,
                                    rig_curve_point points[RIG_CURVE_PIECES - 1])
{
    float earliest = key->time;
    for (int i = 1; i < RIG_CURVE_PIECES; i++) {
        double t = (double)i / RIG_CURVE_PIECES;
        float time = (float)rig_bezier(key->time, curve->time1, curve->time2, key[1].time, t);
        earliest = rig_clamp(time > earliest ? time : earliest, key[1].time);
        points[i - 1].time = earliest;
        points[i - 1].value =
            (float)rig_bezier(key->value, curve->value1, curve->value2, key[1].value, t);
    }
}

#endif
