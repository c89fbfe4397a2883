/* The pixels that the artist gave to a part. */
#pragma once

#include "parts.h"

/* Gives pixels to polygons, mask colours and stencils. The part in front wins. */
void claim_pixels(struct cut *cut);
