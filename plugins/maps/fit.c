/* A fitted map has the alpha of its picture. Scaling and drawing weigh by alpha, so they then mix
 * the same pixels in the same shares for both, and what lies under no paint cannot leak in. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

#define MIDDLE (UINT8_MAX / 2.0F)

/* In levels, over all channels: cutting a soft edge from its neighbour shifts its colour a little.
 */
#define MOST_UNLIKE 24

static const uint8_t FLAT[COLOURS] = {128, 128, UINT8_MAX};

/* NULL where the piece shows nothing. */
static const uint8_t *shown_at(struct image_piece piece, int x, int y)
{
    if (piece.image.type != RM_IMAGE)
        return NULL;
    const rm_image *image = piece.image.image;
    x -= piece.left;
    y -= piece.top;
    bool is_inside = x >= 0 && y >= 0 && x < image->width && y < image->height;
    return is_inside && images_alpha(image, x, y) > 0 ? images_at(image, x, y) : NULL;
}

/* An edge that the map misses by a pixel takes after its neighbour. */
static const uint8_t *normal_at(struct image_piece map, int x, int y)
{
    static const int steps[][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        const uint8_t *pixel = shown_at(map, x + steps[i][0], y + steps[i][1]);
        if (pixel)
            return pixel;
    }
    return FLAT;
}

/* A map that is fainter than its picture is mixed with black. One with the same soft edge is not.
 */
static void take_amounts(uint8_t *target, const uint8_t *amounts, int alpha)
{
    int share = amounts ? MIN(amounts[ALPHA], alpha) : 0;
    for (int channel = 0; channel < COLOURS && share > 0; channel++)
        target[channel] = (uint8_t)((amounts[channel] * share + alpha / 2) / alpha);
}

rm_value maps_fit(rm_call *call, const rm_value *arguments)
{
    struct image_piece map = images_read_piece(call, arguments[0]);
    struct image_piece picture = images_read_piece(call, arguments[1]);
    const rm_image *paint = rm_expect(call, picture.image, RM_IMAGE, "the picture").image;
    rm_value result = rm_new_image(call, paint->width, paint->height);
    for (int y = 0; y < paint->height; y++) {
        for (int x = 0; x < paint->width; x++) {
            uint8_t alpha = images_alpha(paint, x, y), *target = images_at(result.image, x, y);
            if (alpha == 0)
                continue;
            if (arguments[2].boolean)
                memcpy(target, normal_at(map, picture.left + x, picture.top + y), COLOURS);
            else
                take_amounts(target, shown_at(map, picture.left + x, picture.top + y), alpha);
            target[ALPHA] = alpha;
        }
    }
    return result;
}

static bool is_alike(const uint8_t *one, const uint8_t *other)
{
    int apart = 0;
    for (int channel = 0; channel < COLOURS; channel++)
        apart += abs(one[channel] - other[channel]);
    return apart <= MOST_UNLIKE;
}

rm_value maps_where_alike(rm_call *call, const rm_value *arguments)
{
    struct image_piece map = {arguments[0]}, drawing = {arguments[1]};
    struct image_piece part = images_read_piece(call, arguments[2]);
    const rm_image *paint = rm_expect(call, part.image, RM_IMAGE, "the part").image;
    rm_value image = rm_new_image(call, paint->width, paint->height), result = rm_new_table(call);
    double shown = 0, taken = 0;
    for (int y = part.top; y < part.top + paint->height; y++) {
        for (int x = part.left; x < part.left + paint->width; x++) {
            const uint8_t *own = shown_at(part, x, y), *drawn = shown_at(drawing, x, y);
            const uint8_t *mapped = shown_at(map, x, y);
            shown += own != NULL;
            if (!own || !drawn || !mapped || !is_alike(own, drawn))
                continue;
            uint8_t *target = images_at(image.image, x - part.left, y - part.top);
            memcpy(target, mapped, COLOURS);
            target[ALPHA] = UINT8_MAX;
            taken++;
        }
    }
    rm_set(call, result, "image", image);
    rm_set(call, result, "share", rm_number(taken / fmax(shown, 1)));
    return result;
}

static rm_value copy_of(rm_call *call, const rm_image *image)
{
    return images_crop(call, image, (struct image_box){0, 0, image->width, image->height});
}

/* Directions that cancel out leave a flat pixel. */
static void normalise(uint8_t *pixel)
{
    float squared = 0;
    for (int channel = 0; channel < COLOURS; channel++)
        squared += ((float)pixel[channel] - MIDDLE) * ((float)pixel[channel] - MIDDLE);
    if (squared < COLOURS) {
        memcpy(pixel, FLAT, sizeof FLAT);
        return;
    }
    float factor = MIDDLE / sqrtf(squared);
    for (int channel = 0; channel < COLOURS; channel++)
        pixel[channel] = (uint8_t)(((float)pixel[channel] - MIDDLE) * factor + MIDDLE + 0.5F);
}

rm_value maps_normalise(rm_call *call, const rm_value *arguments)
{
    rm_value result = copy_of(call, arguments[0].image);
    for (int y = 0; y < result.image->height; y++)
        for (int x = 0; x < result.image->width; x++)
            if (images_alpha(result.image, x, y) > 0)
                normalise(images_at(result.image, x, y));
    return result;
}

rm_value maps_invert(rm_call *call, const rm_value *arguments)
{
    const char *axis = arguments[1].string;
    if (strcmp(axis, "x") != 0 && strcmp(axis, "y") != 0)
        rm_fail(call, "the axis is \"%s\"; it must be \"x\" or \"y\"", axis);
    int channel = strcmp(axis, "x") == 0 ? RED : GREEN;
    rm_value result = copy_of(call, arguments[0].image);
    for (int y = 0; y < result.image->height; y++) {
        for (int x = 0; x < result.image->width; x++) {
            uint8_t *pixel = images_at(result.image, x, y);
            if (pixel[ALPHA] > 0)
                pixel[channel] = UINT8_MAX - pixel[channel];
        }
    }
    return result;
}
