#include <pack.h>

#include "lib/base/bytes.h"
#include "lib/base/numbers.h"
#include "lib/raster/packs.h"
#include "steps.h"

#define MAP_WORD(constant, word, tag) #word,

static rm_value read_cell(const rig_pack *pack, const rig_column *column, const char *row)
{
    const void *cell = row + column->offset;
    if (column->kind == RIG_COLUMN_REAL)
        return numbers_from_float(*(const float *)cell);
    if (column->kind == RIG_COLUMN_SPAN)
        return rm_number(((const rig_span *)cell)->count);
    int32_t whole = *(const int32_t *)cell;
    if (whole < 0)
        return rm_nil();
    return column->kind == RIG_COLUMN_NAME ? rm_string(rig_text(pack, whole)) : rm_number(whole);
}

static rm_value read_table(rm_call *call, const rig_pack *pack, int id)
{
    const rig_schema *schema = &rig_schemas[id];
    const char *bytes = pack->tables[id].rows;
    rm_value rows = rm_new_table(call);
    for (int32_t i = 0; i < pack->tables[id].count; i++, bytes += schema->row_size) {
        rm_value row = rm_new_table(call);
        for (size_t j = 0; j < schema->column_count; j++)
            rm_set(call, row, schema->columns[j].name, read_cell(pack, &schema->columns[j], bytes));
        rm_push(call, rows, row);
    }
    return rows;
}

static rm_value blob_of(rm_call *call, rig_bytes bytes)
{
    rm_value blob = rm_new_blob(call, bytes.size);
    memcpy(blob.blob->data, bytes.data, bytes.size);
    return blob;
}

static rm_value read_pages(rm_call *call, const rig_pack *pack)
{
    rm_value pages = rm_new_table(call);
    for (int i = 0; i < rig_count(pack, RIG_PAGES); i++)
        rm_push(call, pages, blob_of(call, rig_page(pack, i).png));
    return pages;
}

static rm_value read_maps(rm_call *call, const rig_pack *pack)
{
    static const char *const words[] = {RIG_MAPS(MAP_WORD)};
    rm_value pages = rm_new_table(call);
    for (int i = 0; i < rig_count(pack, RIG_PAGES); i++) {
        rm_value maps = rm_new_table(call);
        for (rig_map map = RIG_MAP_NORMAL; map <= RIG_MAP_MASK; map++) {
            if (rig_page_map(pack, i, map).size > 0)
                rm_set(call, maps, words[map], blob_of(call, rig_page_map(pack, i, map)));
        }
        rm_push(call, pages, maps);
    }
    return pages;
}

static rm_value list_chunks(rm_call *call, rm_bytes file)
{
    rm_value chunks = rm_new_table(call);
    rig_error error;
    rig_chunk_walk walk = rig_walk_start((rig_bytes){file.data, file.size}, &error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);) {
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "tag", rm_copy_string(call, chunk.tag, RIG_TAG_SIZE));
        rm_set(call, entry, "bytes", rm_number(RIG_CHUNK_HEADER_SIZE + chunk.stored_size));
        rm_set(call, entry, "plain_bytes", rm_number(chunk.size));
        rm_push(call, chunks, entry);
    }
    return chunks;
}

rm_value pack_decode(rm_call *call, const rm_value *arguments)
{
    const rig_pack *pack = packs_open(call, arguments[0]);
    rm_value result = rm_new_table(call), tables = rm_new_table(call);
    for (int id = 0; id < RIG_TABLE_COUNT; id++)
        rm_set(call, tables, rig_schemas[id].name, read_table(call, pack, id));
    rm_set(call, result, "version", rm_number(pack->version));
    rm_set(call, result, "tables", tables);
    rm_set(call, result, "pages", read_pages(call, pack));
    rm_set(call, result, "maps", read_maps(call, pack));
    rm_set(call, result, "chunks", list_chunks(call, rm_read(call, arguments[0])));
    return result;
}

rm_value pack_strip(rm_call *call, const rm_value *arguments)
{
    packs_open(call, arguments[0]);
    rm_bytes file = rm_read(call, arguments[0]);
    struct bytes *tables = bytes_new(call);
    bytes_append(tables, file.data, RIG_HEADER_SIZE);
    rig_error error;
    rig_chunk_walk walk = rig_walk_start((rig_bytes){file.data, file.size}, &error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);) {
        /* With zeros for all its fields, a chunk is plain and empty. */
        static const uint8_t empty_page[RIG_CHUNK_HEADER_SIZE] = RIG_PAGE_TAG;
        if (rig_chunk_is(&chunk, RIG_PAGE_TAG))
            bytes_append(tables, empty_page, sizeof empty_page);
        else if (rig_chunk_map(&chunk) < 0)
            bytes_append(tables, chunk.stored - RIG_CHUNK_HEADER_SIZE,
                         (size_t)RIG_CHUNK_HEADER_SIZE + chunk.stored_size);
    }
    return bytes_to_blob(tables);
}
