/* What every reader of layered files returns, and the limits that they share:
 *
 *     { width, height, layers = { LAYER... } }            lists run back to front
 *     LAYER  { name, visible, opacity, blend,             opacity runs from 0 to 255
 *              image?, left?, top?,                       only what shows, on the canvas or near it
 *              layers?, passes?,                          of a group; passes: it is not isolated
 *              mask? = { image?, left, top, outside },    the image's alpha, or else `outside`
 *              clipped?, atop?,                           it shows only on the layer below that is
 *                                                         not clipped; or on all that is below
 *              problem? }                                 a feature of it that is not drawn
 *
 * The call owns everything. */
#pragma once

#include "lib/base/bytes.h"
#include "lib/base/images.h"
#include "lib/document/blend.h"

enum {
    DOCUMENT_LAYER_LIMIT = 10000,
    DOCUMENT_DEPTH_LIMIT = 64
};

struct document {
    rm_call *call;
    rm_value value, layers;
    struct image_box canvas;
    int layer_count;
    int64_t pixels_read, pixels_kept;
    struct bytes *scratch;
};

/* Whose words for the blend modes. */
enum document_format {
    DOCUMENT_RIGMILL,
    DOCUMENT_PSD,
    DOCUMENT_ORA,
    DOCUMENT_KRITA,
    DOCUMENT_FORMAT_COUNT
};

struct document document_new(rm_call *call, int64_t width, int64_t height);

void document_check_depth(rm_call *call, int depth);

/* A normal layer that is not yet in a list, within `depth` groups. Borrows `name`. */
rm_value document_layer(struct document *document, const char *name, int depth);

/* False if there is no such mode. */
bool document_find_blend(enum document_format format, const char *word, enum blend_mode *mode);

/* A mode that is not known becomes the layer's problem. */
void document_set_blend(struct document *document, rm_value layer, enum document_format format,
                        const char *word);

/* `feature` completes "it has ...". */
void document_set_problem(struct document *document, rm_value layer, const char *feature);

/* Counts work before it is done, so that a small file cannot ask for hours of it. */
void document_charge(struct document *document, int64_t pixels);

/* The same for memory that the step will hold to its end. */
void document_reserve(struct document *document, int64_t pixels);

/* A transparent image the size of a box that is not empty, good until the next call. */
rm_image document_scratch(struct document *document, struct image_box box);

/* Where pixels are kept. A sword may reach off the canvas; what is further than the canvas's longer
 * side is taken for a stray mark. */
struct image_box document_reach(const struct document *document);

/* Copies what shows of an image that lies at left, top. */
void document_set_pixels(struct document *document, rm_value layer, const rm_image *image, int left,
                         int top);

/* Copies a mask. `image` may be NULL. */
void document_set_mask(struct document *document, rm_value layer, const rm_image *image, int left,
                       int top, int outside);

/* The rounded 8-bit level of a 16-bit one. */
static inline uint8_t document_narrow(unsigned level)
{
    return (uint8_t)((level * UINT8_MAX + UINT16_MAX / 2) / UINT16_MAX);
}

/* clang-format off */
/* Declares the two steps of a reader. */
#define DOCUMENT_STEPS(summary, decode, merged) \
    {"decode", "Reads the layers.", "{ width, height, layers }, back to front", decode, \
     RM_PARAMETERS({"source", RM_FILE | RM_BLOB, summary})}, \
    {"merged", "Reads the picture that the paint program saved beside the layers.", \
     "an image, or nil if there is none", merged, \
     RM_PARAMETERS({"source", RM_FILE | RM_BLOB, summary})}
/* clang-format on */
