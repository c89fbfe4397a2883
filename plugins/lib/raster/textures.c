#include "lib/raster/textures.h"

#include <stdlib.h>

#include "lib/png/decode.h"
#include "lib/raster/spans.h"

enum {
    MOST_BYTES_KEPT = 128 << 20,
    MOST_SPECKS = 256,
    SPECK_CONTRAST = 64, /* summed over the channels */
    MOST_DOUBLINGS = 3,
    MOST_ENLARGED_TEXELS = 1 << 22
};

static void forget(void *resource)
{
    struct textures *textures = resource;
    for (int i = 0; i < textures->image_count; i++) {
        while (textures->of_image[i]) {
            struct texture *texture = textures->of_image[i];
            textures->of_image[i] = texture->next;
            free(texture);
        }
    }
    textures->bytes = 0;
}

struct textures *textures_new(rm_call *call, const rig_pack *pack, rm_value pictures)
{
    struct textures *textures = rm_alloc(call, 1, sizeof *textures);
    *textures = (struct textures){call, pack, pictures, .image_count = rig_count(pack, RIG_IMAGES)};
    textures->pages = rm_alloc(call, (size_t)rig_count(pack, RIG_PAGES), sizeof(void *));
    textures->of_image = rm_alloc(call, (size_t)textures->image_count, sizeof(void *));
    textures->specks = rm_alloc(call, (size_t)textures->image_count, sizeof(struct specks));
    rm_defer(call, forget, textures);
    return textures;
}

void textures_make_room(struct textures *textures)
{
    if (textures->bytes > MOST_BYTES_KEPT)
        forget(textures);
}

static struct source given_source(const struct textures *textures, int index, rig_image_info image)
{
    rm_value given = rm_item(textures->pictures, (size_t)index);
    const rm_image *picture = rm_expect(textures->call, given, RM_IMAGE, "a picture").image;
    if (picture->width != image.width || picture->height != image.height)
        rm_fail(textures->call, "picture %d is %dx%d; it must be %dx%d, as the pack states",
                index + 1, picture->width, picture->height, image.width, image.height);
    return (struct source){picture->pixels, (size_t)image.width * RM_PIXEL_BYTES, image.width,
                           image.height};
}

struct source textures_source(struct textures *textures, int index)
{
    rig_image_info image = rig_image(textures->pack, index);
    if (textures->pictures.type != RM_NIL)
        return given_source(textures, index, image);
    rig_page_info info = rig_page(textures->pack, image.page);
    const rm_image **page = &textures->pages[image.page];
    if (!*page)
        *page = png_decode(textures->call, (rm_bytes){info.png.data, info.png.size}).image;
    if ((*page)->width != info.width || (*page)->height != info.height)
        rm_fail(textures->call, "page %d is not of the size that the pack states; build it again",
                image.page);
    size_t stride = (size_t)info.width * RM_PIXEL_BYTES;
    size_t start = (size_t)image.y * stride + (size_t)image.x * RM_PIXEL_BYTES;
    return (struct source){(*page)->pixels + start, stride, image.width, image.height};
}

/* A transparent texture, which the image's list owns. No detail matches it yet. */
static struct texture *add_texture(struct textures *textures, int image, int width, int height)
{
    size_t bytes = (size_t)(width + 2) * (size_t)(height + 2) * sizeof(struct texel);
    struct texture *texture = calloc(1, sizeof *texture + bytes);
    if (!texture)
        rm_fail(textures->call, "there is no memory to draw an image of %dx%d", width, height);
    *texture = (struct texture){width + 2, height + 2, 1, 1, {-1}, textures->of_image[image]};
    textures->bytes += bytes;
    return textures->of_image[image] = texture;
}

static struct texel *row_of(struct texture *texture, int y)
{
    return &texture->texels[(size_t)(y + 1) * (size_t)texture->width + 1];
}

static struct texel premultiply(const uint8_t *pixel)
{
    int alpha = pixel[3];
    return (struct texel){{pixel[0] * alpha, pixel[1] * alpha, pixel[2] * alpha, 255 * alpha}};
}

static struct texture *copy(struct textures *textures, int image)
{
    struct source source = textures_source(textures, image);
    struct texture *texture = add_texture(textures, image, source.width, source.height);
    for (int y = 0; y < source.height; y++, source.pixels += source.stride) {
        struct texel *row = row_of(texture, y);
        for (size_t x = 0; x < (size_t)source.width; x++)
            row[x] = premultiply(&source.pixels[x * RM_PIXEL_BYTES]);
    }
    return texture;
}

/* Shrinking: each texel is the mean of the area that it covers ------------------------------- */

typedef uint8_t four_pixels __attribute__((vector_size(16)));
typedef uint16_t two_texels __attribute__((vector_size(16)));
typedef int32_t texel_sum __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

static inline void add_two(texel_sum *columns, two_texels pixels)
{
    typedef int32_t two_sums __attribute__((vector_size(32)));
    const two_texels opaque = {0, 0, 0, UINT8_MAX, 0, 0, 0, UINT8_MAX};
    two_texels alphas = __builtin_shufflevector(pixels, pixels, 3, 3, 3, 3, 7, 7, 7, 7);
    two_sums sums = __builtin_convertvector((pixels | opaque) * alphas, two_sums);
    columns[0] += __builtin_shufflevector(sums, sums, 0, 1, 2, 3);
    columns[1] += __builtin_shufflevector(sums, sums, 4, 5, 6, 7);
}

static inline void add_four(texel_sum *columns, const uint8_t *bytes, size_t size)
{
    typedef uint16_t four_texels __attribute__((vector_size(32)));
    four_pixels pixels = {0};
    memcpy(&pixels, bytes, size);
    if ((((halves)pixels)[0] | ((halves)pixels)[1]) == 0)
        return;
    four_texels wide = __builtin_convertvector(pixels, four_texels);
    add_two(columns, __builtin_shufflevector(wide, wide, 0, 1, 2, 3, 4, 5, 6, 7));
    add_two(columns + 2, __builtin_shufflevector(wide, wide, 8, 9, 10, 11, 12, 13, 14, 15));
}

static void add_row(texel_sum *columns, const uint8_t *pixels, int width)
{
    size_t size = (size_t)width * RM_PIXEL_BYTES, step = sizeof(four_pixels);
    for (; size >= step; size -= step, pixels += step, columns += 4)
        add_four(columns, pixels, step);
    add_four(columns, pixels, size);
}

/* It also clears the columns for the next row. */
static struct texel take_mean(texel_sum *columns, int count, float share)
{
    typedef uint16_t texel_lanes __attribute__((vector_size(8)));
    rgba sum = {0};
    for (int x = 0; x < count; x++) {
        sum += __builtin_convertvector(columns[x], rgba);
        columns[x] = (texel_sum){0};
    }
    texel_sum whole = __builtin_convertvector(sum * share + 0.5F, texel_sum);
    texel_lanes mean = __builtin_convertvector(whole, texel_lanes);
    struct texel texel;
    memcpy(&texel, &mean, sizeof texel);
    return texel;
}

static struct texture *shrink(struct textures *textures, int image, struct detail detail)
{
    struct source source = textures_source(textures, image);
    int width = (source.width + detail.shrink_x - 1) / detail.shrink_x;
    int height = (source.height + detail.shrink_y - 1) / detail.shrink_y;
    struct texture *texture = add_texture(textures, image, width, height);
    texture->scale_x = 1.0 / detail.shrink_x;
    texture->scale_y = 1.0 / detail.shrink_y;
    float share = (float)(texture->scale_x * texture->scale_y);
    size_t room = (size_t)width * (size_t)detail.shrink_x + 4;
    texel_sum *columns = rm_alloc(textures->call, room, sizeof *columns);
    for (int y = 0; y < source.height; y++, source.pixels += source.stride) {
        add_row(columns, source.pixels, source.width);
        if ((y + 1) % detail.shrink_y != 0 && y + 1 < source.height)
            continue;
        struct texel *row = row_of(texture, y / detail.shrink_y);
        for (int x = 0; x < width; x++)
            row[x] = take_mean(columns + (ptrdiff_t)x * detail.shrink_x, detail.shrink_x, share);
    }
    return texture;
}

/* Enlarging: Scale2x, up to three times over, as RotSprite does -------------------------------- */

static bool same(struct texel one, struct texel other)
{
    return memcmp(&one, &other, sizeof one) == 0;
}

static struct texture *double_size(struct textures *textures, int image, struct texture *small)
{
    int width = small->width - 2, height = small->height - 2;
    struct texture *large = add_texture(textures, image, 2 * width, 2 * height);
    large->scale_x = large->scale_y = 2 * small->scale_x;
    for (int y = 0; y < height; y++) {
        const struct texel *at = row_of(small, y);
        struct texel *upper = row_of(large, 2 * y), *lower = row_of(large, 2 * y + 1);
        for (int x = 0; x < width; x++, at++, upper += 2, lower += 2) {
            struct texel up = at[-small->width], down = at[small->width];
            struct texel left = at[-1], right = at[1];
            bool corner = !same(up, down) && !same(left, right);
            upper[0] = corner && same(up, left) ? up : *at;
            upper[1] = corner && same(up, right) ? up : *at;
            lower[0] = corner && same(down, left) ? down : *at;
            lower[1] = corner && same(down, right) ? down : *at;
        }
    }
    return large;
}

static struct texture *enlarge(struct textures *textures, int image)
{
    struct texture *texture = copy(textures, image);
    for (int i = 0; i < MOST_DOUBLINGS; i++)
        if ((int64_t)texture->width * texture->height <= MOST_ENLARGED_TEXELS / 4)
            texture = double_size(textures, image, texture);
    return texture;
}

/* Specks ------------------------------------------------------------------------------------- */

static bool is_speck(struct source source, int x, int y)
{
    const uint8_t *pixel = source.pixels + (size_t)y * source.stride + (size_t)x * RM_PIXEL_BYTES;
    int alike = 0;
    for (ptrdiff_t down = -1; down <= 1; down++) {
        for (ptrdiff_t across = -1; across <= 1; across++) {
            if (x + across < 0 || x + across >= source.width || y + down < 0 ||
                y + down >= source.height)
                continue;
            const uint8_t *other =
                pixel + down * (ptrdiff_t)source.stride + across * RM_PIXEL_BYTES;
            int distance = 0;
            for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
                distance += abs(pixel[channel] - other[channel]);
            alike += distance < SPECK_CONTRAST;
        }
    }
    return pixel[3] == UINT8_MAX && alike == 1;
}

struct specks textures_specks(struct textures *textures, int image)
{
    struct specks *specks = &textures->specks[image];
    if (specks->items)
        return *specks;
    struct source source = textures_source(textures, image);
    specks->items = rm_alloc(textures->call, MOST_SPECKS, sizeof *specks->items);
    for (int y = 0; y < source.height; y++) {
        for (int x = 0; x < source.width && specks->count < MOST_SPECKS; x++) {
            if (!is_speck(source, x, y))
                continue;
            struct speck *speck = &specks->items[specks->count++];
            *speck = (struct speck){x, y};
            memcpy(speck->colour,
                   source.pixels + (size_t)y * source.stride + (size_t)x * RM_PIXEL_BYTES,
                   RM_PIXEL_BYTES);
        }
    }
    return *specks;
}

const struct texture *textures_get(struct textures *textures, int image, struct detail detail)
{
    struct texture *texture = textures->of_image[image];
    for (; texture; texture = texture->next) {
        struct detail has = texture->detail;
        if (has.shrink_x == detail.shrink_x && has.shrink_y == detail.shrink_y &&
            has.enlarged == detail.enlarged)
            return texture;
    }
    if (detail.enlarged)
        texture = enlarge(textures, image);
    else if (detail.shrink_x > 1 || detail.shrink_y > 1)
        texture = shrink(textures, image, detail);
    else
        texture = copy(textures, image);
    texture->detail = detail;
    return texture;
}
