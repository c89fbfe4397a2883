/* Draws on a page so that a game can filter it: with no seams, and no dark fringe. */
#pragma once

#include <rigmill_plugin.h>

/* Copies the image to x, y, and repeats its edge `extrusion` times around it; all of that must lie
 * on the page. Whatever colour it had under zero alpha is dropped. */
void page_place(const rm_image *page, const rm_image *image, int x, int y, int extrusion);

/* Spreads the colour of what was placed this many pixels under the zero alpha around it. */
void page_bleed(rm_call *call, const rm_image *page, int reach);

/* Last of all. A pixel that has no colour takes the red, green and blue of `backdrop`. */
void page_make_opaque(const rm_image *page, const uint8_t *backdrop);
