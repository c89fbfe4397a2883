/* Unfilters 8-bit RGBA where it was inflated. A sprite's margins are zeros, stored as zeros, and
 * they are most of its canvas: they are read once here, and never written. */
#pragma once

#include <rigmill_plugin.h>

/* `rows` holds each row after the byte that names its filter, which must be a known one. They
 * become the pixels of the image, from the same address on. Gives the Adler-32 of what they were.
 */
uint32_t png_unfilter_in_place(rm_call *call, uint8_t *rows, int width, int height);
