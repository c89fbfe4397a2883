#include "outputs/mark.h"

#include <zlib.h>

/* A chunk is a length, a type, its data, and a checksum of the type and the data. The letters' case
 * says that a reader may skip this one, and that an editor may copy it. */
static const char opening[] = {0, 0, 0, HASH_SIZE, 'r', 'i', 'G', 'm'};
static const char last_chunk[] = "\0\0\0\0IEND\xAE\x42\x60\x82";

enum {
    FIELD_SIZE = 4,
    MARK_SIZE = sizeof opening + HASH_SIZE + FIELD_SIZE,
    LAST_SIZE = sizeof last_chunk - 1,
    BYTE_BITS = 8
};

bool mark_add(struct text *png)
{
    if (png->size < LAST_SIZE ||
        memcmp(png->data + png->size - LAST_SIZE, last_chunk, LAST_SIZE) != 0)
        return false;
    struct hash hash = hash_of(png->data, png->size);
    png->size -= LAST_SIZE;
    size_t type = png->size + FIELD_SIZE;
    text_append(png, opening, sizeof opening);
    text_append(png, hash.bytes, HASH_SIZE);
    uLong checksum = crc32(0, (const Bytef *)png->data + type, FIELD_SIZE + HASH_SIZE);
    for (int i = FIELD_SIZE - 1; i >= 0; i--)
        text_append(png, &(uint8_t){(uint8_t)(checksum >> (i * BYTE_BITS))}, 1);
    text_append(png, last_chunk, LAST_SIZE);
    return true;
}

enum origin mark_read(const struct text *file)
{
    for (size_t end = file->size; end >= MARK_SIZE; end--) {
        const char *mark = file->data + end - MARK_SIZE;
        if (memcmp(mark, opening, sizeof opening) != 0)
            continue;
        struct hasher hasher = hash_begin();
        hash_add(hasher, file->data, end - MARK_SIZE);
        hash_add(hasher, file->data + end, file->size - end);
        bool is_whole = hash_equal(hash_end(hasher), hash_load(mark + sizeof opening));
        return is_whole ? ORIGIN_OURS : ORIGIN_EDITED;
    }
    return ORIGIN_USER;
}
