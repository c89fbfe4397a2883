/* Finds background that shows through a joint.
 *
 * At rest, a joint is the largest disc about a bone's pivot that its own art and its parent's fill
 * together. In motion, the middle of that disc must stay covered by something. A straight cut that
 * bends by a right angle opens a quarter of it; a round overlap opens none. */
#pragma once

#include "scene.h"

struct gaps;

/* The call owns the result, which borrows `rest`. */
struct gaps *gaps_new(const struct film *film, const struct scene *rest);

/* Pushes { frame, bone, share } for each joint that is open by a pixel or more. */
void gaps_measure(const struct gaps *gaps, const struct scene *scene, int frame, rm_value found);
