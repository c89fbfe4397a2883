#include "lib/base/images.h"

#include <sys/param.h>

/* Four pixels. Blank runs are crossed a few of these at a time. */
typedef uint8_t block __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

enum {
    RUN_BLOCKS = 4,
    RUN_PIXELS = RUN_BLOCKS * sizeof(block) / RM_PIXEL_BYTES
};

void images_check_size(rm_call *call, int64_t width, int64_t height)
{
    bool sides_fit =
        width >= 1 && height >= 1 && width <= RM_IMAGE_SIDE_LIMIT && height <= RM_IMAGE_SIDE_LIMIT;
    if (!sides_fit || width * height > RM_IMAGE_PIXEL_LIMIT)
        rm_new_image(call, width, height); /* the host refuses it, in its own words */
}

struct image_box images_intersect(struct image_box first, struct image_box second)
{
    return (struct image_box){MAX(first.left, second.left), MAX(first.top, second.top),
                              MIN(first.right, second.right), MIN(first.bottom, second.bottom)};
}

struct image_box images_unite(struct image_box first, struct image_box second)
{
    if (images_box_is_empty(first) || images_box_is_empty(second))
        return images_box_is_empty(first) ? second : first;
    return (struct image_box){MIN(first.left, second.left), MIN(first.top, second.top),
                              MAX(first.right, second.right), MAX(first.bottom, second.bottom)};
}

static bool run_is_blank(const uint8_t *pixels)
{
    const block alphas = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    block run[RUN_BLOCKS];
    memcpy(run, pixels, sizeof run);
    halves shown = (halves)((run[0] | run[1] | run[2] | run[3]) & alphas);
    return (shown[0] | shown[1]) == 0;
}

int images_first_shown(const rm_image *image, int y, int end, int least_alpha)
{
    int x = 0;
    while (x + RUN_PIXELS <= end && run_is_blank(images_at(image, x, y)))
        x += RUN_PIXELS;
    while (x < end && images_alpha(image, x, y) < least_alpha)
        x++;
    return x;
}

int images_last_shown(const rm_image *image, int y, int start, int least_alpha)
{
    int x = image->width;
    while (x - RUN_PIXELS >= start && run_is_blank(images_at(image, x - RUN_PIXELS, y)))
        x -= RUN_PIXELS;
    while (x > start && images_alpha(image, x - 1, y) < least_alpha)
        x--;
    return x;
}

static bool row_is_blank(const rm_image *image, int y, int least_alpha)
{
    return images_first_shown(image, y, image->width, least_alpha) == image->width;
}

/* Only what lies outside the box so far is looked at. */
struct image_box images_box(const rm_image *image, int least_alpha)
{
    struct image_box box = {image->width, 0, 0, image->height};
    while (box.top < box.bottom && row_is_blank(image, box.top, least_alpha))
        box.top++;
    while (box.top < box.bottom && row_is_blank(image, box.bottom - 1, least_alpha))
        box.bottom--;
    for (int y = box.top; y < box.bottom; y++) {
        box.left = images_first_shown(image, y, box.left, least_alpha);
        box.right = images_last_shown(image, y, box.right, least_alpha);
    }
    return images_box_is_empty(box) ? (struct image_box){0} : box;
}

void images_fill(const rm_image *image, const uint8_t *pixel)
{
    for (int x = 0; x < image->width; x++)
        memcpy(images_at(image, x, 0), pixel, RM_PIXEL_BYTES);
    for (int y = 1; y < image->height; y++)
        memcpy(images_at(image, 0, y), image->pixels, (size_t)image->width * RM_PIXEL_BYTES);
}

void images_copy(const rm_image *target, const rm_image *source, int x, int y)
{
    struct image_box box =
        images_intersect((struct image_box){0, 0, target->width, target->height},
                         (struct image_box){x, y, x + source->width, y + source->height});
    if (images_box_is_empty(box))
        return;
    for (int row = box.top; row < box.bottom; row++)
        memcpy(images_at(target, box.left, row), images_at(source, box.left - x, row - y),
               (size_t)(box.right - box.left) * RM_PIXEL_BYTES);
}

rm_value images_crop(rm_call *call, const rm_image *image, struct image_box box)
{
    rm_value cropped = rm_new_image(call, box.right - box.left, box.bottom - box.top);
    images_copy(cropped.image, image, -box.left, -box.top);
    return cropped;
}

rm_value images_trim(rm_call *call, rm_value image, int left, int top)
{
    rm_value piece = rm_new_table(call);
    struct image_box box =
        image.type == RM_IMAGE ? images_box(image.image, 1) : (struct image_box){0};
    bool blank = images_box_is_empty(box);
    rm_set(call, piece, "left", rm_number(blank ? 0 : left + box.left));
    rm_set(call, piece, "top", rm_number(blank ? 0 : top + box.top));
    if (blank)
        return piece;
    bool tight =
        box.right - box.left == image.image->width && box.bottom - box.top == image.image->height;
    rm_set(call, piece, "image", tight ? image : images_crop(call, image.image, box));
    return piece;
}

static int read_place(rm_call *call, rm_value piece, const char *key)
{
    rm_value place = rm_get(piece, key);
    if (place.type == RM_NIL)
        return 0;
    return rm_integer_in(call, place, -IMAGE_PLACE_LIMIT, IMAGE_PLACE_LIMIT, key);
}

struct image_piece images_read_piece(rm_call *call, rm_value picture)
{
    if (rm_expect(call, picture, RM_IMAGE | RM_TABLE, "the picture").type == RM_IMAGE)
        return (struct image_piece){picture, 0, 0};
    rm_value image = rm_get(picture, "image");
    return (struct image_piece){rm_expect(call, image, RM_IMAGE | RM_OPTIONAL, "a piece's image"),
                                read_place(call, picture, "left"),
                                read_place(call, picture, "top")};
}
