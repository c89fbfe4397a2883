/* What colours pictures are drawn in, wherever in them those lie. */
#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

#include <math.h>

enum {
    SOLID_ALPHA = 128,
    LEVELS = 6,
    BOXES = LEVELS * LEVELS * LEVELS
};

struct tally {
    double area, normals;
    double boxes[BOXES];
};

static int level_of(uint8_t channel)
{
    return channel * LEVELS / (UINT8_MAX + 1);
}

static double component_of(uint8_t channel)
{
    return 2.0 * channel / UINT8_MAX - 1;
}

/* Painted normal maps are seldom exact, and some generators leave blue at its highest. */
static bool is_normal(const uint8_t *pixel)
{
    const double shortest = 0.75, longest = 1.3, least_facing = -0.05;
    double x = component_of(pixel[RED]), y = component_of(pixel[GREEN]);
    double z = component_of(pixel[BLUE]), square = x * x + y * y + z * z;
    return z > least_facing && square > shortest * shortest && square < longest * longest;
}

static void count(struct tally *tally, const rm_image *image)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            if (pixel[ALPHA] < SOLID_ALPHA)
                continue;
            int box = level_of(pixel[RED]) * LEVELS + level_of(pixel[GREEN]);
            tally->boxes[box * LEVELS + level_of(pixel[BLUE])]++;
            tally->normals += is_normal(pixel);
            tally->area++;
        }
    }
}

rm_value likeness_colours(rm_call *call, const rm_value *arguments)
{
    struct tally tally = {0};
    for (size_t i = 0; i < rm_count(arguments[0]); i++) {
        struct image_piece piece = images_read_piece(call, rm_item(arguments[0], i));
        if (piece.image.type != RM_NIL)
            count(&tally, piece.image.image);
    }
    double whole = fmax(tally.area, 1);
    rm_value result = rm_new_table(call), shares = rm_new_table(call);
    for (int box = 0; box < BOXES; box++)
        rm_push(call, shares, rm_number(tally.boxes[box] / whole));
    rm_set(call, result, "area", rm_number(tally.area));
    rm_set(call, result, "normals", rm_number(tally.normals / whole));
    rm_set(call, result, "shares", shares);
    return result;
}
