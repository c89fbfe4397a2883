#include "chunks.h"

#include <string.h>

#ifndef RIG_NO_ZLIB
#include <zlib.h>
#endif

static void append(rig_error *error, const char *text)
{
    strncat(error->message, text, sizeof error->message - strlen(error->message) - 1);
}

bool rig_fail(rig_error *error, rig_status status, const char *subject)
{
    static const char *const words[] = {
        [RIG_NOT_A_PACK] = "it is not a rig pack; `rigmill build` makes one",
        [RIG_NEWER] = "this is newer than the runtime, which reads format version 2; update it",
        [RIG_CUT] = "the pack is cut short; copy or build it again",
        [RIG_DAMAGED] = "the pack is damaged; copy or build it again",
        [RIG_TOO_LARGE] = "the pack is past the limits of the format; split the character",
        [RIG_COMPRESSED] = "the pack is still compressed; call rig_inflate first",
        [RIG_NO_MEMORY] = "there is too little memory for the pack",
        [RIG_NOT_RIGID] = "the pack has parts that bend; draw it with rig_draw_triangles"};
    *error = (rig_error){status, ""};
    if (subject) {
        append(error, subject);
        append(error, ": ");
    }
    append(error, words[status]);
    return false;
}

rig_status rig_report(const rig_error *error, rig_error *caller)
{
    if (caller)
        *caller = *error;
    return error->status;
}

uint32_t rig_checksum(const uint8_t *bytes, size_t size)
{
#ifdef RIG_NO_ZLIB
    const uint32_t polynomial = 0xedb88320U;
    uint32_t table[UINT8_MAX + 1], sum = UINT32_MAX;
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? polynomial : 0);
    }
    for (size_t i = 0; i < size; i++)
        sum = table[(uint8_t)sum ^ bytes[i]] ^ sum >> 8;
    return ~sum;
#else
    return (uint32_t)crc32(0, bytes, (uInt)size);
#endif
}

static uint32_t take_u32(rig_chunk_walk *walk)
{
    const uint8_t *bytes = walk->next;
    walk->next += sizeof(uint32_t);
    walk->left -= sizeof(uint32_t);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void rig_put_u32(uint8_t *bytes, uint32_t value)
{
    for (size_t i = 0; i < sizeof value; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static void refuse_version(rig_error *error, uint32_t version)
{
    char subject[sizeof "format version 4294967295"] = "format version ";
    char *end = subject + strlen(subject);
    for (uint32_t rest = version; rest >= 10; rest /= 10)
        end++;
    do
        *end-- = (char)('0' + version % 10);
    while ((version /= 10) > 0);
    rig_fail(error, RIG_NEWER, subject);
}

rig_chunk_walk rig_walk_start(rig_bytes pack, rig_error *error)
{
    rig_chunk_walk walk = {pack.data, pack.size, .plain_size = RIG_HEADER_SIZE, .error = error};
    size_t present = pack.size < RIG_MAGIC_SIZE ? pack.size : RIG_MAGIC_SIZE;
    *error = (rig_error){RIG_OK, ""};
    if (present == 0 || memcmp(pack.data, RIG_MAGIC, present) != 0) {
        rig_fail(error, RIG_NOT_A_PACK, NULL);
    } else if (pack.size < RIG_HEADER_SIZE) {
        rig_fail(error, RIG_CUT, NULL);
    } else {
        walk.next += RIG_MAGIC_SIZE;
        walk.left -= RIG_MAGIC_SIZE;
        walk.version = take_u32(&walk);
        if (walk.version > RIG_FORMAT_VERSION)
            refuse_version(error, walk.version);
        else if (walk.version == 0)
            rig_fail(error, RIG_DAMAGED, "its version is 0");
    }
    return walk;
}

bool rig_chunk_is(const rig_chunk *chunk, const char *tag)
{
    return memcmp(chunk->tag, tag, RIG_TAG_SIZE) == 0;
}

#define MAP_TAG(constant, word, tag) [constant] = (tag),

int rig_chunk_map(const rig_chunk *chunk)
{
    static const char *const tags[] = {RIG_MAPS(MAP_TAG)};
    int map = RIG_MAP_KINDS - 1;
    while (map >= 0 && !rig_chunk_is(chunk, tags[map]))
        map--;
    return map;
}

static bool take_tag(rig_chunk_walk *walk, rig_chunk *chunk)
{
    uint32_t tag = take_u32(walk);
    rig_put_u32((uint8_t *)chunk->tag, tag);
    chunk->tag[RIG_TAG_SIZE] = '\0';
    for (int i = 0; i < RIG_TAG_SIZE; i++) {
        if (chunk->tag[i] < ' ' || chunk->tag[i] > '~')
            return rig_fail(walk->error, RIG_DAMAGED, "a chunk's tag");
    }
    return true;
}

static bool count_size(rig_chunk_walk *walk, const rig_chunk *chunk)
{
    if (chunk->size > RIG_SIZE_LIMIT)
        return rig_fail(walk->error, RIG_TOO_LARGE, chunk->tag);
    walk->plain_size += RIG_CHUNK_HEADER_SIZE + chunk->size;
    bool is_picture = rig_chunk_is(chunk, RIG_PAGE_TAG) || rig_chunk_map(chunk) >= 0;
    walk->tables_size += is_picture ? 0 : chunk->size;
    if (walk->plain_size > RIG_SIZE_LIMIT || walk->tables_size > RIG_TABLES_SIZE_LIMIT)
        return rig_fail(walk->error, RIG_TOO_LARGE, chunk->tag);
    return true;
}

/* zlib cannot shrink anything further than this, so a larger claim is refused unallocated. */
#define BEST_DEFLATE_RATIO 1032

bool rig_walk_next(rig_chunk_walk *walk, rig_chunk *chunk)
{
    if (walk->error->status != RIG_OK)
        return false;
    if (walk->ended)
        return walk->left > 0 && rig_fail(walk->error, RIG_DAMAGED, "bytes follow its end");
    if (walk->left < RIG_CHUNK_HEADER_SIZE)
        return rig_fail(walk->error, RIG_CUT, NULL);
    if (!take_tag(walk, chunk))
        return false;
    chunk->encoding = take_u32(walk);
    chunk->stored_size = take_u32(walk);
    chunk->size = take_u32(walk);
    chunk->checksum = take_u32(walk);
    chunk->stored = walk->next;
    if (chunk->stored_size > walk->left)
        return rig_fail(walk->error, RIG_CUT, chunk->tag);
    walk->next += chunk->stored_size;
    walk->left -= chunk->stored_size;
    walk->ended = rig_chunk_is(chunk, RIG_END_TAG);

    bool plain = chunk->encoding == RIG_PLAIN && chunk->size == chunk->stored_size;
    bool deflated =
        chunk->encoding == RIG_ZLIB && chunk->size / BEST_DEFLATE_RATIO <= chunk->stored_size;
    return count_size(walk, chunk) &&
           (plain || deflated || rig_fail(walk->error, RIG_DAMAGED, chunk->tag));
}
