/* How well each part stands out from a background, at the size at which it is drawn. */
#include <math.h>

#include "lib/base/pixel.h"
#include "lib/raster/film.h"
#include "steps.h"

/* Relative luminance and contrast ratio are those of WCAG 2, with a plain gamma. */
#define GAMMA 2.2
#define FLARE 0.05

struct outline {
    int pixels;
    double contrast;
};

static double luminance(const uint8_t *colour)
{
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = FLARE;
    for (int channel = 0; channel < COLOURS; channel++)
        sum += weights[channel] * pow(colour[channel] / (double)UINT8_MAX, GAMMA);
    return sum;
}

static bool borders_background(const uint16_t *owner, int width)
{
    return *owner && (!owner[-1] || !owner[1] || !owner[-width] || !owner[width]);
}

rm_value verify_contrast(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    struct view view = film_view(&film, arguments[2]);
    const rm_image *image = rm_new_image(call, view.width, view.height).image;
    uint16_t *owners = rm_alloc(call, (size_t)view.width * (size_t)view.height, sizeof *owners);
    film_seek(&film, 0);
    raster_draw(raster_new(film.textures, view, spans_fastest()), &film.list,
                (struct canvas){image->pixels, (size_t)view.width * RM_PIXEL_BYTES, owners});

    struct outline *outlines = rm_alloc(call, (size_t)film.list.used.shapes, sizeof *outlines);
    for (int y = 1; y < view.height - 1; y++) {
        for (int x = 1; x < view.width - 1; x++) {
            const uint16_t *owner = &owners[(size_t)y * (size_t)view.width + (size_t)x];
            if (!borders_background(owner, view.width))
                continue;
            double ratio = luminance(images_at(image, x, y)) / luminance(view.background);
            outlines[*owner - 1].pixels++;
            outlines[*owner - 1].contrast += fmax(ratio, 1 / ratio);
        }
    }
    rm_value parts = rm_new_table(call);
    for (int i = 0; i < film.list.used.shapes; i++) {
        if (outlines[i].pixels == 0)
            continue;
        rm_value part = rm_new_table(call);
        rm_set(call, part, "slot", rm_number(film.list.shapes[i].quad.slot + 1));
        rm_set(call, part, "outline", rm_number(outlines[i].pixels));
        rm_set(call, part, "contrast", rm_number(outlines[i].contrast / outlines[i].pixels));
        rm_push(call, parts, part);
    }
    return parts;
}
