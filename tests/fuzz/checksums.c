#include "checksums.h"

#include <chunks.h>
#include <libdeflate.h>

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_FRAME_SIZE = 12,
    STORED_HEADER_SIZE = 7,
    ZIP_HEADER_SIZE = 30,
    ZIP_ENTRY_SIZE = 46
};

static size_t little_endian(const uint8_t *bytes, size_t size)
{
    return size == 0 ? 0 : bytes[0] | little_endian(bytes + 1, size - 1) << 8;
}

static void mend_png(rm_blob *file)
{
    for (size_t at = PNG_SIGNATURE_SIZE; at + PNG_CHUNK_FRAME_SIZE <= file->size;) {
        uint8_t *chunk = file->data + at;
        size_t size = __builtin_bswap32((uint32_t)little_endian(chunk, 4));
        at += PNG_CHUNK_FRAME_SIZE + size;
        if (at <= file->size)
            rig_put_u32(chunk + 8 + size, __builtin_bswap32(rig_checksum(chunk + 4, 4 + size)));
    }
}

static void mend_pack(rm_blob *file)
{
    rig_error error;
    rig_chunk_walk walk = rig_walk_start((rig_bytes){file->data, file->size}, &error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);) {
        if (chunk.encoding == RIG_PLAIN)
            rig_put_u32((uint8_t *)chunk.stored - 4, rig_checksum(chunk.stored, chunk.size));
    }
}

/* Of stored entries only: in the directory, and in the header that it points to. */
static void mend_zip(rm_blob *file)
{
    for (size_t at = 0; at + ZIP_ENTRY_SIZE <= file->size; at++) {
        uint8_t *entry = file->data + at;
        size_t size = little_endian(entry + 20, 4), offset = little_endian(entry + 42, 4);
        if (memcmp(entry, "PK\1\2", 4) != 0 || offset + ZIP_HEADER_SIZE > file->size)
            continue;
        uint8_t *header = file->data + offset;
        size_t start = offset + ZIP_HEADER_SIZE + little_endian(header + 26, 2);
        if (start + size > file->size)
            continue;
        uint32_t checksum = rig_checksum(file->data + start, size);
        rig_put_u32(entry + 16, checksum);
        rig_put_u32(header + 14, checksum);
    }
}

/* Of zlib streams that are one stored block, as seeds have them, in a file of any format. */
static void mend_stored_streams(rm_blob *file)
{
    for (size_t at = 0; at + STORED_HEADER_SIZE <= file->size; at++) {
        if (memcmp(file->data + at, "\x78\1\1", 3) != 0)
            continue;
        size_t size = little_endian(file->data + at + 3, 2), start = at + STORED_HEADER_SIZE;
        if (start + size + sizeof(uint32_t) <= file->size) {
            uint32_t checksum = libdeflate_adler32(1, file->data + start, size);
            rig_put_u32(file->data + start + size, __builtin_bswap32(checksum));
        }
    }
}

void checksums_mend(rm_blob *file)
{
    mend_stored_streams(file);
    if (file->size > 4 && memcmp(file->data, "\x89PNG", 4) == 0)
        mend_png(file);
    else if (file->size > 4 && memcmp(file->data, RIG_MAGIC, 4) == 0)
        mend_pack(file);
    else if (file->size > 4 && memcmp(file->data, "PK\3\4", 4) == 0)
        mend_zip(file);
}
