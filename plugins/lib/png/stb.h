/* stb_image, with its memory capped. It checks no checksum and trusts a cut file, so it is only
 * given files that decode.c or the image plugin have already walked. */
#pragma once

#include <rigmill_plugin.h>

/* Decodes a PNG, BMP or TGA whose size is known and within the limits. */
rm_value stb_decode(rm_call *call, rm_bytes file, int width, int height);
