/* Pixels as the cache keeps them. Most of a sprite is empty or flat, and finding pages for those
 * bytes is what a cache file costs. So a block that repeats the one before it is left out, which
 * takes no longer than copying it would. */
#pragma once

#include "base/text.h"

/* Fills an empty text. */
void squeeze(struct text *squeezed, const void *bytes, size_t size);

/* The `size` bytes, which the caller frees; NULL if `squeezed` does not hold exactly that many. */
void *unsqueeze(const struct text *squeezed, size_t size);
