/* Tells a character's own colours from those of a smear or a spell. */
#pragma once

#include "figure.h"

enum {
    PALETTE_SHIFT = 5, /* colours are compared by their top three bits */
    PALETTE_LEVELS = 256 >> PALETTE_SHIFT,
    PALETTE_COLOURS = PALETTE_LEVELS * PALETTE_LEVELS * PALETTE_LEVELS
};

struct census {
    int64_t counts[PALETTE_COLOURS], total;
};

/* The colours of a figure that shows the character and nothing else. */
struct palette_model {
    struct census legs, body;
};

struct palette {
    bool has[PALETTE_COLOURS];
};

static inline int palette_index(const uint8_t *pixel)
{
    int index = 0;
    for (int channel = 0; channel < 3; channel++)
        index = index * PALETTE_LEVELS + (pixel[channel] >> PALETTE_SHIFT);
    return index;
}

struct palette_model palette_model_of(const rm_image *image);

/* The colours that are the character's own, in another picture of it, whose pixels are `coarseness`
 * times as wide as the model's. */
struct palette palette_in(const struct palette_model *model, const rm_image *image,
                          double coarseness);
