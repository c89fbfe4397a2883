/* The pixels that the artist left to the bones. */
#pragma once

#include "parts.h"

/* Gives every unclaimed pixel to a part, and then sets each part's areas and counts. */
void spread_owners(struct cut *cut);
