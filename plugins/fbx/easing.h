/* Keys that were not baked may be stepped or eased. This adds keys between them, so that lines
 * follow the curve that the animator saw. Keys that are a frame apart are left as they are. */
#pragma once

#include "curves.h"

/* `record` is the curve's own. Its keys must have been checked. */
void easing_add_keys(rm_call *call, const struct record *record, struct fbx_curve *curve);
