/* A glTF or GLB file, opened: its JSON, and checked ways to reach its bytes. The call owns it. */
#pragma once

#include <jansson.h>

#include "lib/motion/motion.h"

enum {
    GLB_MAGIC = 0x46546C67,      /* "glTF" */
    GLB_JSON_CHUNK = 0x4E4F534A, /* "JSON" */
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_VERSION = 2,
    GLB_VERSION_OFFSET = 4,
    GLB_LENGTH_OFFSET = 8,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
    GLTF_FLOAT = 5126
};

struct gltf {
    rm_call *call;
    const char *path; /* NULL for a blob, which can refer to no other file */
    json_t *root;
    rm_bytes binary_chunk;
    rm_bytes *buffers;   /* each is loaded when first asked for */
    size_t numbers_left; /* for accessors to give, lest a few bytes ask for all memory */
    size_t numbers_unstored;
};

/* glTF's words for each enum channel and enum curve. */
extern const char *const gltf_channels[CHANNEL_COUNT], *const gltf_curves[CURVE_COUNT];

struct gltf *gltf_open(rm_call *call, rm_value source);

/* A document with no content yet. */
struct gltf *gltf_new(rm_call *call);

/* The object in a top-level list that `index` refers to. */
json_t *gltf_item(const struct gltf *document, const char *list, const json_t *index);

/* A member that is a count or an offset; 0 if it is left out. */
size_t gltf_size(const struct gltf *document, const json_t *object, const char *member);

rm_bytes gltf_buffer(struct gltf *document, size_t index);

/* The bytes of a data URI, or of a file beside the document. */
rm_bytes gltf_load_uri(const struct gltf *document, const char *uri);

struct numbers {
    size_t count;
    float *values;
};

/* All of an accessor's numbers, however they are stored. */
struct numbers gltf_read_accessor(struct gltf *document, const json_t *index);

/* The steps. */
rm_value gltf_read(rm_call *call, const rm_value *arguments);
rm_value gltf_write(rm_call *call, const rm_value *arguments);
