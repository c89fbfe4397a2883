#include "gauge.h"

#include <stdlib.h>
#include <sys/param.h>

#include "lib/base/numbers.h"
#include "lib/base/pixel.h"

enum {
    BODY_SHARE = 6 /* a row narrower than this part of the widest is a blade or a feather */
};

static int count_in(struct frame frame, struct image_box box, int least_alpha)
{
    box = images_intersect(box, frame.box);
    int count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            count += gauge_pixel(frame, x, y)[ALPHA] >= least_alpha;
    return count;
}

static int body_height(const int *rows, int count)
{
    int widest = 0, first = 0;
    for (int y = 0; y < count; y++)
        widest = MAX(widest, rows[y]);
    while (first < count && rows[first] * BODY_SHARE <= widest)
        first++;
    while (count > first && rows[count - 1] * BODY_SHARE <= widest)
        count--;
    return count - first;
}

rm_value gauge_frame(rm_call *call, struct frame frame)
{
    int width = frame.width, height = frame.height, coverage = 0;
    int *rows = rm_alloc(call, (size_t)height, sizeof *rows);
    for (int y = frame.box.top; y < frame.box.bottom; y++) {
        rows[y] = count_in(frame, (struct image_box){0, y, width, y + 1}, OPAQUE_ALPHA);
        coverage += rows[y];
    }
    const int edges[] = {
        count_in(frame, (struct image_box){0, 0, 1, height}, OPAQUE_ALPHA), rows[0],
        count_in(frame, (struct image_box){width - 1, 0, width, height}, OPAQUE_ALPHA),
        rows[height - 1]};
    rm_value measures = rm_new_table(call);
    rm_set(call, measures, "coverage", rm_number(coverage));
    rm_set(call, measures, "shown", rm_boolean(coverage > 0 || count_in(frame, frame.box, 1) > 0));
    rm_set(call, measures, "edges",
           numbers_list_of_ints(call, edges, sizeof edges / sizeof *edges));
    rm_set(call, measures, "height", rm_number(body_height(rows, height)));
    return measures;
}

/* In the premultiplied channel that differs most, so that hidden colour does not count. */
static int difference(const uint8_t *one, const uint8_t *other)
{
    int worst = UINT8_MAX * abs(one[ALPHA] - other[ALPHA]);
    for (int channel = 0; channel < COLOURS; channel++)
        worst = MAX(worst, abs(one[channel] * one[ALPHA] - other[channel] * other[ALPHA]));
    return worst;
}

double gauge_change(struct frame one, struct frame other)
{
    struct image_box box = images_unite(one.box, other.box);
    int64_t changed = 0, present = 0;
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *before = gauge_pixel(one, box.left, y);
        const uint8_t *after = gauge_pixel(other, box.left, y);
        for (int x = box.left; x < box.right; x++) {
            present += MAX(before[ALPHA], after[ALPHA]);
            if (memcmp(before, after, RM_PIXEL_BYTES) != 0)
                changed += difference(before, after);
            before += RM_PIXEL_BYTES;
            after += RM_PIXEL_BYTES;
        }
    }
    return present > 0 ? (double)changed / UINT8_MAX / (double)present : 0;
}
