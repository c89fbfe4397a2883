/* The separate pieces of a picture on transparency, and the holes in them. */
#include "figure.h"
#include "lib/base/numbers.h"

#include <math.h>

#define THIN_SHARE 0.3

enum {
    PIECE_LIMIT = 32,
    FRINGE = 4 /* pixels of soft edge that go with a piece or a hole */
};

static float *nearest_of_each(const struct masks *masks, struct regions regions,
                              const float *distances)
{
    float *nearest = rm_alloc(masks->call, regions.count, sizeof *nearest);
    for (int label = 0; label < regions.count; label++)
        nearest[label] = INFINITY;
    for (int place = 0; place < masks->count; place++)
        nearest[regions.labels[place]] = MIN(nearest[regions.labels[place]], distances[place]);
    return nearest;
}

rm_value figure_pieces(rm_call *call, const rm_value *arguments)
{
    struct masks masks = masks_for(call, arguments[0].image);
    bool *mask = masks_solid(&masks);
    struct regions pieces = masks_regions(&masks, mask, true);
    int label = masks_largest(pieces);
    for (int place = 0; place < masks.count; place++)
        mask[place] = pieces.labels[place] == label;
    const float *gaps = pieces.count > 2
                            ? nearest_of_each(&masks, pieces, masks_distances(&masks, mask, true))
                            : NULL;

    rm_value list = rm_new_table(call);
    for (; label && rm_count(list) < PIECE_LIMIT; label = masks_largest(pieces)) {
        struct region *piece = &pieces.list[label];
        int box[] = {piece->box.left, piece->box.top, piece->box.right, piece->box.bottom};
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "pixels", rm_number(piece->pixels));
        rm_set(call, entry, "on_frame", rm_number(piece->on_frame));
        rm_set(call, entry, "box", numbers_list_of_ints(call, box, sizeof box / sizeof *box));
        rm_set(call, entry, "gap", rm_number(gaps ? gaps[label] : 0));
        rm_push(call, list, entry);
        piece->pixels = 0;
    }
    return list;
}

rm_value figure_keep(rm_call *call, const rm_value *arguments)
{
    struct masks masks = masks_for(call, arguments[0].image);
    float reach = (float)rm_number_in(call, arguments[1], 0, RM_IMAGE_SIDE_LIMIT, "reach");
    bool *solid = masks_solid(&masks), *near = masks_new(&masks);
    struct regions pieces = masks_regions(&masks, solid, true);
    int largest = masks_largest(pieces), anchor = 0, dropped = 0;
    for (int place = 0; place < masks.count; place++) {
        near[place] =
            solid[place] && pieces.list[pieces.labels[place]].pixels >= arguments[2].number;
        if (pieces.labels[place] == largest)
            anchor = place;
    }
    bool *kept = memcpy(masks_new(&masks), near, masks.count * sizeof *near);
    const float *distances = masks_distances(&masks, kept, true);
    for (int place = 0; place < masks.count; place++)
        near[place] = distances[place] <= reach / 2;
    struct regions groups = masks_regions(&masks, near, true);
    for (int place = 0; place < masks.count; place++) {
        kept[place] = kept[place] && groups.labels[place] == groups.labels[anchor];
        near[place] = solid[place] && !kept[place];
        dropped += near[place];
    }

    rm_value image = masks_copy_image(&masks), result = rm_new_table(call);
    distances = masks_distances(&masks, near, true);
    for (int place = 0; place < masks.count; place++)
        if (!kept[place] && distances[place] <= FRINGE)
            memset(masks_pixel(image.image, place), 0, RM_PIXEL_BYTES);
    rm_set(call, result, "image", image);
    rm_set(call, result, "dropped", rm_number(dropped));
    return result;
}

/* For each hole, whether much of its rim is so near the outside. */
static const bool *thin_walled(const struct masks *masks, struct regions holes, const float *depths,
                               double wall)
{
    int *rims = rm_alloc(masks->call, holes.count, sizeof *rims);
    int *thin = rm_alloc(masks->call, holes.count, sizeof *thin);
    int width = masks->image->width;
    for (int place = width; place < masks->count - width; place++) {
        const int *label = &holes.labels[place];
        if (!label[-1] || !label[1] || !label[-width] || !label[width]) {
            rims[*label]++;
            thin[*label] += depths[place] <= wall;
        }
    }
    bool *is_thin = rm_alloc(masks->call, holes.count, sizeof *is_thin);
    for (int label = 1; label < holes.count; label++)
        is_thin[label] = thin[label] > THIN_SHARE * rims[label];
    return is_thin;
}

rm_value figure_restore(rm_call *call, const rm_value *arguments)
{
    const rm_image *original = arguments[1].image;
    struct masks masks = masks_for(call, arguments[0].image);
    if (original->width != masks.image->width || original->height != masks.image->height)
        rm_fail(call, "the two pictures are not of one size");
    double wall = rm_get(arguments[2], "wall").number, above = rm_get(arguments[2], "above").number;
    bool *mask = masks_solid(&masks), *outside = masks_new(&masks);
    struct regions holes = masks_regions(&masks, mask, false);
    for (int place = 0; place < masks.count; place++)
        outside[place] = holes.list[holes.labels[place]].on_frame > 0;
    const float *depths = masks_distances(&masks, outside, true);
    const bool *is_thin = thin_walled(&masks, holes, depths, wall);
    for (int place = 0; place < masks.count; place++) {
        int label = holes.labels[place];
        mask[place] =
            label && !outside[place] && (is_thin[label] || holes.list[label].box.bottom <= above);
        outside[place] = depths[place] < 2;
    }

    rm_value result = masks_copy_image(&masks);
    const float *distances = masks_distances(&masks, mask, true);
    for (int place = 0; place < masks.count; place++)
        if (distances[place] <= FRINGE && !outside[place] && (mask[place] || !holes.labels[place]))
            memcpy(masks_pixel(result.image, place), masks_pixel(original, place), RM_PIXEL_BYTES);
    return result;
}
