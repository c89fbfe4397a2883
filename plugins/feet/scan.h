/* The feet scan: where a figure stands in a frame, whatever shadow is painted below it.
 *
 * A pixel is solid if its alpha is high enough, and a row is solid if enough of its pixels are.
 * The lowest solid row holds the feet, and the highest the head. */
#pragma once

#include "lib/base/images.h"

typedef struct scan_rule {
    int least_alpha;  /* of a solid pixel */
    int least_pixels; /* in a solid row */
} scan_rule;

typedef struct scan_lines {
    int head, feet; /* the solid rows, half-open; equal if there are none */
    int sole;       /* below the feet line, where the toes end */
} scan_lines;

scan_lines scan_find_lines(const rm_image *image, struct image_box box, scan_rule rule);
