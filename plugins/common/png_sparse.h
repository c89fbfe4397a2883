/* A quick compressor for large images. A page or a sheet is much of it empty or flat, and
 * libdeflate spends as long on hashing those bytes as on the rest. This matches whole pixels
 * instead, steps over runs of one colour, and writes one block of deflate (RFC 1951). */
#pragma once

#include <rigmill_plugin.h>

/* The zlib stream of an RGBA PNG's rows. The call owns it. */
rm_bytes png_sparse_stream(rm_call *call, const rm_image *image);
