/* Takes the paper away from around a figure. */
#include "silhouette.h"

#include <sys/param.h>

enum {
    LEAST_SPREAD = 48 /* between the channels; below it, a scan's grey is not a colour */
};

/* Any colour counts as white, so that a mask of parts is a silhouette too. */
static int whiteness(const uint8_t *pixel)
{
    int least = OPAQUE;
    int most = 0;
    for (int i = 0; i < COLOURS; i++) {
        least = MIN(least, pixel[i]);
        most = MAX(most, pixel[i]);
    }
    return most - least >= LEAST_SPREAD ? OPAQUE : most;
}

static bool is_dark_shape_on_transparency(const rm_image *mask)
{
    bool has_transparency = false;
    for (size_t i = 0; i < image_index(mask, 0, mask->height); i++) {
        const uint8_t *pixel = mask->pixels + i * RM_PIXEL_BYTES;
        if (pixel[ALPHA] >= SOLID && whiteness(pixel) >= SOLID)
            return false;
        has_transparency |= pixel[ALPHA] < SOLID;
    }
    return has_transparency;
}

rm_value isolate_figure(rm_call *call, const rm_image *drawing, const rm_image *mask)
{
    bool by_alpha = is_dark_shape_on_transparency(mask);
    rm_value figure = rm_new_image(call, drawing->width, drawing->height);
    size_t size = image_index(drawing, 0, drawing->height) * RM_PIXEL_BYTES;
    for (size_t at = 0; at < size; at += RM_PIXEL_BYTES) {
        const uint8_t *pixel = mask->pixels + at;
        int kept = by_alpha ? pixel[ALPHA] : pixel[ALPHA] * whiteness(pixel) / OPAQUE;
        int alpha = drawing->pixels[at + ALPHA] * kept / OPAQUE;
        if (alpha > 0) {
            memcpy(figure.image->pixels + at, drawing->pixels + at, COLOURS);
            figure.image->pixels[at + ALPHA] = (uint8_t)alpha;
        }
    }
    return figure;
}
