/* How large a disc closes each joint. */
#pragma once

#include "parts.h"

/* Sets every overlap that the artist left open. */
void measure_joints(struct cut *cut);
