/* The images of a pack, made ready for sampling when they are first asked for. */
#pragma once

#include <rigmill_plugin.h>
#include <rigpack.h>

/* A channel times its alpha, both of 8 bits. Nothing is rounded, so the colour of even the faintest
 * pixel comes back as it was. */
#define TEXEL_FULL (255 * 255)

struct texel {
    uint16_t channels[4];
};

/* How a texture differs from its image. */
struct detail {
    int shrink_x, shrink_y; /* so many pixels are averaged into each texel */
    bool enlarged;          /* with its diagonals smoothed, in the image's own colours */
};

struct texture {
    int width, height;       /* with a transparent border of one texel on every side */
    double scale_x, scale_y; /* texels for each pixel of the image */
    struct detail detail;
    struct texture *next; /* of the same image */
    struct texel texels[];
};

/* An image where it lies on its page. */
struct source {
    const uint8_t *pixels;
    size_t stride; /* in bytes */
    int width, height;
};

/* A detail of one pixel, unlike all eight around it: an eye, a rivet. */
struct speck {
    int x, y;
    uint8_t colour[RM_PIXEL_BYTES];
};

struct specks {
    struct speck *items;
    int count;
};

struct textures {
    rm_call *call;
    const rig_pack *pack;

    /* The rest is private. */
    rm_value pictures;
    const rm_image **pages;
    struct texture **of_image;
    struct specks *specks;
    int image_count;
    size_t bytes;
};

/* The call owns the result. `pictures` is nil, or a list that stands in for the pages: an image
 * for each of the pack's. */
struct textures *textures_new(rm_call *call, const rig_pack *pack, rm_value pictures);

/* Here and below, the image must not be blank. */
struct source textures_source(struct textures *textures, int image);
struct specks textures_specks(struct textures *textures, int image);

/* The result lasts until textures_make_room. */
const struct texture *textures_get(struct textures *textures, int image, struct detail detail);

/* Forgets every texture if they have grown large, as a long flipbook's do. */
void textures_make_room(struct textures *textures);
