/* Scaling. Each new pixel is the mean, with premultiplied alpha, of the area that it covers.
 * Weights are worked out in the coordinates of the canvas, so a piece of a canvas gets the very
 * bytes that the whole would, and only the pixels in use cost time. */
#include <math.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

typedef float colour __attribute__((vector_size(16)));
typedef int32_t levels __attribute__((vector_size(16)));
typedef uint8_t pixel __attribute__((vector_size(4)));

#define LEAST_FACTOR 1e-5
#define SLIVER 1e-6 /* of a pixel: what is left by rounding, as in 675 * 0.28 */

/* Canvas position p lands at p * factor + shift. */
struct axis {
    double factor, shift;
    int start, end; /* the source pixels that there are, on the canvas */
};

/* What one new pixel takes from a row or a column. */
struct taps {
    int first, count; /* `first` counts from the axis's start */
    const float *weights;
};

struct scaling {
    struct axis x, y;
    bool nearest;
};

static struct taps *make_taps(rm_call *call, struct axis axis, bool nearest, int from, int to)
{
    size_t count = (size_t)(to - from);
    struct taps *all = rm_alloc(call, count, sizeof *all);
    float *weights = rm_alloc(call, 2 * count + (size_t)(axis.end - axis.start), sizeof *weights);
    for (int at = from; at < to; at++) {
        double low = (at - axis.shift) / axis.factor, high = (at + 1 - axis.shift) / axis.factor;
        if (nearest) {
            low = floor((low + high) / 2 + SLIVER);
            high = low + 1;
        }
        int first = (int)fmin(fmax(floor(low), axis.start), axis.end);
        int end = (int)fmax(fmin(ceil(high), axis.end), first);
        all[at - from] = (struct taps){first - axis.start, end - first, weights};
        for (int source = first; source < end; source++)
            *weights++ = (float)((fmin(high, source + 1) - fmax(low, source)) / (high - low));
    }
    return all;
}

static void add_row(colour *sums, const uint8_t *row, int width, float weight)
{
    for (int x = 0; x < width; x++, row += RM_PIXEL_BYTES) {
        if (row[ALPHA] == 0)
            continue;
        colour straight = __builtin_convertvector((levels){row[0], row[1], row[2], 1}, colour);
        sums[x] += straight * ((float)row[ALPHA] * weight);
    }
}

static void store(uint8_t *target, colour sum)
{
    if (sum[ALPHA] < 0.5F)
        return;
    colour straight = sum / sum[ALPHA];
    straight[ALPHA] = sum[ALPHA];
    pixel rounded =
        __builtin_convertvector(__builtin_convertvector(straight + 0.5F, levels), pixel);
    memcpy(target, &rounded, sizeof rounded);
}

static int first_reached(struct axis axis)
{
    return (int)floor(axis.start * axis.factor + axis.shift + SLIVER);
}

static int end_reached(struct axis axis)
{
    return (int)ceil(axis.end * axis.factor + axis.shift - SLIVER);
}

static struct image_box reach(rm_call *call, struct scaling how)
{
    double furthest = fmax(fmax(-how.x.start, how.x.end) * how.x.factor,
                           fmax(-how.y.start, how.y.end) * how.y.factor);
    if (furthest > IMAGE_PLACE_LIMIT)
        rm_fail(call,
                "the scaled image is far past the limit of %d pixels a side; lower the factor",
                RM_IMAGE_SIDE_LIMIT);
    return (struct image_box){first_reached(how.x), first_reached(how.y), end_reached(how.x),
                              end_reached(how.y)};
}

/* Makes the `window` of the scaled canvas. */
static rm_value resample(rm_call *call, struct image_piece piece, struct scaling how,
                         struct image_box window)
{
    rm_value result = rm_new_image(call, window.right - window.left, window.bottom - window.top);
    struct image_box used = images_intersect(reach(call, how), window);
    if (images_box_is_empty(used))
        return result;
    const struct taps *columns = make_taps(call, how.x, how.nearest, used.left, used.right);
    const struct taps *rows = make_taps(call, how.y, how.nearest, used.top, used.bottom);
    int width = how.x.end - how.x.start;
    colour *sums = rm_alloc(call, (size_t)width, sizeof *sums);

    for (int y = used.top; y < used.bottom; y++, rows++) {
        memset(sums, 0, (size_t)width * sizeof *sums);
        int top = how.y.start - piece.top + rows->first;
        for (int i = 0; i < rows->count; i++)
            add_row(sums, images_at(piece.image.image, how.x.start - piece.left, top + i), width,
                    rows->weights[i]);
        for (int x = used.left; x < used.right; x++) {
            const struct taps *column = &columns[x - used.left];
            colour sum = {0};
            for (int i = 0; i < column->count; i++)
                sum += sums[column->first + i] * column->weights[i];
            store(images_at(result.image, x - window.left, y - window.top), sum);
        }
    }
    return result;
}

static bool read_filter(rm_call *call, rm_value options)
{
    const char *filter = rm_get(options, "filter").string;
    if (strcmp(filter, "nearest") != 0 && strcmp(filter, "area") != 0)
        rm_fail(call, "the filter is \"%s\"; it must be \"area\" or \"nearest\"", filter);
    return strcmp(filter, "nearest") == 0;
}

static struct axis read_axis(rm_call *call, double factor, rm_value shift)
{
    return (struct axis){
        factor, rm_number_in(call, shift, -IMAGE_PLACE_LIMIT, IMAGE_PLACE_LIMIT, "the shift")};
}

/* 0 if it is not given. */
static int read_side(rm_call *call, rm_value options, const char *key)
{
    rm_value side = rm_get(options, key);
    return side.type == RM_NIL ? 0 : rm_integer_in(call, side, 1, RM_IMAGE_SIDE_LIMIT, key);
}

static void set_source(struct scaling *how, struct image_piece piece, struct image_box box)
{
    how->x.start = piece.left + box.left;
    how->x.end = piece.left + box.right;
    how->y.start = piece.top + box.top;
    how->y.end = piece.top + box.bottom;
}

static rm_value scale_piece(rm_call *call, struct image_piece piece, struct scaling how)
{
    struct image_box window = {0};
    if (piece.image.type == RM_IMAGE) {
        set_source(&how, piece, images_box(piece.image.image, 1));
        window = reach(call, how);
    }
    rm_value scaled = images_box_is_empty(window) ? rm_nil() : resample(call, piece, how, window);
    return images_trim(call, scaled, window.left, window.top);
}

static rm_value scale_whole(rm_call *call, struct image_piece whole, struct scaling how, int width,
                            int height)
{
    const rm_image *image = whole.image.image;
    set_source(&how, whole, (struct image_box){0, 0, image->width, image->height});
    struct image_box all = reach(call, how);
    struct image_box window = {0, 0, width ? width : (int)fmax(all.right, 1),
                               height ? height : (int)fmax(all.bottom, 1)};
    set_source(&how, whole, images_box(image, 1));
    return resample(call, whole, how, window);
}

rm_value image_scale(rm_call *call, const rm_value *arguments)
{
    rm_value picture = arguments[0], factor = arguments[1], options = arguments[2];
    int width = read_side(call, options, "width"), height = read_side(call, options, "height");
    double across, down;
    if (factor.type == RM_NUMBER) {
        across = down = rm_number_in(call, factor, LEAST_FACTOR, RM_IMAGE_SIDE_LIMIT, "the factor");
    } else if (picture.type == RM_IMAGE && (width || height)) {
        across = (double)width / picture.image->width;
        down = height ? (double)height / picture.image->height : across;
        across = width ? across : down;
    } else {
        rm_fail(call, "give a factor, or for a whole image a width or a height");
    }
    struct scaling how = {read_axis(call, across, rm_get(options, "x")),
                          read_axis(call, down, rm_get(options, "y")), read_filter(call, options)};
    struct image_piece piece = images_read_piece(call, picture);
    if (picture.type == RM_IMAGE)
        return scale_whole(call, piece, how, width, height);
    return scale_piece(call, piece, how);
}
