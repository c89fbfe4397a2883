/* PNG files to images. Every checksum is checked, and whatever is wrong fails the step. Colour is
 * taken as sRGB, 16-bit levels are rounded, and an index past the palette is opaque black. */
#pragma once

#include "lib/png/chunks.h"

/* What decides the pixels of a PNG, or of one frame of an APNG. */
struct png_parts {
    struct png_header header;
    rm_bytes palette, transparency; /* PLTE and tRNS; empty if absent */
    rm_bytes stream;                /* the IDAT chunks, joined */
};

rm_value png_decode(rm_call *call, rm_bytes file);
rm_value png_decode_parts(rm_call *call, const struct png_parts *parts);
