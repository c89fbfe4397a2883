/* A figure is a frame reduced to what registration needs: a small copy of the character, without
 * the specks around it or an opaque shadow beneath it. */
#pragma once

#include "lib/base/images.h"

#define FIGURE_SOLID_ALPHA 128
#define FIGURE_LONGEST_SIDE 512 /* which bounds every search */

struct figure {
    rm_image *image;  /* what is solid, and one pixel around it for the soft edge */
    double left, top; /* of the image, on the frame's canvas */
    double sole;      /* the line that it rests on, likewise */
    double step;      /* canvas pixels to one of the image's */
};

/* Steps. pipelines/sprites/auto has the method. */
rm_value figure_reduce(rm_call *call, const rm_value *arguments);
rm_value figure_soles(rm_call *call, const rm_value *arguments);
rm_value figure_register(rm_call *call, const rm_value *arguments);
rm_value figure_compare_size(rm_call *call, const rm_value *arguments);

/* Borrows the image of a table that figure_reduce made. */
struct figure figure_read(rm_call *call, rm_value table);

/* Gives how many solid pixels are left. */
int figure_erase_specks(rm_call *call, const rm_image *image);

/* Both take the box of what is solid, and give the shadow's, which is empty if there is none. The
 * second is for art without soft edges, in which little else is translucent. */
struct image_box figure_erase_shadow(rm_call *call, const rm_image *image, struct image_box body,
                                     int area);
struct image_box figure_find_translucent_shadow(const rm_image *image, struct image_box body);
