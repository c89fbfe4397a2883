/* The line that a figure rests on. A body is held up from beneath its middle, from both sides, or
 * by a flat sole: a point that hangs lower on one side is a blade or a tail. What hangs lower in
 * colours that the character does not have is a smear. */
#include "palette.h"

#include <math.h>

enum {
    ANKLES_PER_HEIGHT = 16,
    SOLES_PER_HEIGHT = 24
};

/* Columns of a figure, half-open, and the colours that count there; without a palette, all do. */
struct strip {
    const rm_image *image;
    const struct palette *palette;
    int left, right;
};

/* The solid pixels in a row, or 0 if hardly any of them are in the palette. */
static int width_at(struct strip strip, int y)
{
    int solid = 0, own = 0;
    for (int x = strip.left; x < strip.right; x++) {
        const uint8_t *pixel = images_at(strip.image, x, y);
        if (pixel[3] < FIGURE_SOLID_ALPHA)
            continue;
        solid++;
        own += !strip.palette || strip.palette->has[palette_index(pixel)];
    }
    return own * 3 > solid ? solid : 0;
}

static int bottom_of(struct strip strip)
{
    int rows = strip.image->height;
    while (rows > 0 && width_at(strip, rows - 1) == 0)
        rows--;
    return rows;
}

/* The same, or 0 if it comes to a point. */
static int flat_bottom_of(struct strip strip)
{
    int rows = bottom_of(strip), ankle = rows - 2 - strip.image->height / ANKLES_PER_HEIGHT;
    return ankle >= 0 && width_at(strip, rows - 1) * 2 >= width_at(strip, ankle) ? rows : 0;
}

/* Around the column that has half of the figure on either side. */
static struct strip middle_of(const rm_image *image, const struct palette *palette)
{
    const double reach_per_side = 0.25;
    int columns[FIGURE_LONGEST_SIDE] = {0}, mass = 0, median = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++)
            columns[x] += images_alpha(image, x, y) >= FIGURE_SOLID_ALPHA;
    }
    for (int x = 0; x < image->width; x++)
        mass += columns[x];
    for (int before = columns[0]; before * 2 < mass; before += columns[median])
        median++;
    double reach = reach_per_side * sqrt(mass);
    return (struct strip){image, palette, (int)fmax(ceil(median - reach), 0),
                          (int)fmin(median + 1 + reach, image->width)};
}

struct soles {
    int count, left, right;
};

/* The runs of solid pixels in a row that are as wide as a foot, and have nothing beneath them. */
static struct soles soles_in_row(const rm_image *image, int y)
{
    struct soles soles = {0};
    int run = 0, narrowest = 2 + image->height / SOLES_PER_HEIGHT;
    bool is_clear = true;
    for (int x = 0; x <= image->width; x++) {
        if (x < image->width && images_alpha(image, x, y) >= FIGURE_SOLID_ALPHA) {
            run++;
            is_clear &=
                y + 1 == image->height || images_alpha(image, x, y + 1) < FIGURE_SOLID_ALPHA;
            continue;
        }
        if (is_clear && run >= narrowest)
            soles = (struct soles){soles.count + 1, soles.count ? soles.left : x - run, x};
        run = 0;
        is_clear = true;
    }
    return soles;
}

static int support(const rm_image *image, const struct palette *palette)
{
    struct strip middle = middle_of(image, palette);
    struct strip left = {image, palette, 0, middle.left};
    struct strip right = {image, palette, middle.right, image->width};
    double both_sides = fmin(bottom_of(left), bottom_of(right));
    double one_sole = fmax(flat_bottom_of(left), flat_bottom_of(right));
    int lowest = (int)fmax(bottom_of(middle), fmax(both_sides, one_sole));

    /* Two soles side by side are the ground, though a point reaches a little lower. */
    for (int rows = lowest; rows > 0 && rows >= lowest - image->height / ANKLES_PER_HEIGHT;
         rows--) {
        int soles = soles_in_row(image, rows - 1).count;
        if (soles > 0)
            return soles >= 2 ? rows : lowest;
    }
    return lowest;
}

static rm_value describe(rm_call *call, struct figure figure, int rows)
{
    struct soles soles = soles_in_row(figure.image, rows > 0 ? rows - 1 : 0);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "y", rm_number(figure.top + rows * figure.step));
    if (soles.count >= 2)
        rm_set(call, result, "x",
               rm_number(figure.left + (soles.left + soles.right) * figure.step / 2));
    return result;
}

rm_value figure_soles(rm_call *call, const rm_value *arguments)
{
    struct figure fixed = figure_read(call, arguments[0]);
    struct palette_model model = palette_model_of(fixed.image);
    rm_value soles = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++) {
        struct figure figure = figure_read(call, rm_item(arguments[1], i));
        struct palette palette = palette_in(&model, figure.image, figure.step / fixed.step);
        int rows = support(figure.image, &palette);
        if (rows <= figure.image->height / 2) /* its legs have changed colour */
            rows = support(figure.image, NULL);
        rm_push(call, soles, describe(call, figure, rows));
    }
    return soles;
}
