/* All that needs zlib or malloc. The web build leaves this file out. */
#define ZLIB_CONST
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "pack.h"

rig_status rig_inflated_size(rig_bytes file, size_t *size, rig_error *error)
{
    rig_error result;
    rig_chunk_walk walk = rig_walk_start(file, &result);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);)
        continue;
    *size = result.status == RIG_OK ? walk.plain_size : 0;
    return rig_report(&result, error);
}

/* The stream must end exactly where the chunk does, and fill exactly the stated size. */
static rig_status inflate_content(const rig_chunk *chunk, uint8_t *content)
{
    z_stream stream = {.next_in = chunk->stored, .avail_in = chunk->stored_size};
    stream.next_out = content;
    stream.avail_out = chunk->size;
    if (inflateInit(&stream) != Z_OK)
        return RIG_NO_MEMORY;
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR)
        return RIG_NO_MEMORY;
    bool exact = result == Z_STREAM_END && stream.avail_in == 0 && stream.avail_out == 0;
    return exact ? RIG_OK : RIG_DAMAGED;
}

static bool write_plain_chunk(const rig_chunk *chunk, uint8_t *out, rig_error *error)
{
    const uint32_t fields[] = {RIG_PLAIN, chunk->size, chunk->size, chunk->checksum};
    memcpy(out, chunk->tag, RIG_TAG_SIZE);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        rig_put_u32(out + RIG_TAG_SIZE + i * sizeof *fields, fields[i]);
    if (chunk->encoding == RIG_PLAIN) {
        memcpy(out + RIG_CHUNK_HEADER_SIZE, chunk->stored, chunk->size);
        return true;
    }
    rig_status status = inflate_content(chunk, out + RIG_CHUNK_HEADER_SIZE);
    return status == RIG_OK || rig_fail(error, status, chunk->tag);
}

rig_status rig_inflate(rig_bytes file, void *plain, size_t size, rig_error *error)
{
    rig_error result;
    size_t needed;
    if (rig_inflated_size(file, &needed, &result) == RIG_OK && size < needed)
        rig_fail(&result, RIG_NO_MEMORY, NULL);
    if (result.status != RIG_OK)
        return rig_report(&result, error);

    rig_chunk_walk walk = rig_walk_start(file, &result);
    uint8_t *out = (uint8_t *)memcpy(plain, file.data, RIG_HEADER_SIZE) + RIG_HEADER_SIZE;
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk) && write_plain_chunk(&chunk, out, &result);)
        out += RIG_CHUNK_HEADER_SIZE + chunk.size;
    return rig_report(&result, error);
}

static bool allocate(void **memory, size_t size, rig_error *error)
{
    *memory = size > 0 ? malloc(size) : NULL;
    if (!*memory)
        rig_fail(error, RIG_NO_MEMORY, NULL);
    return *memory != NULL;
}

rig_status rig_load(rig_pack **pack, rig_bytes file, rig_error *error)
{
    rig_error result;
    void *plain = NULL, *memory = NULL;
    size_t plain_size, size;
    *pack = NULL;
    bool opened = rig_inflated_size(file, &plain_size, &result) == RIG_OK &&
                  allocate(&plain, plain_size, &result) &&
                  rig_inflate(file, plain, plain_size, &result) == RIG_OK &&
                  rig_open_size((rig_bytes){plain, plain_size}, &size, &result) == RIG_OK &&
                  allocate(&memory, size, &result) &&
                  rig_open(pack, (rig_bytes){plain, plain_size}, memory, size, &result) == RIG_OK;
    if (opened) {
        (*pack)->allocation = plain;
    } else {
        free(plain);
        free(memory);
    }
    return rig_report(&result, error);
}

void rig_free(rig_pack *pack)
{
    if (pack && pack->allocation) {
        free(pack->allocation);
        free(pack);
    }
}
