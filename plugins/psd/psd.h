/* Photoshop's PSD and PSB, after Adobe's "Photoshop File Formats Specification". */
#pragma once

#include "lib/base/cursor.h"
#include "lib/base/pixel.h"
#include "lib/document/document.h"

enum {
    SHORT = 2, /* bytes in a number */
    LONG = 4,
    KEY_BYTES = 4,
    CHANNEL_LIMIT = 56
};

enum psd_mode {
    PSD_GREY = 1,
    PSD_INDEXED = 2,
    PSD_RGB = 3
};

struct psd {
    struct document document;
    bool large; /* a PSB, in which some lengths are twice as wide */
    enum psd_mode mode;
    int channel_count;
    size_t sample_bytes;
    struct bytes *planes; /* scratch */
};

/* channels.c */

/* A length that is 8 bytes wide in a PSB, and 4 otherwise. */
size_t psd_take_length(struct cursor *cursor, bool wide);

/* Unpacks `rows` rows of samples into a byte each; good until the next call. */
const uint8_t *psd_unpack(struct psd *psd, struct cursor data, int width, size_t rows);

/* Fails unless all of the merged picture is there. */
void psd_check_whole(struct psd *psd, struct cursor merged);

/* Copies a plane into one channel of an image, or for grey into all but alpha. */
void psd_spread(const struct psd *psd, const uint8_t *plane, const rm_image *image, int channel);

/* blocks.c: the tagged blocks that follow each layer's record, and the layers as a whole */

struct psd_block {
    char key[KEY_BYTES + 1];
    struct cursor data;
};

/* False when none is left. */
bool psd_next_block(const struct psd *psd, struct cursor *cursor, struct psd_block *block);

/* Whether a key is in a list of them with a space after each. */
bool psd_key_in(const char *key, const char *keys);

/* The feature that this block gives a layer, if rigmill does not draw it; or NULL. */
const char *psd_block_problem(const struct psd_block *block);

/* Reads the red, green and blue of a solid fill. False if it is in other terms. */
bool psd_block_colour(const struct psd_block *block, uint8_t *colour);

/* paths.c */

/* Hides what a vector mask hides of an image that lies at `box`. */
void psd_apply_path(struct psd *psd, struct cursor path, const rm_image *image,
                    struct image_box box);

/* records.c */

/* Adds the layers to the document. */
void psd_read_layers(struct psd *psd, struct cursor info);
