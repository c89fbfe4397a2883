/* From the samples of a solved clip to tracks of few keys. */
#pragma once

#include "samples.h"

/* Gives { tracks = { bone, channel, keys }, miss }. Each track replaces the bone's own on that
 * channel, and one with no keys removes it. `miss` is how far off anything that a bone carries can
 * be at a sample: within the tolerance, unless numbers are too large for that. */
rm_value tracks_fit(rm_call *call, const struct samples *samples, double tolerance);
