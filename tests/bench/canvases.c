/* bench_canvases PREFIX WIDTH HEIGHT FRAMES SEED: paints a walking figure with shading, soft edges
 * and a shadow, and saves it through libpng with its defaults, as paint programs do. */
#include <math.h>
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ALPHA = 3,
    PIXEL_BYTES = 4
};

struct canvas {
    png_image png;
    uint8_t *pixels;
};

/* A stroke with round ends. Lengths are in pixels from the middle of the canvas's lower edge. */
struct limb {
    double x, y, length, radius, swing;
    double colour[ALPHA];
};

static const struct limb LIMBS[] = {
    {-10, -700, 270, 42, 0.5, {170, 120, 90}}, {-15, -430, 330, 56, -0.45, {50, 60, 110}},
    {15, -430, 330, 58, 0.45, {70, 85, 150}},  {0, -690, 230, 125, 0.03, {190, 60, 55}},
    {5, -930, 30, 120, 0.2, {240, 190, 150}},  {10, -700, 270, 45, -0.5, {235, 180, 140}}};

static void lay_over(uint8_t *pixel, const double *colour, double shade, double cover)
{
    double below = pixel[ALPHA] / 255.0 * (1 - cover), alpha = cover + below;
    for (int i = 0; i < ALPHA; i++)
        pixel[i] = (uint8_t)((fmin(colour[i] * shade, 255) * cover + pixel[i] * below) / alpha);
    pixel[ALPHA] = (uint8_t)lround(alpha * 255);
}

static void paint_limb(uint8_t *pixel, const struct limb *limb, double across, double along)
{
    if (fabs(across) > limb->radius)
        return;
    double inside = limb->radius - hypot(across, along - fmin(fmax(along, 0), limb->length));
    if (inside <= 0)
        return;
    double strokes = 0.04 * sin(across / 9 + 2 * sin(along / 40));
    double outline = fmin(fmax(inside - 5, 0.25), 1);
    lay_over(pixel, limb->colour, (0.9 - 0.2 * across / limb->radius + strokes) * outline,
             fmin(inside, 1));
}

static void paint(const struct canvas *canvas, double phase)
{
    double width = canvas->png.width, height = canvas->png.height;
    uint8_t *pixel = canvas->pixels;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++, pixel += PIXEL_BYTES) {
            double shadow = 1 - hypot((column - width / 2) / 260, (row - height + 40) / 36);
            pixel[0] = pixel[1] = pixel[2] = 0;
            pixel[ALPHA] = (uint8_t)(fmax(shadow, 0) * 110);
        }
    }
    for (const struct limb *limb = LIMBS; limb < LIMBS + sizeof LIMBS / sizeof *LIMBS; limb++) {
        double sine = sin(limb->swing * sin(phase)), cosine = cos(limb->swing * sin(phase));
        double left = width / 2 + limb->x, top = height + limb->y + 9 * cos(phase);
        pixel = canvas->pixels;
        for (int row = 0; row < height; row++)
            for (int column = 0; column < width; column++, pixel += PIXEL_BYTES)
                paint_limb(pixel, limb, (column - left) * cosine - (row - top) * sine,
                           (column - left) * sine + (row - top) * cosine);
    }
}

int main(int count, char **words)
{
    if (count != 6)
        return 2;
    struct canvas canvas = {{.version = PNG_IMAGE_VERSION,
                             .width = (png_uint_32)strtoul(words[2], NULL, 10),
                             .height = (png_uint_32)strtoul(words[3], NULL, 10),
                             .format = PNG_FORMAT_RGBA}};
    double frames = strtod(words[4], NULL), seed = strtod(words[5], NULL);
    canvas.pixels = calloc((size_t)canvas.png.width * canvas.png.height, PIXEL_BYTES);
    int written = canvas.pixels != NULL;
    for (int frame = 0; written && frame < frames; frame++) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s_%02d.png", words[1], frame);
        paint(&canvas, 2 * M_PI * (frame + seed / 7) / frames);
        written = png_image_write_to_file(&canvas.png, path, 0, canvas.pixels, 0, NULL);
    }
    free(canvas.pixels);
    return !written;
}
