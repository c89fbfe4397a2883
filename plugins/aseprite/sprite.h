/* An Aseprite file, parsed but not yet inflated or drawn. It borrows the file's bytes, and the
 * call owns the rest. */
#pragma once

#include "lib/document/blend.h"
#include "lib/document/reel.h"

enum {
    LAYER_LIMIT = 4096,
    NESTING_LIMIT = 64,
    TILESET_LIMIT = 1024,
    PALETTE_SIZE = 256,
    NO_LAYER = -1
};

/* Bytes in a pixel. */
enum depth {
    DEPTH_INDEXED = 1,
    DEPTH_GREY = 2,
    DEPTH_RGBA = 4
};

enum layer_kind {
    LAYER_IMAGE,
    LAYER_GROUP,
    LAYER_TILEMAP
};

/* A group comes before its members, and lower layers before higher ones. */
struct layer {
    rm_value name;
    enum layer_kind kind;
    int parent, level;
    int rank, member_count; /* its place among the members of its group, and how many it has */
    bool visible, is_background, is_reference;
    struct blend blend;
    uint32_t tileset;
};

/* A rectangle of pixels or of tiles, as the file stores it. */
struct grid {
    int width, height;
    rm_bytes bytes;
    bool compressed;
};

struct tile_masks {
    uint32_t id, flip_x, flip_y, transpose;
};

struct cel {
    int layer, x, y, z;
    uint8_t opacity;
    struct grid grid;
    struct tile_masks masks;
    rm_value note; /* the text of its user data; nil if it has none, or only holds the last cel */
};

struct tileset {
    uint32_t count;
    struct grid tile; /* the size of one, and the bytes of all; none if they are in another file */
    bool first_is_empty;
    const uint8_t *inflated; /* when first drawn */
};

struct frame {
    double duration;
    struct cel *cels;
    size_t cel_count;
    uint8_t palette[PALETTE_SIZE][RM_PIXEL_BYTES];
};

struct sprite {
    int width, height;
    int pixel_width, pixel_height; /* the shape of one pixel, in lowest terms */
    int top_count;                 /* of layers that are in no group */
    enum depth depth;
    uint8_t transparent_index;
    bool composes_groups; /* a group is drawn apart, and has a mode and an opacity */
    struct layer layers[LAYER_LIMIT];
    int layer_count;
    struct tileset tilesets[TILESET_LIMIT];
    struct frame *frames;
    int frame_count;
    rm_value tags, slices; /* as the step returns them */
};

struct sprite *sprite_parse(rm_call *call, rm_bytes file);

/* Every frame, with the layers that are `visible` and in no hidden group. */
rm_value sprite_draw(rm_call *call, struct sprite *sprite);
