/* The kinds of file that hold one picture. Each is known by its content, and fails the step on a
 * file that is cut short. The call owns every result. */
#pragma once

#include <rigmill_plugin.h>

struct picture_size {
    int width, height; /* the way up that it is shown; within the limits on images */
    bool animated;
};

struct codec {
    bool (*recognises)(rm_bytes file);
    struct picture_size (*measure)(rm_call *call, rm_bytes file);
    rm_value (*decode)(rm_call *call, rm_bytes file); /* of an animation, one picture */
};

extern const struct codec BMP_CODEC, JPEG_CODEC, TGA_CODEC, WEBP_CODEC;

/* Mirrors the source as told, and then swaps its axes if told to: together, every flip and turn. */
struct orientation {
    bool mirror_x, mirror_y, swap;
};

/* edit.c */
rm_value image_orient(rm_call *call, const rm_image *source, struct orientation how);
