/* Flattens each frame as Aseprite does. Only the box around a frame's cels is ever touched. */
#include "sprite.h"

#include <stdlib.h>
#include <sys/param.h>
#include <zlib.h>

#include "lib/base/cursor.h"

enum {
    TILE_BYTES = 4,
    BEHIND_ALL = -(1 << 20) /* further than any z-index reaches */
};

/* A cel, or a group that is drawn apart. */
struct item {
    int layer, z;
    int order; /* from the back, before its z-index moves it */
    const struct cel *cel;
};

struct painter {
    struct reel reel;
    struct sprite *sprite;
    const struct frame *frame;
    struct image_box area; /* of the canvas, that this frame draws on */
    struct item *items;    /* back to front */
    size_t item_count;
    struct bytes *inflated, *pixels, *surfaces[NESTING_LIMIT + 1];
};

/* Stored pixels ------------------------------------------------------------------------------- */

/* The `count` things of `size` bytes that a grid stores, in `scratch` if they were compressed. */
static const uint8_t *contents(struct painter *painter, const struct grid *grid, uint64_t count,
                               size_t size, struct bytes *scratch)
{
    rm_call *call = painter->reel.call;
    if (count > RM_IMAGE_PIXEL_LIMIT)
        rm_fail(call, "a cel or a tileset is past the limit of %d pixels; crop it",
                RM_IMAGE_PIXEL_LIMIT);
    uLongf wanted = count * size, inflated = wanted;
    if (wanted > grid->bytes.size * (grid->compressed ? DEFLATE_RATIO_LIMIT : 1))
        rm_fail(call, DAMAGED("it holds fewer pixels than it says"));
    if (!grid->compressed)
        return grid->bytes.data;

    reel_charge(&painter->reel, (int64_t)count);
    uint8_t *bytes = bytes_reuse(scratch, wanted);
    if (uncompress(bytes, &inflated, grid->bytes.data, grid->bytes.size) != Z_OK ||
        inflated != wanted)
        rm_fail(call, DAMAGED("its pixels do not inflate to their size"));
    return bytes;
}

static void to_rgba(const struct painter *painter, const struct layer *layer, const uint8_t *stored,
                    uint8_t *pixel)
{
    const struct sprite *sprite = painter->sprite;
    if (sprite->depth == DEPTH_RGBA)
        memcpy(pixel, stored, RM_PIXEL_BYTES);
    else if (sprite->depth == DEPTH_GREY)
        memcpy(pixel, (uint8_t[]){stored[0], stored[0], stored[0], stored[1]}, RM_PIXEL_BYTES);
    else if (*stored != sprite->transparent_index || layer->is_background)
        memcpy(pixel, painter->frame->palette[*stored], RM_PIXEL_BYTES);
}

/* Cels ---------------------------------------------------------------------------------------- */

static struct tileset *tileset_of(const struct painter *painter, const struct layer *layer)
{
    struct tileset *tileset = &painter->sprite->tilesets[layer->tileset];
    if (!tileset->tile.bytes.data || tileset->tile.width == 0 || tileset->tile.height == 0)
        rm_fail(painter->reel.call, "the tiles of layer \"%s\" are not in the file; embed them",
                layer->name.string);
    return tileset;
}

static struct image_box area_of(const struct painter *painter, const struct cel *cel)
{
    const struct layer *layer = &painter->sprite->layers[cel->layer];
    struct grid unit = {1, 1};
    if (layer->kind == LAYER_TILEMAP)
        unit = tileset_of(painter, layer)->tile;
    int width = (int)MIN((int64_t)cel->grid.width * unit.width, IMAGE_PLACE_LIMIT);
    int height = (int)MIN((int64_t)cel->grid.height * unit.height, IMAGE_PLACE_LIMIT);
    return images_intersect(
        (struct image_box){cel->x, cel->y, cel->x + width, cel->y + height},
        (struct image_box){0, 0, painter->sprite->width, painter->sprite->height});
}

/* The stored pixel at (x, y) of a tilemap, or NULL where it is blank. */
static const uint8_t *tile_pixel(const struct painter *painter, const struct cel *cel,
                                 const struct tileset *tileset, const uint8_t *map, size_t x,
                                 size_t y)
{
    size_t width = tileset->tile.width, height = tileset->tile.height;
    const uint8_t *entry = map + (y / height * cel->grid.width + x / width) * TILE_BYTES;
    uint32_t tile = cursor_little(&(struct cursor){NULL, {entry, TILE_BYTES}}, TILE_BYTES);
    uint32_t id = tile & cel->masks.id;
    size_t across = tile & cel->masks.flip_x ? width - 1 - x % width : x % width;
    size_t down = tile & cel->masks.flip_y ? height - 1 - y % height : y % height;
    size_t column = tile & cel->masks.transpose ? down : across;
    size_t row = tile & cel->masks.transpose ? across : down;
    if (id >= tileset->count || (id == 0 && tileset->first_is_empty) || column >= width ||
        row >= height)
        return NULL;
    return tileset->inflated + ((id * height + row) * width + column) * painter->sprite->depth;
}

static const struct tileset *inflated_tileset(struct painter *painter, const struct layer *layer)
{
    struct tileset *tileset = tileset_of(painter, layer);
    uint64_t pixels = (uint64_t)tileset->tile.width * tileset->tile.height * tileset->count;
    if (!tileset->inflated)
        tileset->inflated = contents(painter, &tileset->tile, pixels, painter->sprite->depth,
                                     bytes_new(painter->reel.call));
    return tileset;
}

/* The part of a cel that is in `area` of the canvas. */
static rm_image cel_image(struct painter *painter, const struct cel *cel, struct image_box area)
{
    const struct layer *layer = &painter->sprite->layers[cel->layer];
    const struct tileset *tileset =
        layer->kind == LAYER_TILEMAP ? inflated_tileset(painter, layer) : NULL;
    size_t size = tileset ? TILE_BYTES : painter->sprite->depth, width = cel->grid.width;
    const uint8_t *grid =
        contents(painter, &cel->grid, width * cel->grid.height, size, painter->inflated);

    rm_image image = reel_scratch(&painter->reel, painter->pixels, area);
    uint8_t *pixel = image.pixels;
    for (int64_t y = area.top - cel->y; y < area.bottom - cel->y; y++) {
        for (int64_t x = area.left - cel->x; x < area.right - cel->x; x++) {
            const uint8_t *stored = tileset ? tile_pixel(painter, cel, tileset, grid, x, y)
                                            : grid + (y * width + x) * size;
            if (stored)
                to_rgba(painter, layer, stored, pixel);
            pixel += RM_PIXEL_BYTES;
        }
    }
    return image;
}

static void draw_cel(struct painter *painter, rm_image *surface, const struct cel *cel)
{
    struct image_box area = area_of(painter, cel);
    if (images_box_is_empty(area))
        return;
    rm_image image = cel_image(painter, cel, area);
    struct blend blend = painter->sprite->layers[cel->layer].blend;
    blend.opacity = (uint8_t)blend_product(blend.opacity, cel->opacity);
    blend_image(surface, &image, area.left - painter->area.left, area.top - painter->area.top,
                blend);
}

/* Frames -------------------------------------------------------------------------------------- */

static rm_image draw_group(struct painter *painter, int group, int level)
{
    const struct sprite *sprite = painter->sprite;
    rm_image surface = reel_scratch(&painter->reel, painter->surfaces[level], painter->area);
    reel_charge(&painter->reel, (int64_t)painter->item_count);
    for (size_t i = 0; i < painter->item_count; i++) {
        const struct item *item = &painter->items[i];
        const struct layer *layer = &sprite->layers[item->layer];
        if (sprite->composes_groups && layer->parent != group)
            continue;
        if (item->cel) {
            draw_cel(painter, &surface, item->cel);
        } else {
            rm_image members = draw_group(painter, item->layer, level + 1);
            blend_image(&surface, &members, 0, 0, layer->blend);
        }
    }
    return surface;
}

/* A z-index moves a cel by that many layers, and past the layer on which it lands. */
static int compare_items(const void *left, const void *right)
{
    const struct item *first = left, *second = right;
    int order = (first->order + first->z) - (second->order + second->z);
    if (order != 0)
        return order;
    if (first->z != second->z)
        return first->z - second->z;
    return (first->cel > second->cel) - (first->cel < second->cel);
}

/* Nothing goes under the background. Where groups are drawn apart, only siblings are counted. */
static struct item item_of(const struct sprite *sprite, int index, const struct cel *cel)
{
    const struct layer *layer = &sprite->layers[index];
    int order = sprite->composes_groups ? layer->rank : index;
    return (struct item){index, cel ? cel->z : 0, layer->is_background ? BEHIND_ALL : order, cel};
}

static void list_items(struct painter *painter)
{
    const struct sprite *sprite = painter->sprite;
    painter->item_count = 0;
    painter->area = (struct image_box){0};
    for (size_t i = 0; i < painter->frame->cel_count; i++) {
        const struct cel *cel = &painter->frame->cels[i];
        if (sprite->layers[cel->layer].visible) {
            painter->items[painter->item_count++] = item_of(sprite, cel->layer, cel);
            painter->area = images_unite(painter->area, area_of(painter, cel));
        }
    }
    bool has_groups = sprite->composes_groups && painter->item_count > 0;
    for (int i = 0; has_groups && i < sprite->layer_count; i++) {
        if (sprite->layers[i].kind == LAYER_GROUP && sprite->layers[i].visible)
            painter->items[painter->item_count++] = item_of(sprite, i, NULL);
    }
    qsort(painter->items, painter->item_count, sizeof *painter->items, compare_items);
}

/* Gives each pixel the shape that the file states. */
static void add_frame(struct painter *painter, const rm_image *image)
{
    int across = painter->sprite->pixel_width, down = painter->sprite->pixel_height;
    rm_image stretched = *image;
    if (across != down) {
        struct image_box box = {0, 0, image->width * across, image->height * down};
        stretched = reel_scratch(&painter->reel, painter->pixels, box);
        for (int y = 0; y < stretched.height; y++)
            for (int x = 0; x < stretched.width; x++)
                memcpy(images_at(&stretched, x, y), images_at(image, x / across, y / down),
                       RM_PIXEL_BYTES);
    }
    reel_add(&painter->reel, &stretched, painter->area.left * across, painter->area.top * down,
             painter->frame->duration);
}

rm_value sprite_draw(rm_call *call, struct sprite *sprite)
{
    int width = sprite->width * sprite->pixel_width, height = sprite->height * sprite->pixel_height;
    struct painter painter = {reel_new(call, width, height), sprite, .inflated = bytes_new(call),
                              .pixels = bytes_new(call)};
    painter.items = rm_alloc(call, 2 * (size_t)sprite->layer_count + 1, sizeof *painter.items);
    for (int level = 0; level <= NESTING_LIMIT; level++)
        painter.surfaces[level] = bytes_new(call);
    for (int i = 0; i < sprite->layer_count; i++) {
        struct layer *layer = &sprite->layers[i];
        layer->visible &= layer->parent == NO_LAYER || sprite->layers[layer->parent].visible;
    }

    reel_expect(&painter.reel, (size_t)sprite->frame_count);
    for (int i = 0; i < sprite->frame_count; i++) {
        painter.frame = &sprite->frames[i];
        list_items(&painter);
        rm_image image = draw_group(&painter, NO_LAYER, 0);
        add_frame(&painter, &image);
    }
    return painter.reel.value;
}
