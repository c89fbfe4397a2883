/* One libFuzzer program for every parser; FUZZ_READER says which. A refusal is the right answer to
 * bad input. A crash, a hang, a leak or an error inside Lua is a finding.
 *
 *     FUZZ_READER=psd.decode   a plugin's step that takes bytes
 *     FUZZ_READER=joints.json  a step of readers.lua, given a file of that name */
#include <chunks.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/files.h"
#include "base/places.h"
#include "support/steps.h"
#include "worker/tracked.h"
#include "worker/worker.h"

#define LUA_READERS "tests/fuzz/readers.lua"

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_CHUNK_FRAME_SIZE = 12,
    ZIP_HEADER_SIZE = 30,
    ZIP_ENTRY_SIZE = 46,
    POSE_COUNT = 4
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A checksum stops nearly every mutation at the door, so each is made right again. */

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

static void mend(rm_blob *file)
{
    if (file->size > 4 && memcmp(file->data, "\x89PNG", 4) == 0)
        mend_png(file);
    else if (file->size > 4 && memcmp(file->data, RIG_MAGIC, 4) == 0)
        mend_pack(file);
    else if (file->size > 4 && memcmp(file->data, "PK\3\4", 4) == 0)
        mend_zip(file);
}

static void pose_pack(struct arena *arena, const rm_blob *file)
{
    rig_pack *pack;
    if (rig_load(&pack, (rig_bytes){file->data, file->size}, NULL) != RIG_OK)
        return;
    rig_matrix *bones = arena_alloc(arena, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_quad *quads = arena_alloc(arena, (size_t)rig_count(pack, RIG_SLOTS), sizeof *quads);
    for (int i = 0; i < POSE_COUNT; i++) {
        rig_layer layer = {rig_clip_at(pack, i + 1), 0.1F, 0.3F * (float)i, .mode = i % 3};
        rig_pose_desc desc = {rig_clip_at(pack, i), 0.3F * (float)i, rig_skin_at(pack, i),
                              .layers = &layer, .layer_count = 1};
        rig_event event;
        rig_pose(pack, &desc, bones);
        rig_draw(pack, &desc, bones, quads);
        rig_events(pack, desc.clip, 0, 3, &event, 1);
    }
    rig_free(pack);
}

static void read_in_lua(struct arena *arena, const char *name, const rm_blob *content)
{
    const char *path = path_join(arena, getenv("FUZZ_FOLDER"), name);
    file_write(path, content->data, content->size);
    rm_value step = value_table(arena), request = value_table(arena);
    value_set(arena, step, "file", rm_string(LUA_READERS));
    value_set(arena, step, "name", rm_string("read"));
    value_set(arena, step, "ordinal", rm_number(1));
    value_set(arena, request, "kind", rm_string("step"));
    value_set(arena, request, "step", value_as(step, RM_STEP));
    value_set(arena, request, "arguments", VALUE_LIST(arena, value_as(rm_string(path), RM_FILE)));
    rm_value failure = rm_get(worker_run(arena, request), "failure");
    tracked_reset();
    if (value_is(rm_get(failure, "code"), "lua") || value_is(rm_get(failure, "code"), "argument")) {
        fprintf(stderr, "ERROR in Lua: %s\n", value_text(rm_get(failure, "message"), ""));
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *reader = getenv("FUZZ_READER");
    if (!reader)
        abort();
    if (!places.project)
        places_set(".", "build/unused-cache", "");
    struct arena arena = {0};
    rm_value file = blob_of(&arena, data, size);
    mend(file.blob);
    if (getenv("FUZZ_FOLDER"))
        read_in_lua(&arena, reader, file.blob);
    else if (!step_call(&arena, reader, VALUE_LIST(&arena, file)).failure)
        pose_pack(&arena, file.blob);
    arena_free(&arena);
    return 0;
}
