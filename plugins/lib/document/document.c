#include "lib/document/document.h"

#include <inttypes.h>
#include <sys/param.h>

#define READ_LIMIT ((int64_t)1 << 32)
#define KEPT_LIMIT ((int64_t)1 << 29)

static const char *const BLEND_WORDS[][DOCUMENT_FORMAT_COUNT] = {
    [BLEND_NORMAL] = {"normal", "norm", "svg:src-over", "normal"},
    [BLEND_MULTIPLY] = {"multiply", "mul ", "svg:multiply", "multiply"},
    [BLEND_SCREEN] = {"screen", "scrn", "svg:screen", "screen"},
    [BLEND_OVERLAY] = {"overlay", "over", "svg:overlay", "overlay"},
    [BLEND_DARKEN] = {"darken", "dark", "svg:darken", "darken"},
    [BLEND_LIGHTEN] = {"lighten", "lite", "svg:lighten", "lighten"},
    [BLEND_COLOUR_DODGE] = {"colour dodge", "div ", "svg:color-dodge", "dodge"},
    [BLEND_COLOUR_BURN] = {"colour burn", "idiv", "svg:color-burn", "burn"},
    [BLEND_HARD_LIGHT] = {"hard light", "hLit", "svg:hard-light", "hard_light"},
    [BLEND_SOFT_LIGHT] = {"soft light", "sLit", "svg:soft-light", "soft_light_svg"},
    [BLEND_DIFFERENCE] = {"difference", "diff", "svg:difference", "diff"},
    [BLEND_EXCLUSION] = {"exclusion", "smud", "svg:exclusion", "exclusion"},
    [BLEND_HUE] = {"hue", "hue ", "svg:hue", "hue"},
    [BLEND_SATURATION] = {"saturation", "sat ", "svg:saturation", "saturation"},
    [BLEND_COLOUR] = {"colour", "colr", "svg:color", "color"},
    [BLEND_LUMINOSITY] = {"luminosity", "lum ", "svg:luminosity", "luminize"},
    [BLEND_ADDITION] = {"additive", "lddg", "krita:add", "add"},
    [BLEND_SUBTRACT] = {"subtract", "fsub", "krita:subtract", "subtract"},
    [BLEND_DIVIDE] = {"divide", "fdiv", "krita:divide", "divide"},
    [BLEND_LINEAR_BURN] = {"linear burn", "lbrn", "krita:linear_burn", "linear_burn"},
    [BLEND_LINEAR_LIGHT] = {"linear light", "lLit", "krita:linear light", "linear light"},
    [BLEND_VIVID_LIGHT] = {"vivid light", "vLit", "krita:vivid_light", "vivid_light"},
    [BLEND_PIN_LIGHT] = {"pin light", "pLit", "krita:pin_light", "pin_light"},
    [BLEND_PLUS] = {"plus", NULL, "svg:plus", NULL},
};

struct document document_new(rm_call *call, int64_t width, int64_t height)
{
    images_check_size(call, width, height);
    struct document document = {call, rm_new_table(call), rm_new_table(call),
                                (struct image_box){0, 0, (int)width, (int)height},
                                .scratch = bytes_new(call)};
    rm_set(call, document.value, "width", rm_number((double)width));
    rm_set(call, document.value, "height", rm_number((double)height));
    rm_set(call, document.value, "layers", document.layers);
    return document;
}

void document_check_depth(rm_call *call, int depth)
{
    if (depth > DOCUMENT_DEPTH_LIMIT)
        rm_fail(call, "its groups nest more than %d deep; ungroup some", DOCUMENT_DEPTH_LIMIT);
}

rm_value document_layer(struct document *document, const char *name, int depth)
{
    rm_call *call = document->call;
    if (++document->layer_count > DOCUMENT_LAYER_LIMIT)
        rm_fail(call, "it has more than %d layers; merge some", DOCUMENT_LAYER_LIMIT);
    document_check_depth(call, depth);
    rm_value layer = rm_new_table(call);
    rm_set(call, layer, "name", rm_string(name));
    rm_set(call, layer, "visible", rm_boolean(true));
    rm_set(call, layer, "opacity", rm_number(UINT8_MAX));
    rm_set(call, layer, "blend", rm_string(BLEND_WORDS[BLEND_NORMAL][DOCUMENT_RIGMILL]));
    return layer;
}

bool document_find_blend(enum document_format format, const char *word, enum blend_mode *mode)
{
    for (*mode = 0; *mode < sizeof BLEND_WORDS / sizeof *BLEND_WORDS; ++*mode)
        if (BLEND_WORDS[*mode][format] && strcmp(BLEND_WORDS[*mode][format], word) == 0)
            return true;
    return false;
}

void document_set_blend(struct document *document, rm_value layer, enum document_format format,
                        const char *word)
{
    enum blend_mode mode;
    if (document_find_blend(format, word, &mode))
        rm_set(document->call, layer, "blend", rm_string(BLEND_WORDS[mode][DOCUMENT_RIGMILL]));
    else
        document_set_problem(document, layer,
                             rm_format(document->call, "the blend mode \"%s\"", word));
}

void document_set_problem(struct document *document, rm_value layer, const char *feature)
{
    rm_set(document->call, layer, "problem", rm_string(feature));
}

static void add_within(rm_call *call, int64_t *total, int64_t pixels, int64_t limit)
{
    *total += pixels;
    if (*total > limit)
        rm_fail(call, "its layers are past the limit of %" PRId64 " pixels; merge or crop them",
                limit);
}

void document_charge(struct document *document, int64_t pixels)
{
    add_within(document->call, &document->pixels_read, pixels, READ_LIMIT);
}

void document_reserve(struct document *document, int64_t pixels)
{
    add_within(document->call, &document->pixels_kept, pixels, KEPT_LIMIT);
}

rm_image document_scratch(struct document *document, struct image_box box)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    images_check_size(document->call, width, height);
    document_charge(document, (int64_t)width * height);
    size_t size = (size_t)width * (size_t)height * RM_PIXEL_BYTES;
    return (rm_image){width, height, memset(bytes_reuse(document->scratch, size), 0, size)};
}

struct image_box document_reach(const struct document *document)
{
    int margin = MAX(document->canvas.right, document->canvas.bottom);
    return (struct image_box){-margin, -margin, document->canvas.right + margin,
                              document->canvas.bottom + margin};
}

/* Keeps as much of `box` of the image as is within reach. */
static void set_piece(struct document *document, rm_value piece, const rm_image *image,
                      struct image_box box, int left, int top)
{
    struct image_box reach = document_reach(document);
    box = images_intersect(box, (struct image_box){reach.left - left, reach.top - top,
                                                   reach.right - left, reach.bottom - top});
    if (images_box_is_empty(box))
        return;
    document_reserve(document, (int64_t)(box.right - box.left) * (box.bottom - box.top));
    rm_set(document->call, piece, "image", images_crop(document->call, image, box));
    rm_set(document->call, piece, "left", rm_number(left + box.left));
    rm_set(document->call, piece, "top", rm_number(top + box.top));
}

void document_set_pixels(struct document *document, rm_value layer, const rm_image *image, int left,
                         int top)
{
    set_piece(document, layer, image, images_box(image, 1), left, top);
}

void document_set_mask(struct document *document, rm_value layer, const rm_image *image, int left,
                       int top, int outside)
{
    rm_value mask = rm_new_table(document->call);
    if (image)
        set_piece(document, mask, image, (struct image_box){0, 0, image->width, image->height},
                  left, top);
    rm_set(document->call, mask, "outside", rm_number(outside));
    rm_set(document->call, layer, "mask", mask);
}
