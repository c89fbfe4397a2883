/* A document that is being added to, with the one buffer that it will have. The call owns it. */
#pragma once

#include "document.h"

struct writer {
    rm_call *call;
    struct gltf *document;
    struct bytes *binary;
    rm_value bones;
    struct skeleton skeleton;
};

/* Adds to a list in `object`, which is made if need be. Takes over the item, and gives its index.
 */
int writer_add(const struct writer *writer, json_t *object, const char *name, json_t *item);

/* Gives the index of a new buffer view. */
int writer_add_view(const struct writer *writer, rm_bytes bytes);

/* Has an image hold these bytes. */
void writer_embed(const struct writer *writer, json_t *image, rm_bytes bytes);

/* Hangs meshes on a bare skeleton, whose nodes are in the order of its bones. `look` is
 *   { meshes, images, materials }
 * where `images` are blobs, `materials` is JSON text with the top-level members that describe them,
 * and a mesh is { bone, joints?, binds?, shapes, primitives }. A primitive is
 *   { material, indices, attributes, targets }
 * of blobs: 32-bit indices, 16-bit joints, and else floats. Bones and materials count from 1. */
void writer_add_look(const struct writer *writer, rm_value look);
