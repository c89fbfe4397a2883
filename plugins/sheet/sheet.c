/* Measures and cuts sheets of frames. Which grid a sheet has is decided in Lua. */
#include "lib/base/numbers.h"
#include "lib/document/reel.h"

enum {
    /* A fainter pixel is a soft edge or a glow, which may well reach into the next cell. */
    SOLID_ALPHA = 32
};

/* For each column, or for each row. */
struct profile {
    int *solid; /* pixels in it */
    int *joins; /* of those, the ones whose neighbour in the line before is solid too */
};

static struct profile profile_new(rm_call *call, int length)
{
    return (struct profile){rm_alloc(call, length, sizeof(int)),
                            rm_alloc(call, length, sizeof(int))};
}

static rm_value profile_value(rm_call *call, struct profile profile, int length)
{
    rm_value value = rm_new_table(call);
    rm_set(call, value, "solid", numbers_list_of_ints(call, profile.solid, length));
    rm_set(call, value, "joins", numbers_list_of_ints(call, profile.joins, length));
    return value;
}

static bool is_solid(const rm_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && images_alpha(image, x, y) >= SOLID_ALPHA;
}

static rm_value measure(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    struct profile columns = profile_new(call, image->width);
    struct profile rows = profile_new(call, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (!is_solid(image, x, y))
                continue;
            columns.solid[x]++;
            rows.solid[y]++;
            columns.joins[x] += is_solid(image, x - 1, y);
            rows.joins[y] += is_solid(image, x, y - 1);
        }
    }
    rm_value result = rm_new_table(call);
    rm_set(call, result, "columns", profile_value(call, columns, image->width));
    rm_set(call, result, "rows", profile_value(call, rows, image->height));
    return result;
}

static int read_length(rm_call *call, rm_value grid, const char *key, int least)
{
    return rm_integer_in(call, rm_get(grid, key), least, RM_IMAGE_SIDE_LIMIT, key);
}

static rm_value cut(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    rm_value grid = arguments[1];
    int width = read_length(call, grid, "width", 1), height = read_length(call, grid, "height", 1);
    int margin = read_length(call, grid, "margin", 0);
    int spacing = read_length(call, grid, "spacing", 0);

    struct reel reel = reel_new(call, width, height);
    struct bytes *scratch = bytes_new(call);
    for (int y = margin, row = 1; y + height <= image->height; y += height + spacing, row++) {
        for (int x = margin; x + width <= image->width; x += width + spacing) {
            rm_image cell = reel_scratch(&reel, scratch, reel.canvas);
            images_copy(&cell, image, -x, -y);
            if (images_box_is_empty(images_box(&cell, 1)))
                continue;
            reel_add(&reel, &cell, 0, 0, 0);
            rm_set(call, rm_item(reel.frames, rm_count(reel.frames) - 1), "row", rm_number(row));
        }
    }
    return reel.value;
}

RM_PLUGIN(
    "Measures and cuts sheets of frames.",
    {"measure", "Counts each line's solid pixels, and those that touch the line before.",
     "{ columns = { solid, joins }, rows = { solid, joins } }", measure,
     RM_PARAMETERS({"image", RM_IMAGE, "The sheet."})},
    {"cut", "Cuts a grid into frames, row by row, leaving out blank cells.",
     "{ width, height, frames = { { image, left, top, row } } }", cut,
     RM_PARAMETERS({"image", RM_IMAGE, "The sheet."},
                   {"grid", RM_TABLE, "In pixels.",
                    .fields = RM_PARAMETERS({"width", RM_NUMBER, "Of a cell."},
                                            {"height", RM_NUMBER, "Of a cell."},
                                            {"margin", RM_NUMBER, "Around the grid.", "0"},
                                            {"spacing", RM_NUMBER, "Between cells.", "0"})})});
