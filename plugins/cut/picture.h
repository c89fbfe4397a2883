/* The picture of a cut. */
#pragma once

#include "parts.h"

/* Who owns what, with bones and pivots. */
rm_value draw_owners(const struct cut *cut);

/* The colour that a part has there. */
void part_tint(int index, uint8_t tint[COLOURS]);
