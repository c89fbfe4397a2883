/* What every reader of frames returns, and the limits that they share:
 *
 *     { width, height, frames = { { image?, left, top, duration? }... } }
 *
 * A frame holds only the box of its visible pixels and where that lies on the canvas, so a small
 * figure on a large page costs little. A blank frame has no image. The call owns everything. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/base/images.h"

enum {
    REEL_FRAME_LIMIT = 20000
};

struct reel {
    rm_call *call;
    rm_value value, frames;
    struct image_box canvas;
    int64_t pixels_kept, pixels_drawn;
};

/* Fails on a canvas past the limits of an image. */
struct reel reel_new(rm_call *call, int width, int height);

/* Fails if so many frames are past the limits. Call it as soon as their count is known. */
void reel_expect(const struct reel *reel, size_t frame_count);

/* Counts work before it is done, so that a small file cannot ask for hours of it. */
void reel_charge(struct reel *reel, int64_t pixels);

/* A transparent image the size of `box`, good until `scratch` is used again. It is charged for. */
rm_image reel_scratch(struct reel *reel, struct bytes *scratch, struct image_box box);

/* Adds a copy of what shows of an image at left, top. A duration of 0 stands for none. */
void reel_add(struct reel *reel, const rm_image *image, int left, int top, double duration);
