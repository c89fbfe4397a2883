/* One number over time. The call owns its keys. */
#pragma once

#include "objects.h"

#define TICKS_PER_SECOND 46186158000.0
#define FRAME_TICKS (TICKS_PER_SECOND / 20) /* keys that are nearer than this are a frame apart */

/* Lines between its keys. With no keys it is `usual` throughout. */
struct fbx_curve {
    struct array ticks, values;
    double usual, least, most;
};

/* One part of a curve node, such as "d|X". */
struct fbx_curve curve_read(rm_call *call, const struct object *holder, const char *part,
                            double usual);

double curve_at(const struct fbx_curve *curve, double tick);
