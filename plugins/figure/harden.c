/* Scaling and background removal leave the inside of a figure not quite opaque. Nothing could be
 * filled under such pixels without showing through them, so they are made opaque. */
#include "figure.h"

#define LEAST_SHARE 0.005 /* of the inside: with fewer, the picture is left as it is */

enum {
    NEARLY_OPAQUE = 240,
    HALF_OPAQUE = 128
};

static int faintest_around(const rm_image *image, int x, int y)
{
    int faintest = OPAQUE;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            faintest = MIN(faintest, image_alpha(image, x + across, y + down));
    return faintest;
}

static bool is_nearly_opaque(int alpha)
{
    return alpha >= NEARLY_OPAQUE && alpha < OPAQUE;
}

/* A soft edge has such pixels too, but beside fainter ones. */
static bool is_porous(const rm_image *image)
{
    int dense = 0, pores = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int alpha = images_at(image, x, y)[ALPHA];
            dense += alpha >= NEARLY_OPAQUE;
            pores += is_nearly_opaque(alpha) && faintest_around(image, x, y) >= NEARLY_OPAQUE;
        }
    }
    return pores > LEAST_SHARE * dense;
}

rm_value figure_harden(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    if (!is_porous(image))
        return rm_nil();
    rm_value hard = images_crop(call, image, (struct image_box){0, 0, image->width, image->height});
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (is_nearly_opaque(image_alpha(image, x, y)) &&
                faintest_around(image, x, y) >= HALF_OPAQUE)
                images_at(hard.image, x, y)[ALPHA] = OPAQUE;
    return hard;
}
