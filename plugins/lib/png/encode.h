/* Images to PNG files, without loss. The call owns the results. */
#pragma once

#include <rigmill_plugin.h>

#define PNG_LEVEL_LIMIT 12
#define PNG_LEVEL_QUICK (-1) /* sparse.h, which large images get by default */

/* Zero is the usual choice for each. */
struct png_encoding {
    int level;    /* libdeflate's, from 1 to PNG_LEVEL_LIMIT; 0 works harder on smaller images */
    bool palette; /* use one if the colours fit; otherwise the file is always 8-bit RGBA */
};

/* A blob that holds the whole file. */
rm_value png_encode(rm_call *call, const rm_image *image, struct png_encoding encoding);

/* Only the zlib stream of the RGBA rows: what an IDAT or fdAT chunk holds. */
rm_bytes png_encode_stream(rm_call *call, const rm_image *image, int level);
