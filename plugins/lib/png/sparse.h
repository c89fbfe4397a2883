/* A quick compressor for large images. A page or a sheet is much of it empty or flat, and
 * libdeflate spends as long on hashing those bytes as on the rest. This matches whole pixels
 * instead, steps over runs of one colour, and writes one block of deflate (RFC 1951).
 *
 * It is kept because whole builds are much quicker with it than with libdeflate. ISA-L is about as
 * quick, but its bytes depend on the processor. docs/performance.md has the figures. */
#pragma once

#include "lib/base/bytes.h"

/* Appends the zlib stream of an RGBA PNG's rows. */
void png_sparse_write(struct bytes *stream, const rm_image *image);
