/* Lays a pack out in the caller's memory. The same code measures it, by laying it out nowhere. */
#include <string.h>

#include "meshes.h"
#include "skins.h"

enum {
    ALIGNMENT = 16
};

typedef struct contents {
    rig_pack pack; /* only its counts */
    rig_chunk tables[RIG_TABLE_COUNT], names;
    int32_t page_count;
} contents;

typedef struct space {
    char *memory; /* NULL while measuring */
    uint64_t used;
} space;

static bool note_names(contents *found, const rig_chunk *chunk, rig_error *error)
{
    if (found->names.stored || (chunk->size > 0 && chunk->stored[chunk->size - 1] != '\0'))
        return rig_fail(error, RIG_DAMAGED, chunk->tag);
    found->names = *chunk;
    for (uint32_t i = 0; i < chunk->size; i++)
        found->pack.name_count += chunk->stored[i] == '\0';
    return found->pack.name_count <= RIG_ROW_LIMIT || rig_fail(error, RIG_TOO_LARGE, chunk->tag);
}

static bool note_chunk(contents *found, const rig_chunk *chunk, rig_error *error)
{
    if (chunk->encoding != RIG_PLAIN)
        return rig_fail(error, RIG_COMPRESSED, NULL);
    if (rig_chunk_is(chunk, RIG_NAMES_TAG))
        return note_names(found, chunk, error);
    for (int id = 0; id < RIG_TABLE_COUNT; id++) {
        bool is_newer = found->pack.version == 1 && rig_schemas[id].old_column_count == 0;
        if (is_newer || !rig_chunk_is(chunk, rig_schemas[id].tag))
            continue;
        if (found->tables[id].stored)
            return rig_fail(error, RIG_DAMAGED, chunk->tag);
        found->tables[id] = *chunk;
        return rig_table_measure(&rig_schemas[id], chunk, &found->pack.tables[id].count, error);
    }
    found->page_count += rig_chunk_is(chunk, RIG_PAGE_TAG);
    bool known = rig_chunk_is(chunk, RIG_PAGE_TAG) || rig_chunk_is(chunk, RIG_END_TAG);
    bool optional = chunk->tag[0] >= 'a' && chunk->tag[0] <= 'z';
    return known || optional || rig_fail(error, RIG_NEWER, chunk->tag);
}

static bool survey(contents *found, rig_bytes plain, rig_error *error)
{
    memset(found, 0, sizeof *found);
    rig_chunk_walk walk = rig_walk_start(plain, error);
    found->pack.version = walk.version;
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);)
        note_chunk(found, &chunk, error);
    if (error->status == RIG_OK && found->page_count != RIG_COUNT(&found->pack, page))
        rig_fail(error, RIG_DAMAGED, "its count of pages");
    return error->status == RIG_OK;
}

static void *take(space *room, int32_t count, size_t size)
{
    void *start = room->memory ? room->memory + room->used : NULL;
    room->used += ((uint64_t)count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return start;
}

static void lay_out_prepared(rig_pack *pack, space *room)
{
    int32_t bones = RIG_COUNT(pack, bone), batches = rig_batch_count(pack);
    pack->rest = take(room, batches, sizeof *pack->rest);
    pack->branches = take(room, bones, sizeof *pack->branches);
    pack->depth_first = take(room, bones, sizeof *pack->depth_first);
    pack->cutouts = take(room, RIG_COUNT(pack, image), sizeof *pack->cutouts);
    pack->scores = take(room, RIG_COUNT(pack, clip), sizeof *pack->scores);
    pack->lines = take(room, RIG_COUNT(pack, track), sizeof *pack->lines);
    pack->pieces = take(room, rig_piece_count(pack), sizeof *pack->pieces);
    pack->buckets = take(room, rig_piece_count(pack), sizeof *pack->buckets);
    int32_t absences = RIG_COUNT(pack, absent) > 0 ? RIG_COUNT(pack, skin) * batches : 0;
    pack->absences = take(room, absences, sizeof *pack->absences);
    pack->last_run = take(room, RIG_COUNT(pack, slot), sizeof *pack->last_run);

    int32_t weights = RIG_COUNT(pack, weight);
    pack->mesh_pulls = take(room, RIG_COUNT(pack, mesh), sizeof *pack->mesh_pulls);
    pack->pulls = take(room, weights, sizeof *pack->pulls);
    pack->blocks = take(room, weights, sizeof *pack->blocks);
    pack->weight_vertices = take(room, weights, sizeof *pack->weight_vertices);
    pack->pull_of_bone = take(room, weights > 0 ? bones + 1 : 0, sizeof *pack->pull_of_bone);
}

/* Gives the size. The pack itself comes first. */
static uint64_t lay_out(rig_pack *pack, void *memory)
{
    space room = {memory, 0};
    take(&room, 1, sizeof *pack);
    pack->names = take(&room, pack->name_count, sizeof *pack->names);
    pack->pages = take(&room, RIG_COUNT(pack, page), sizeof *pack->pages);
    pack->maps = take(&room, RIG_COUNT(pack, page), sizeof *pack->maps);
    for (int id = 0; id < RIG_TABLE_COUNT; id++)
        pack->tables[id].rows = take(&room, pack->tables[id].count, rig_schemas[id].row_size);
    lay_out_prepared(pack, &room);
    return room.used;
}

/* Gives 0 on failure. */
static size_t measure(contents *found, rig_bytes plain, rig_error *error)
{
    uint64_t size = survey(found, plain, error) ? lay_out(&found->pack, NULL) : 0;
    if (size <= RIG_OPEN_SIZE_LIMIT)
        return (size_t)size;
    rig_fail(error, RIG_TOO_LARGE, "its tables would take over 256 MiB");
    return 0;
}

rig_status rig_open_size(rig_bytes plain, size_t *size, rig_error *error)
{
    rig_error result;
    contents found;
    *size = measure(&found, plain, &result);
    return rig_report(&result, error);
}

static bool check_sums_and_find_pages(rig_pack *pack, rig_bytes plain, rig_error *error)
{
    int32_t page = -1;
    rig_chunk_walk walk = rig_walk_start(plain, error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);) {
        if (rig_checksum(chunk.stored, chunk.size) != chunk.checksum)
            return rig_fail(error, RIG_DAMAGED, chunk.tag);
        int map = rig_chunk_map(&chunk);
        if (rig_chunk_is(&chunk, RIG_PAGE_TAG)) {
            pack->pages[++page] = (rig_bytes){chunk.stored, chunk.size};
            memset(pack->maps[page], 0, sizeof *pack->maps);
        } else if (map >= 0 && page >= 0) {
            pack->maps[page][map] = (rig_bytes){chunk.stored, chunk.size};
        }
    }
    return true;
}

static bool fill(rig_pack *pack, const contents *found, rig_error *error)
{
    const char *name = (const char *)found->names.stored;
    for (int32_t i = 0; i < pack->name_count; i++, name += strlen(name) + 1)
        pack->names[i] = name;
    for (int id = 0; id < RIG_TABLE_COUNT; id++) {
        const rig_chunk *chunk = found->tables[id].stored ? &found->tables[id] : NULL;
        if (!rig_table_read(pack, (rig_table_id)id, chunk, error))
            return false;
    }
    return true;
}

rig_status rig_open(rig_pack **pack, rig_bytes plain, void *memory, size_t size, rig_error *error)
{
    rig_error result;
    contents found;
    *pack = NULL;
    if (measure(&found, plain, &result) > (memory ? size : 0))
        rig_fail(&result, RIG_NO_MEMORY, NULL);
    if (result.status != RIG_OK || !memory)
        return rig_report(&result, error);

    rig_pack *opened = memory;
    *opened = found.pack;
    lay_out(opened, memory);
    if (check_sums_and_find_pages(opened, plain, &result) && fill(opened, &found, &result) &&
        rig_validate(opened, &result)) {
        rig_prepare(opened);
        rig_prepare_absences(opened);
        rig_prepare_meshes(opened);
        *pack = opened;
    }
    return rig_report(&result, error);
}
