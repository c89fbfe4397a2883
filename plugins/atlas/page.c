/* On a page, a pixel that has no colour yet is all zeros. So is one that has taken black from a
 * neighbour, but no harm comes of that: it stays black, or takes after another neighbour. */
#include "page.h"

#include "lib/base/images.h"
#include "lib/base/pixel.h"

typedef uint8_t block_bytes __attribute__((vector_size(16)));
typedef uint32_t block __attribute__((vector_size(16))); /* four pixels */

static const block_bytes ALPHAS = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};

static inline block load(const uint8_t *pixels, size_t size)
{
    block loaded = {0};
    memcpy(&loaded, pixels, size);
    return loaded;
}

static inline void copy_shown(uint8_t *target, const uint8_t *source, size_t size)
{
    block pixels = load(source, size);
    pixels &= (block)((pixels & (block)ALPHAS) != 0);
    memcpy(target, &pixels, size);
}

static void copy_row(uint8_t *target, const uint8_t *source, size_t size)
{
    size_t at = 0;
    for (; at + sizeof(block) <= size; at += sizeof(block))
        copy_shown(target + at, source + at, sizeof(block));
    copy_shown(target + at, source + at, size - at);
}

void page_place(const rm_image *page, const rm_image *image, int x, int y, int extrusion)
{
    int right = x + image->width - 1, bottom = y + image->height - 1;
    for (int row = y; row <= bottom; row++) {
        copy_row(images_at(page, x, row), images_at(image, 0, row - y),
                 (size_t)image->width * RM_PIXEL_BYTES);
        for (int i = 1; i <= extrusion; i++) {
            memcpy(images_at(page, x - i, row), images_at(page, x, row), RM_PIXEL_BYTES);
            memcpy(images_at(page, right + i, row), images_at(page, right, row), RM_PIXEL_BYTES);
        }
    }
    int left = x - extrusion;
    size_t size = (size_t)(image->width + 2 * extrusion) * RM_PIXEL_BYTES;
    for (int i = 1; i <= extrusion; i++) {
        memcpy(images_at(page, left, y - i), images_at(page, left, y), size);
        memcpy(images_at(page, left, bottom + i), images_at(page, left, bottom), size);
    }
}

/* A row, and the rows of its neighbours on either side. Each can be read a block past its end. */
struct neighbours {
    const uint8_t *before, *own, *after;
};

static inline void spread_block(uint8_t *target, struct neighbours rows, size_t at, size_t size)
{
    block before = load(rows.before + at, sizeof(block)), own = load(rows.own + at, sizeof(block));
    block neighbour = before | (load(rows.after + at, sizeof(block)) & (block)(before == 0));
    own |= neighbour & ~(block)ALPHAS & (block)(own == 0);
    memcpy(target + at, &own, size);
}

static void spread(uint8_t *target, struct neighbours rows, size_t size)
{
    size_t at = 0;
    for (; at + sizeof(block) <= size; at += sizeof(block))
        spread_block(target, rows, at, sizeof(block));
    spread_block(target, rows, at, size - at);
}

/* Each row is spread sideways into a ring of three, and the middle one from there up and down. */
static void bleed_once(rm_call *call, const rm_image *page)
{
    size_t size = (size_t)page->width * RM_PIXEL_BYTES, room = size + 2 * sizeof(block);
    uint8_t *padded = rm_alloc(call, room, 1), *row = padded + RM_PIXEL_BYTES;
    uint8_t *ring[] = {rm_alloc(call, room, 1), rm_alloc(call, room, 1), rm_alloc(call, room, 1)};
    for (int y = 0; y <= page->height; y++) {
        if (y < page->height)
            memcpy(row, images_at(page, 0, y), size);
        else
            memset(row, 0, size);
        spread(ring[y % 3], (struct neighbours){padded, row, row + RM_PIXEL_BYTES}, size);
        if (y > 0)
            spread(images_at(page, 0, y - 1),
                   (struct neighbours){ring[(y + 1) % 3], ring[(y + 2) % 3], ring[y % 3]}, size);
    }
}

void page_bleed(rm_call *call, const rm_image *page, int reach)
{
    for (int i = 0; i < reach; i++)
        bleed_once(call, page);
}

void page_make_opaque(const rm_image *page, const uint8_t *backdrop)
{
    static const uint8_t no_colour[RM_PIXEL_BYTES] = {0};
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            uint8_t *pixel = images_at(page, x, y);
            if (memcmp(pixel, no_colour, sizeof no_colour) == 0)
                memcpy(pixel, backdrop, COLOURS);
            pixel[ALPHA] = UINT8_MAX;
        }
    }
}
