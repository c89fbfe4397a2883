/* Lays one figure on another. Both steps look at a lattice of points, so a large frame costs no
 * more than a small one. */
#include "sheet.h"

enum {
    LATTICE = 64,        /* points along the longer side */
    UNLIKE_COLOUR = 128, /* levels at which a colour is as wrong as a hole */
    SEARCH_LIMIT = 200   /* moves */
};

#define UPPER_SHARE 0.6 /* head and trunk keep their shape while the legs move */
#define FIRST_STEP 0.06 /* of the figure's height */
#define LAST_STEP 0.002
#define SCALE_RANGE 1.3

/* A point of the first image lies in the second at x, y + scale * point. */
struct mapping {
    double x, y, scale_x, scale_y;
};

static const uint8_t *solid_at(const rm_image *image, double x, double y)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return NULL;
    const uint8_t *pixel = images_at(image, (int)x, (int)y);
    return pixel[ALPHA] >= SOLID_ALPHA ? pixel : NULL;
}

static double difference(const rm_image *first, const rm_image *second, struct mapping mapping,
                         struct image_box box)
{
    int stride = 1 + MAX(box.right - box.left, box.bottom - box.top) / LATTICE;
    int drawn = 0, sum = 0;
    for (int y = box.top; y < box.bottom; y += stride) {
        for (int x = box.left; x < box.right; x += stride) {
            const uint8_t *one = solid_at(first, x, y);
            const uint8_t *other = solid_at(second, mapping.x + mapping.scale_x * (x + 0.5),
                                            mapping.y + mapping.scale_y * (y + 0.5));
            if (!one && !other)
                continue;
            drawn++;
            sum += one && other ? MIN(sheet_distance(one, other), UNLIKE_COLOUR) : UNLIKE_COLOUR;
        }
    }
    return drawn > 0 ? (double)sum / UNLIKE_COLOUR / drawn : 0;
}

rm_value sheet_compare(rm_call *call, const rm_value *arguments)
{
    struct image_piece one = images_read_piece(call, arguments[0]);
    struct image_piece other = images_read_piece(call, arguments[1]);
    if (one.image.type == RM_NIL || other.image.type == RM_NIL)
        return rm_number(one.image.type != other.image.type);
    const rm_image *first = one.image.image, *second = other.image.image;
    int left = other.left - one.left, top = other.top - one.top;
    if (rm_get(arguments[2], "centred").boolean) {
        left = (first->width - second->width) / 2;
        top = first->height - second->height;
    }
    struct image_box box = {left, top, left + second->width, top + second->height};
    struct mapping mapping = {-left, -top, 1, 1};
    if (rm_get(arguments[2], "mirror").boolean)
        mapping = (struct mapping){box.right, -top, -1, 1};
    box = images_unite(box, (struct image_box){0, 0, first->width, first->height});
    return rm_number(difference(first, second, mapping, box));
}

/* Where the middle of the first figure's upper part lies in the second, and the second's size. */
struct trial {
    double x, y, scale, difference;
};

static struct mapping mapping_of(const rm_image *first, struct trial trial)
{
    return (struct mapping){trial.x - trial.scale * first->width / 2,
                            trial.y - trial.scale * first->height * UPPER_SHARE / 2, trial.scale,
                            trial.scale};
}

static struct trial tried(const rm_image *first, const rm_image *second, struct trial trial)
{
    int rim = (int)(first->height * FIRST_STEP) + 1;
    struct image_box upper = {-rim, -rim, first->width + rim, (int)(first->height * UPPER_SHARE)};
    bool is_in_range = trial.scale < SCALE_RANGE && trial.scale > 1 / SCALE_RANGE;
    trial.difference = is_in_range ? difference(first, second, mapping_of(first, trial), upper) : 1;
    return trial;
}

static struct trial best_near(const rm_image *first, const rm_image *second, struct trial centre,
                              double step)
{
    struct trial best = centre;
    double pixels = step * first->height;
    for (int size = -1; size <= 1; size++) {
        for (int down = -1; down <= 1; down++) {
            for (int across = -1; across <= 1; across++) {
                struct trial trial = {centre.x + across * pixels, centre.y + down * pixels,
                                      centre.scale + size * step};
                trial = tried(first, second, trial);
                if (trial.difference < best.difference)
                    best = trial;
            }
        }
    }
    return best;
}

rm_value sheet_fit(rm_call *call, const rm_value *arguments)
{
    const rm_image *first = arguments[0].image, *second = arguments[1].image;
    struct trial best = {second->width / 2.0, first->height * UPPER_SHARE / 2, 1};
    best = tried(first, second, best);
    double step = FIRST_STEP;
    for (int move = 0; move < SEARCH_LIMIT && step > LAST_STEP; move++) {
        struct trial near = best_near(first, second, best, step);
        if (near.difference < best.difference)
            best = near;
        else
            step /= 2;
    }
    struct mapping mapping = mapping_of(first, best);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "x", rm_number(mapping.x));
    rm_set(call, result, "y", rm_number(mapping.y));
    rm_set(call, result, "scale", rm_number(best.scale));
    rm_set(call, result, "difference", rm_number(best.difference));
    return result;
}
