/* Rectangles of pixels: finding, cropping and copying them. The call owns every result. */
#pragma once

#include <rigmill_plugin.h>

/* Half-open. It is empty unless left < right and top < bottom. */
struct image_box {
    int left, top, right, bottom;
};

/* No place is further than this from a canvas's corner, so sums of places fit in an int. */
#define IMAGE_PLACE_LIMIT (1 << 24)

/* A pixel with less alpha than this, 3%, cannot be seen, and counts in no measurement. */
#define IMAGE_VISIBLE_ALPHA 8

static inline uint8_t *images_at(const rm_image *image, int x, int y)
{
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * RM_PIXEL_BYTES;
}

static inline uint8_t images_alpha(const rm_image *image, int x, int y)
{
    return images_at(image, x, y)[RM_PIXEL_BYTES - 1];
}

static inline bool images_box_is_empty(struct image_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

/* Fails unless an image of this size could be made. For sizes that a file only declares. */
void images_check_size(rm_call *call, int64_t width, int64_t height);

struct image_box images_intersect(struct image_box first, struct image_box second);

/* An empty box adds nothing. */
struct image_box images_unite(struct image_box first, struct image_box second);

/* Around the pixels with at least this alpha, which is 1 or more. */
struct image_box images_box(const rm_image *image, int least_alpha);

/* In one row, the first such pixel before `end`, or `end`; and one past the last from `start` on,
 * or `start`. */
int images_first_shown(const rm_image *image, int y, int end, int least_alpha);
int images_last_shown(const rm_image *image, int y, int start, int least_alpha);

void images_fill(const rm_image *image, const uint8_t *pixel);

/* Copies all of `source` with its corner at x, y. What falls outside `target` is left out. */
void images_copy(const rm_image *target, const rm_image *source, int x, int y);

/* Transparent where the box lies outside the image. */
rm_value images_crop(rm_call *call, const rm_image *image, struct image_box box);

/* The piece { image?, left, top } that holds all that shows of an image placed at left, top. */
rm_value images_trim(rm_call *call, rm_value image, int left, int top);

/* A piece, taken apart. */
struct image_piece {
    rm_value image; /* nil if it is blank */
    int left, top;
};

/* Takes a piece, or an image as the piece at 0, 0. */
struct image_piece images_read_piece(rm_call *call, rm_value picture);
