#include "tiles.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/cursor.h"
#include "lib/base/pixel.h"

enum {
    TILES_VERSION = 2,
    TILE_SIDE = 64,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    MOST_PIXEL_BYTES = 8,
    LINE_LIMIT = 64
};

/* An LZF control byte below 32 leads a run of literals; any other, a copy of earlier bytes. */
enum {
    LZF_LITERAL_LIMIT = 32,
    LZF_LENGTH_SHIFT = 5,
    LZF_LONG_COPY = 7,
    LZF_SHORTEST_COPY = 2
};

struct tile {
    struct image_box box; /* on the canvas */
    struct cursor data;
};

/* Takes `before`, a whole number, and the character `after`. */
static int take_number(struct cursor *cursor, const char *before, char after)
{
    char digits[LINE_LIMIT] = {0}, *end;
    bool expected = memcmp(cursor_take(cursor, strlen(before)), before, strlen(before)) == 0;
    size_t count = 0;
    while (count + 1 < sizeof digits) {
        char next = (char)*cursor_take(cursor, 1);
        if (next == after)
            break;
        digits[count++] = next;
    }
    long number = strtol(digits, &end, 10);
    if (!expected || count == 0 || *end || number < -IMAGE_PLACE_LIMIT ||
        number > IMAGE_PLACE_LIMIT)
        rm_fail(cursor->call, DAMAGED("a layer's tiles are not in the form of Krita 2 or later"));
    return (int)number;
}

/* Gives the number of tiles. */
static int take_header(struct cursor *cursor, const struct colour_space *space)
{
    if (take_number(cursor, "VERSION ", '\n') != TILES_VERSION ||
        take_number(cursor, "TILEWIDTH ", '\n') != TILE_SIDE ||
        take_number(cursor, "TILEHEIGHT ", '\n') != TILE_SIDE ||
        take_number(cursor, "PIXELSIZE ", '\n') != (int)(space->samples * space->sample_bytes))
        rm_fail(cursor->call, DAMAGED("a layer's tiles do not fit its colour space"));
    int count = take_number(cursor, "DATA ", '\n');
    if (count < 0)
        rm_fail(cursor->call, DAMAGED("a layer has fewer than no tiles"));
    return count;
}

static struct tile take_tile(struct cursor *cursor, const struct tiles *tiles)
{
    int x = tiles->x + take_number(cursor, "", ',');
    int y = tiles->y + take_number(cursor, "", ',');
    size_t size = (size_t)take_number(cursor, "LZF,", '\n');
    return (struct tile){{x, y, x + TILE_SIDE, y + TILE_SIDE}, cursor_part(cursor, size, "a tile")};
}

static void unpack_lzf(struct cursor data, uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        size_t control = *cursor_take(&data, 1), length = control + 1, distance = 0;
        if (control >= LZF_LITERAL_LIMIT) {
            length = control >> LZF_LENGTH_SHIFT;
            if (length == LZF_LONG_COPY)
                length += *cursor_take(&data, 1);
            length += LZF_SHORTEST_COPY;
            distance = (control % LZF_LITERAL_LIMIT << CHAR_BIT | *cursor_take(&data, 1)) + 1;
        }
        if (length > size - at || distance > at)
            rm_fail(data.call, DAMAGED("a tile does not unpack"));
        const uint8_t *from = distance ? bytes + at - distance : cursor_take(&data, length);
        while (length-- > 0) /* not memcpy: a copy may overlap itself, to repeat */
            bytes[at++] = *from++;
    }
}

void tiles_convert_pixel(const struct colour_space *space, const uint8_t *bytes, size_t stride,
                         uint8_t *pixel)
{
    for (size_t channel = 0; channel < RM_PIXEL_BYTES; channel++) {
        const uint8_t *low = bytes + space->places[channel] * space->sample_bytes * stride;
        pixel[channel] =
            space->sample_bytes == 1 ? *low : document_narrow(*low | low[stride] << CHAR_BIT);
    }
}

/* A packed tile holds the first bytes of all its pixels, then the second bytes, and so on. */
static void draw_tile(struct tile tile, const struct colour_space *space, const rm_image *image,
                      struct image_box box)
{
    uint8_t planes[TILE_PIXELS * MOST_PIXEL_BYTES], pixels[TILE_PIXELS][RM_PIXEL_BYTES];
    size_t step = space->samples * space->sample_bytes;
    bool packed = *cursor_take(&tile.data, 1);
    if (packed)
        unpack_lzf(tile.data, planes, TILE_PIXELS * step);
    const uint8_t *bytes = packed ? planes : cursor_take(&tile.data, TILE_PIXELS * step);
    for (size_t i = 0; i < TILE_PIXELS; i++)
        tiles_convert_pixel(space, bytes + (packed ? i : i * step), packed ? TILE_PIXELS : 1,
                            pixels[i]);
    images_copy(image, &(rm_image){TILE_SIDE, TILE_SIDE, pixels[0]}, tile.box.left - box.left,
                tile.box.top - box.top);
}

bool tiles_read(struct document *document, const struct tiles *tiles, rm_bytes file,
                rm_image *image, struct image_box *box)
{
    struct cursor cursor = {document->call, file, "a layer"};
    int count = take_header(&cursor, tiles->space);
    struct cursor survey = cursor;
    struct image_box reach = tiles->background[ALPHA] ? document->canvas : document_reach(document);
    *box = tiles->background[ALPHA] ? document->canvas : (struct image_box){0};
    for (int i = 0; i < count; i++) {
        struct image_box tile = take_tile(&survey, tiles).box;
        *box = images_unite(*box, images_intersect(tile, reach));
    }
    if (images_box_is_empty(*box))
        return false;

    document_charge(document, (int64_t)count * TILE_PIXELS);
    *image = document_scratch(document, *box);
    if (tiles->background[ALPHA])
        images_fill(image, tiles->background);
    for (int i = 0; i < count; i++)
        draw_tile(take_tile(&cursor, tiles), tiles->space, image, *box);
    return true;
}
