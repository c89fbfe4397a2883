/* A pixel on a soft edge is a mix of the figure and of what was behind it. Both colours are near
 * by, so the mix can be undone: the pixel gets the figure's colour, and the figure's share as its
 * alpha. The work goes inwards ring by ring, for as long as the pixels are see-through. */
#include "sheet.h"

#include <math.h>

enum {
    RINGS = 4,
    REACH = 3,         /* pixels, within which the figure's own colour is looked for */
    SEE_THROUGH = 200, /* alpha: behind a pixel with less, the edge goes on */
    NEARLY_OPAQUE = 240
};

/* How many levels further from the background a colour must be, to make up for being one level
 * off the line from the background through the pixel. */
#define STRAY_COST 4.0F

/* Times the tolerance: where nothing near by is further from the background, it is all noise. */
#define SPECK_FACTOR 3.5F

struct colour {
    float levels[COLOURS];
};

struct edge {
    const rm_image *cleared, *original;
    uint8_t *rings; /* 1 for the background, then 2 and up; 0 for a pixel not yet reached */
    int tolerance;
};

static uint8_t *ring_at(const struct edge *edge, int x, int y)
{
    return &edge->rings[(size_t)y * edge->cleared->width + x];
}

static struct image_box around(const rm_image *image, int x, int y, int reach)
{
    return (struct image_box){MAX(x - reach, 0), MAX(y - reach, 0),
                              MIN(x + reach + 1, image->width), MIN(y + reach + 1, image->height)};
}

static bool is_next(const struct edge *edge, int x, int y, int ring)
{
    struct image_box box = around(edge->cleared, x, y, 1);
    for (int down = box.top; down < box.bottom; down++)
        for (int across = box.left; across < box.right; across++)
            if (*ring_at(edge, across, down) == ring - 1 &&
                images_alpha(edge->cleared, across, down) < SEE_THROUGH)
                return true;
    return false;
}

/* The mean of the background near by. There is none if the image was transparent there. */
static bool find_behind(const struct edge *edge, struct image_box box, struct colour *behind)
{
    int count = 0, sums[COLOURS] = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const uint8_t *pixel = images_at(edge->original, x, y);
            if (*ring_at(edge, x, y) != 1 || pixel[ALPHA] == 0)
                continue;
            count++;
            for (int channel = 0; channel < COLOURS; channel++)
                sums[channel] += pixel[channel];
        }
    }
    for (int channel = 0; channel < COLOURS; channel++)
        behind->levels[channel] = (float)sums[channel] / (float)MAX(count, 1);
    return count > 0;
}

static struct colour from(struct colour behind, const uint8_t *pixel)
{
    for (int channel = 0; channel < COLOURS; channel++)
        behind.levels[channel] = (float)pixel[channel] - behind.levels[channel];
    return behind;
}

static float dot(struct colour first, struct colour second)
{
    float sum = 0;
    for (int channel = 0; channel < COLOURS; channel++)
        sum += first.levels[channel] * second.levels[channel];
    return sum;
}

/* The pixel near by that best explains this one as a mix with the background. */
static const uint8_t *find_pure(const struct edge *edge, int x, int y, struct colour behind)
{
    const uint8_t *pure = images_at(edge->original, x, y);
    struct colour mixed = from(behind, pure);
    float best = sqrtf(dot(mixed, mixed));
    struct image_box box = around(edge->cleared, x, y, REACH);
    for (int down = box.top; down < box.bottom; down++) {
        for (int across = box.left; across < box.right; across++) {
            const uint8_t *pixel = images_at(edge->original, across, down);
            struct colour full = from(behind, pixel);
            float length = sqrtf(dot(full, full));
            if (length <= best || pixel[ALPHA] == 0)
                continue;
            float along = fmaxf(dot(mixed, full) / length, 0);
            float stray = sqrtf(fmaxf(dot(mixed, mixed) - along * along, 0));
            if (length - STRAY_COST * stray > best) {
                best = length - STRAY_COST * stray;
                pure = pixel;
            }
        }
    }
    return pure;
}

static void unmix(const struct edge *edge, int x, int y)
{
    struct colour behind;
    if (!find_behind(edge, around(edge->cleared, x, y, RINGS), &behind))
        return;
    uint8_t *pixel = images_at(edge->cleared, x, y);
    const uint8_t *pure = find_pure(edge, x, y, behind);
    struct colour full = from(behind, pure);
    float noise = SPECK_FACTOR * (float)edge->tolerance;
    bool is_speck = dot(full, full) <= noise * noise;
    float share = is_speck ? 0 : dot(from(behind, pixel), full) / dot(full, full);
    long alpha = lroundf(share * OPAQUE);
    if (alpha <= 0) {
        memset(pixel, 0, RM_PIXEL_BYTES);
    } else if (alpha < NEARLY_OPAQUE) {
        memcpy(pixel, pure, COLOURS);
        pixel[ALPHA] = (uint8_t)alpha;
    }
}

void sheet_unmix_edges(rm_call *call, const rm_image *cleared, const rm_image *original,
                       int tolerance)
{
    size_t count = (size_t)cleared->width * cleared->height;
    struct edge edge = {cleared, original, rm_alloc(call, count, 1), tolerance};
    for (size_t i = 0; i < count; i++)
        edge.rings[i] = cleared->pixels[i * RM_PIXEL_BYTES + ALPHA] == 0;
    for (int ring = 2; ring < 2 + RINGS; ring++) {
        for (int y = 0; y < cleared->height; y++) {
            for (int x = 0; x < cleared->width; x++) {
                if (*ring_at(&edge, x, y) == 0 && is_next(&edge, x, y, ring)) {
                    *ring_at(&edge, x, y) = (uint8_t)ring;
                    unmix(&edge, x, y);
                }
            }
        }
    }
}
