/* Shapes as they are in a pose, and places along those that are paths. */
#pragma once

#include "pose.h"

struct stop {
    struct point point;
    double heading;
};

/* The shape that a constraint now has, with its vertices placed in the world; NULL for none. */
struct shape *shape_place(const struct pose *pose, const struct constraint *constraint);

/* Gives the length of a placed path, and readies it for shape_stop. */
double shape_measure(struct shape *path);

/* A closed path goes round again, and an open one goes straight on from its ends. */
struct stop shape_stop(const struct shape *path, double distance);
