/* The colours that each part is known to have, so that a limb does not take a patch of the clothes
 * that it lies on. The call owns all memory. */
#pragma once

#include "race.h"

struct palettes {
    bool *is_foreign; /* by part, and then by shade */
};

/* From the pixels whose time in the race is 0. */
struct palettes palettes_measure(const struct race *race);

/* Whether a limb has next to nothing like this colour, while the body or another limb has. A face
 * does not count, since a hand is like it. */
bool palettes_is_foreign(struct palettes palettes, int part, const uint8_t *pixel);
