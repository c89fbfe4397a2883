/* Sums a sheet up line by line, in each direction. */
#include "lib/base/numbers.h"
#include "sheet.h"

enum {
    SAME_COLOUR = 24 /* levels, which allows for a JPEG's noise */
};

/* For each column, or for each row. */
struct profile {
    int *solid;   /* pixels in it */
    int *joins;   /* of those, the ones whose neighbour in the line before is solid too */
    int *changes; /* of colour, from one solid pixel to the next along it */
};

static struct profile profile_new(rm_call *call, int length)
{
    return (struct profile){rm_alloc(call, length, sizeof(int)),
                            rm_alloc(call, length, sizeof(int)),
                            rm_alloc(call, length, sizeof(int))};
}

static rm_value profile_value(rm_call *call, struct profile profile, int length)
{
    rm_value value = rm_new_table(call);
    rm_set(call, value, "solid", numbers_list_of_ints(call, profile.solid, length));
    rm_set(call, value, "joins", numbers_list_of_ints(call, profile.joins, length));
    rm_set(call, value, "changes", numbers_list_of_ints(call, profile.changes, length));
    return value;
}

static bool is_solid(const rm_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && images_alpha(image, x, y) >= SOLID_ALPHA;
}

rm_value sheet_measure(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    struct profile columns = profile_new(call, image->width);
    struct profile rows = profile_new(call, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = images_first_shown(image, y, image->width, SOLID_ALPHA); x < image->width;
             x++) {
            if (!is_solid(image, x, y))
                continue;
            const uint8_t *pixel = images_at(image, x, y);
            columns.solid[x]++;
            rows.solid[y]++;
            if (is_solid(image, x - 1, y)) {
                columns.joins[x]++;
                rows.changes[y] += sheet_distance(pixel, images_at(image, x - 1, y)) > SAME_COLOUR;
            }
            if (is_solid(image, x, y - 1)) {
                rows.joins[y]++;
                columns.changes[x] +=
                    sheet_distance(pixel, images_at(image, x, y - 1)) > SAME_COLOUR;
            }
        }
    }
    rm_value result = rm_new_table(call);
    rm_set(call, result, "columns", profile_value(call, columns, image->width));
    rm_set(call, result, "rows", profile_value(call, rows, image->height));
    return result;
}
