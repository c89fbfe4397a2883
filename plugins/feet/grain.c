#include "grain.h"

enum {
    MOST_COLOURS = 256,
    MOST_TRANSLUCENT = 12, /* a shadow or a glow has a few such colours; a soft edge has dozens */
    MOST_ROWS = 200,
    LARGEST_PIXEL = 8,
    SLOT_BITS = 10
};

typedef struct palette {
    uint32_t slots[1 << SLOT_BITS];
    int colours, translucent;
} palette;

/* All pixels that cannot be seen are 0. */
static uint32_t colour_at(const rm_image *image, int x, int y)
{
    const uint8_t *pixel = images_at(image, x, y);
    uint32_t colour;
    memcpy(&colour, pixel, sizeof colour);
    return pixel[3] >= IMAGE_VISIBLE_ALPHA ? colour : 0;
}

/* False once there are too many colours for pixel art. */
static bool admit(palette *seen, uint32_t colour, uint8_t alpha)
{
    const uint32_t golden_ratio = 0x9E3779B1;
    uint32_t slot = colour * golden_ratio >> (32 - SLOT_BITS);
    while (seen->slots[slot] && seen->slots[slot] != colour)
        slot = (slot + 1) % (1 << SLOT_BITS);
    if (seen->slots[slot] != colour) {
        seen->slots[slot] = colour;
        seen->colours++;
        seen->translucent += alpha < UINT8_MAX;
    }
    return seen->colours <= MOST_COLOURS && seen->translucent <= MOST_TRANSLUCENT;
}

static int common_divisor(int a, int b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static bool is_as_row_above(const rm_image *image, struct image_box box, int y)
{
    for (int x = box.left; x < box.right; x++) {
        if (colour_at(image, x, y) != colour_at(image, x, y - 1))
            return false;
    }
    return true;
}

int grain_pixel_size(const rm_image *image, struct image_box box)
{
    int height = box.bottom - box.top, size = 0;
    palette seen = {0};
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t colour = colour_at(image, x, y);
            if (x > box.left && colour == colour_at(image, x - 1, y))
                continue;
            if (colour && !admit(&seen, colour, images_alpha(image, x, y)))
                return 0;
            size = size == 1 ? 1 : common_divisor(size, x - box.left);
        }
        if (size != 1 && y > box.top && !is_as_row_above(image, box, y))
            size = common_divisor(size, y - box.top);
        if (size > 0 && height > size * MOST_ROWS)
            return 0;
    }
    /* Plain shapes on round numbers look enlarged without being so. */
    if (size == 0 || size > LARGEST_PIXEL)
        size = 1;
    return height <= size * MOST_ROWS ? size : 0;
}
