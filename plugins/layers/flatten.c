/* Draws layers. Each group is drawn on a surface no larger than what it holds, so the time goes
 * with the pixels in use and not with the canvas. */
#include "lib/base/pixel.h"
#include "lib/document/document.h"
#include "steps.h"

struct surface {
    struct bytes *memory;
    rm_image image;
    int left, top;
};

static bool is_set(rm_value layer, const char *key)
{
    rm_value flag = rm_get(layer, key);
    return flag.type == RM_BOOLEAN && flag.boolean;
}

static struct image_box piece_box(struct image_piece piece)
{
    if (piece.image.type == RM_NIL)
        return (struct image_box){0};
    return (struct image_box){piece.left, piece.top, piece.left + piece.image.image->width,
                              piece.top + piece.image.image->height};
}

static struct image_box list_box(rm_call *call, rm_value layers);

static struct image_box layer_box(rm_call *call, rm_value layer)
{
    if (!is_set(layer, "visible"))
        return (struct image_box){0};
    return images_unite(piece_box(images_read_piece(call, layer)),
                        list_box(call, rm_get(layer, "layers")));
}

static struct image_box list_box(rm_call *call, rm_value layers)
{
    struct image_box box = {0};
    for (size_t i = 0; i < rm_count(layers); i++)
        box = images_unite(box, layer_box(call, rm_item(layers, i)));
    return box;
}

/* `work` is a document only for its count of pixels drawn. Each surface has scratch of its own. */
static struct surface new_surface(struct document *work, struct image_box box)
{
    work->scratch = bytes_new(work->call);
    return (struct surface){work->scratch, document_scratch(work, box), box.left, box.top};
}

static struct blend read_blend(rm_call *call, rm_value layer)
{
    struct blend blend = {
        .opacity = (uint8_t)rm_integer_in(call, rm_get(layer, "opacity"), 0, UINT8_MAX, "opacity")};
    const char *word = rm_expect(call, rm_get(layer, "blend"), RM_STRING, "a layer's blend").string;
    if (!document_find_blend(DOCUMENT_RIGMILL, word, &blend.mode))
        rm_fail(call, "there is no blend mode \"%s\"", word);
    return blend;
}

static void apply_mask(rm_call *call, const struct surface *surface, rm_value mask)
{
    struct image_piece piece = images_read_piece(call, mask);
    struct image_box box = piece_box(piece);
    int outside = rm_integer_in(call, rm_get(mask, "outside"), 0, UINT8_MAX, "outside");
    uint8_t *pixel = surface->image.pixels;
    for (int y = surface->top; y < surface->top + surface->image.height; y++) {
        for (int x = surface->left; x < surface->left + surface->image.width; x++) {
            bool inside = x >= box.left && x < box.right && y >= box.top && y < box.bottom;
            int level =
                inside ? images_alpha(piece.image.image, x - box.left, y - box.top) : outside;
            pixel[ALPHA] = (uint8_t)blend_product(pixel[ALPHA], level);
            pixel += RM_PIXEL_BYTES;
        }
    }
}

/* Blends as if the target were opaque, and leaves its alpha as it was. */
static void blend_atop(const struct surface *target, const struct surface *source,
                       struct blend blend)
{
    int dx = source->left - target->left, dy = source->top - target->top;
    struct image_box box = images_intersect(
        (struct image_box){0, 0, target->image.width, target->image.height},
        (struct image_box){dx, dy, dx + source->image.width, dy + source->image.height});
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t *pixel = images_at(&target->image, x, y), alpha = pixel[ALPHA];
            pixel[ALPHA] = UINT8_MAX;
            blend_row(pixel, images_at(&source->image, x - dx, y - dy), alpha > 0, blend);
            pixel[ALPHA] = alpha;
        }
    }
}

static void draw_list(struct document *work, struct surface *target, rm_value layers);

/* Draws layers[first], and on it the clipped layers up to `end`. */
static void draw_layer(struct document *work, struct surface *target, rm_value layers, size_t first,
                       size_t end, bool atop)
{
    rm_call *call = work->call;
    rm_value layer = rm_item(layers, first), mask = rm_get(layer, "mask");
    struct image_box box = layer_box(call, layer);
    if (images_box_is_empty(box))
        return;
    struct blend blend = read_blend(call, layer);
    atop = atop || is_set(layer, "atop");
    bool is_plain = blend.opacity == UINT8_MAX && blend.mode == BLEND_NORMAL && mask.type == RM_NIL;
    if (is_set(layer, "passes") && is_plain && !atop && end == first + 1) {
        draw_list(work, target, rm_get(layer, "layers"));
        return;
    }

    struct surface own = new_surface(work, box);
    struct image_piece piece = images_read_piece(call, layer);
    if (piece.image.type == RM_IMAGE)
        images_copy(&own.image, piece.image.image, piece.left - own.left, piece.top - own.top);
    draw_list(work, &own, rm_get(layer, "layers"));
    if (mask.type != RM_NIL)
        apply_mask(call, &own, mask);
    for (size_t i = first + 1; i < end; i++)
        draw_layer(work, &own, layers, i, i + 1, true);

    if (atop)
        blend_atop(target, &own, blend);
    else
        blend_image(&target->image, &own.image, own.left - target->left, own.top - target->top,
                    blend);
    bytes_release(own.memory);
}

static void draw_list(struct document *work, struct surface *target, rm_value layers)
{
    for (size_t first = 0, end = 1; first < rm_count(layers); first = end++) {
        while (is_set(rm_item(layers, end), "clipped"))
            end++;
        draw_layer(work, target, layers, first, end, false);
    }
}

rm_value layers_flatten(rm_call *call, const rm_value *arguments)
{
    struct image_box box = list_box(call, arguments[0]);
    if (images_box_is_empty(box))
        return images_trim(call, rm_nil(), 0, 0);
    rm_value image = rm_new_image(call, box.right - box.left, box.bottom - box.top);
    struct surface target = {NULL, *image.image, box.left, box.top};
    draw_list(&(struct document){call}, &target, arguments[0]);
    return images_trim(call, image, box.left, box.top);
}
