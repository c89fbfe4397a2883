/* Steps that make, cut out and turn images, with no resampling. */
#include "codecs.h"
#include "lib/base/images.h"
#include "lib/base/numbers.h"
#include "lib/base/pixel.h"
#include "steps.h"

enum {
    RIGHT_ANGLE = 90,
    FULL_TURN = 360
};

static size_t byte_count(const rm_image *image)
{
    return (size_t)image->width * (size_t)image->height * RM_PIXEL_BYTES;
}

static int read_whole(rm_call *call, rm_value number, const char *what)
{
    return rm_integer_in(call, number, -IMAGE_PLACE_LIMIT, IMAGE_PLACE_LIMIT, what);
}

static void fill(rm_call *call, const rm_image *image, rm_value colour)
{
    uint8_t pixel[RM_PIXEL_BYTES] = {[ALPHA] = UINT8_MAX};
    if (rm_count(colour) != ALPHA && rm_count(colour) != RM_PIXEL_BYTES)
        rm_fail(call, "a colour is { r, g, b } or { r, g, b, a }, each from 0 to 255");
    for (size_t i = 0; i < rm_count(colour); i++)
        pixel[i] =
            (uint8_t)rm_integer_in(call, rm_item(colour, i), 0, UINT8_MAX, "a colour's level");
    images_fill(image, pixel);
}

rm_value image_new(rm_call *call, const rm_value *arguments)
{
    int width = read_whole(call, arguments[0], "width");
    int height = read_whole(call, arguments[1], "height");
    rm_value image = rm_new_image(call, width, height), content = arguments[2];
    if (content.type == RM_TABLE) {
        fill(call, image.image, content);
    } else if (content.type != RM_NIL) {
        rm_bytes bytes = rm_read(call, content);
        if (bytes.size != byte_count(image.image))
            rm_fail(call, "an image of %dx%d takes %zu bytes of RGBA, not %zu", width, height,
                    byte_count(image.image), bytes.size);
        memcpy(image.image->pixels, bytes.data, bytes.size);
    }
    return image;
}

rm_value image_crop(rm_call *call, const rm_value *arguments)
{
    int x = read_whole(call, arguments[1], "x"), y = read_whole(call, arguments[2], "y");
    int width = read_whole(call, arguments[3], "width");
    int height = read_whole(call, arguments[4], "height");
    return images_crop(call, arguments[0].image, (struct image_box){x, y, x + width, y + height});
}

rm_value image_orient(rm_call *call, const rm_image *source, struct orientation how)
{
    int width = source->width, height = source->height;
    rm_value result = rm_new_image(call, how.swap ? height : width, how.swap ? width : height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint8_t *pixel = images_at(source, how.mirror_x ? width - 1 - x : x,
                                             how.mirror_y ? height - 1 - y : y);
            memcpy(images_at(result.image, how.swap ? y : x, how.swap ? x : y), pixel,
                   RM_PIXEL_BYTES);
        }
    }
    return result;
}

rm_value image_flip(rm_call *call, const rm_value *arguments)
{
    const char *axis = arguments[1].string;
    struct orientation how = {strcmp(axis, "x") == 0, strcmp(axis, "y") == 0, false};
    if (!how.mirror_x && !how.mirror_y)
        rm_fail(call, "the axis is \"%s\"; it must be \"x\" or \"y\"", axis);
    return image_orient(call, arguments[0].image, how);
}

static rm_value rotate(rm_call *call, rm_value image, rm_value angle)
{
    static const struct orientation turns[] = {
        {0}, {false, true, true}, {true, true, false}, {true, false, true}};
    int degrees = read_whole(call, angle, "the angle");
    if (degrees % RIGHT_ANGLE != 0)
        rm_fail(call, "the angle is %d; it must be a multiple of 90", degrees);
    int turn = (degrees % FULL_TURN + FULL_TURN) % FULL_TURN / RIGHT_ANGLE;
    return turn == 0 ? image : image_orient(call, image.image, turns[turn]);
}

rm_value image_rotate(rm_call *call, const rm_value *arguments)
{
    return rotate(call, arguments[0], arguments[1]);
}

static void unpremultiply(const rm_image *image)
{
    uint8_t *end = image->pixels + byte_count(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += RM_PIXEL_BYTES) {
        int alpha = pixel[ALPHA];
        for (int channel = 0; channel < ALPHA && alpha < UINT8_MAX; channel++) {
            int level = alpha ? (pixel[channel] * UINT8_MAX + alpha / 2) / alpha : 0;
            pixel[channel] = (uint8_t)(level < UINT8_MAX ? level : UINT8_MAX);
        }
    }
}

rm_value image_unpremultiply(rm_call *call, const rm_value *arguments)
{
    const rm_image *source = arguments[0].image;
    rm_value copy =
        images_crop(call, source, (struct image_box){0, 0, source->width, source->height});
    unpremultiply(copy.image);
    return copy;
}

rm_value image_region(rm_call *call, const rm_value *arguments)
{
    rm_value region = image_crop(call, arguments), options = arguments[5];
    if (rm_get(options, "premultiplied").boolean)
        unpremultiply(region.image);
    return rotate(call, region, rm_get(options, "rotate"));
}

rm_value image_box(rm_call *call, const rm_value *arguments)
{
    int threshold = rm_integer_in(call, arguments[1], 1, UINT8_MAX, "threshold");
    struct image_box box = images_box(arguments[0].image, threshold);
    if (images_box_is_empty(box))
        return rm_nil();
    return numbers_list_of_ints(call, (int[]){box.left, box.top, box.right, box.bottom}, 4);
}

rm_value image_trim(rm_call *call, const rm_value *arguments)
{
    struct image_piece piece = images_read_piece(call, arguments[0]);
    return images_trim(call, piece.image, piece.left, piece.top);
}
