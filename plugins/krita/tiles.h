/* The pixels of a Krita layer or mask: a few lines of text, then square tiles packed with LZF. */
#pragma once

#include "lib/document/document.h"

/* How a pixel is stored: where each of red, green, blue and alpha is, counted in samples. */
struct colour_space {
    const char *name;
    size_t samples, sample_bytes;
    size_t places[RM_PIXEL_BYTES];
};

struct tiles {
    const struct colour_space *space;
    int x, y;                           /* the layer's offset */
    uint8_t background[RM_PIXEL_BYTES]; /* what lies where there is no tile */
};

/* `stride` is how far apart the bytes of the stored pixel lie. */
void tiles_convert_pixel(const struct colour_space *space, const uint8_t *bytes, size_t stride,
                         uint8_t *pixel);

/* Draws the tiles that touch the canvas into the document's scratch image, which lies at `box`.
 * Gives false, and no image, if there is nothing to draw. */
bool tiles_read(struct document *document, const struct tiles *tiles, rm_bytes file,
                rm_image *image, struct image_box *box);
