/* Cuts a grid into a reel. */
#include "lib/document/reel.h"
#include "sheet.h"

/* Where the cells start along one side. */
struct starts {
    int *at;
    size_t count;
};

static int read_length(rm_call *call, rm_value grid, const char *key, int least)
{
    return rm_integer_in(call, rm_get(grid, key), least, RM_IMAGE_SIDE_LIMIT, key);
}

static struct starts read_starts(rm_call *call, rm_value grid, const char *key, int cell, int side)
{
    rm_value given = rm_get(grid, key);
    struct starts starts = {rm_alloc(call, MAX(rm_count(given), (size_t)side), sizeof(int))};
    for (; starts.count < rm_count(given); starts.count++)
        starts.at[starts.count] = rm_integer_in(call, rm_item(given, starts.count),
                                                -RM_IMAGE_SIDE_LIMIT, RM_IMAGE_SIDE_LIMIT, key);
    if (given.type == RM_NIL) {
        int pitch = cell + read_length(call, grid, "spacing", 0);
        for (int at = read_length(call, grid, "margin", 0); at + cell <= side; at += pitch)
            starts.at[starts.count++] = at;
    }
    return starts;
}

/* One colour from edge to edge. */
static bool is_flat(const rm_image *cell)
{
    size_t size = (size_t)cell->width * cell->height * RM_PIXEL_BYTES;
    return memcmp(cell->pixels, cell->pixels + RM_PIXEL_BYTES, size - RM_PIXEL_BYTES) == 0;
}

rm_value sheet_cut(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    rm_value grid = arguments[1];
    int width = read_length(call, grid, "width", 1), height = read_length(call, grid, "height", 1);
    struct starts lefts = read_starts(call, grid, "lefts", width, image->width);
    struct starts tops = read_starts(call, grid, "tops", height, image->height);

    struct reel reel = reel_new(call, width, height);
    struct bytes *scratch = bytes_new(call);
    for (size_t row = 0; row < tops.count; row++) {
        for (size_t column = 0; column < lefts.count; column++) {
            rm_image cell = reel_scratch(&reel, scratch, reel.canvas);
            images_copy(&cell, image, -lefts.at[column], -tops.at[row]);
            if (images_box_is_empty(images_box(&cell, 1)))
                continue;
            reel_add(&reel, &cell, 0, 0, 0);
            rm_value frame = rm_item(reel.frames, rm_count(reel.frames) - 1);
            rm_set(call, frame, "row", rm_number((double)row + 1));
            rm_set(call, frame, "column", rm_number((double)column + 1));
            if (is_flat(&cell))
                rm_set(call, frame, "is_flat", rm_boolean(true));
        }
    }
    return reel.value;
}
