/* Where a pair of legs is: x is to the character's right, y up and z ahead. */
#pragma once

#include "lib/motion/space.h"

/* In legs: hips that go less far in a cycle have only drifted. */
#define LEAST_TRAVEL 0.1

enum side {
    LEFT,
    RIGHT,
    SIDES
};

struct legs {
    struct vector hips, thighs[SIDES], ankles[SIDES], toes[SIDES];
};
