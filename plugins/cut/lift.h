/* Lifts a part out of the drawing. */
#pragma once

#include "parts.h"

/* The part's picture, with nothing to spare around it, as { image, x, y }. */
rm_value lift_part(const struct cut *cut, int index);
