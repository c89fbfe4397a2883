#include <chunks.h>
#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <zlib.h>

#include "lib/base/bytes.h"
#include "lib/base/names.h"
#include "lib/raster/packs.h"
#include "steps.h"

#define MAP_KIND(constant, word, tag) {#word, tag},

enum {
    VARINT_BITS = 7,
    VARINT_MORE = 1 << VARINT_BITS
};

/* Each name once, in sorted order, which also deflates best. */
struct names {
    const char **texts;
    size_t count;
};

static void put_varint(struct bytes *out, uint64_t value)
{
    for (; value >= VARINT_MORE; value >>= VARINT_BITS)
        *bytes_extend(out, 1) = (uint8_t)(value | VARINT_MORE);
    *bytes_extend(out, 1) = (uint8_t)value;
}

/* The fewest decimal places that give the same binary32 back, as hand-typed numbers do. They
 * depend on that alone, so a rig gives the same bytes whether or not it was read from a pack. */
static void put_cell(struct bytes *out, double value)
{
    float real = (float)value;
    double scale = 1;
    for (unsigned places = 0; places < RIG_PLACES_RAW; places++) {
        double digits = round(real * scale);
        if (fabs(digits) <= INT32_MAX && (float)(digits / scale) == real) {
            uint64_t zigzag = (uint64_t)(digits < 0 ? -2 * digits - 1 : 2 * digits);
            put_varint(out, zigzag << RIG_PLACES_BITS | places);
            return;
        }
        scale *= 10;
    }
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    put_varint(out, (uint64_t)bits << RIG_PLACES_BITS | RIG_PLACES_RAW);
}

static void put_chunk(struct bytes *out, const char *tag, rm_bytes content, bool deflated)
{
    if (content.size > RIG_SIZE_LIMIT - out->size)
        rm_fail(out->call, "the pack is past the limit of 1 GiB; lower the scale or split it");
    rm_bytes stored = content;
    if (deflated) {
        uLongf size = compressBound(content.size);
        uint8_t *stream = rm_alloc(out->call, size, 1);
        if (compress2(stream, &size, content.data, content.size, Z_BEST_COMPRESSION) != Z_OK)
            rm_fail(out->call, "out of memory while compressing; raise --memory");
        stored = (rm_bytes){stream, size};
    }
    const uint32_t fields[] = {deflated ? RIG_ZLIB : RIG_PLAIN, (uint32_t)stored.size,
                               (uint32_t)content.size,
                               libdeflate_crc32(0, content.data, content.size)};
    bytes_append(out, tag, RIG_TAG_SIZE);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        rig_put_u32(bytes_extend(out, sizeof *fields), fields[i]);
    bytes_append(out, stored.data, stored.size);
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void gather_column(struct bytes *texts, rm_value rows, const char *column)
{
    for (size_t row = 0; row < rm_count(rows); row++) {
        rm_value name = rm_get(rm_item(rows, row), column);
        if (rm_expect(texts->call, name, RM_STRING | RM_OPTIONAL, "a name").type == RM_NIL)
            continue;
        if (strlen(name.string) != name.length)
            rm_fail(texts->call, "the name \"%s...\" holds a zero byte; rename it", name.string);
        bytes_append(texts, &name.string, sizeof name.string);
    }
}

static struct names put_names(struct bytes *out, rm_value tables, bool deflated)
{
    struct bytes *all = bytes_new(out->call), *content = bytes_new(out->call);
    for (const rig_schema *schema = rig_schemas; schema < rig_schemas + RIG_TABLE_COUNT; schema++) {
        for (size_t i = 0; i < schema->column_count; i++) {
            if (schema->columns[i].kind == RIG_COLUMN_NAME)
                gather_column(all, rm_get(tables, schema->name), schema->columns[i].name);
        }
    }
    bytes_reserve(all, 0); /* so that there is an array, even of no names */
    struct names names = {(const char **)all->data, 0};
    size_t count = all->size / sizeof *names.texts;
    qsort(names.texts, count, sizeof *names.texts, compare_texts);
    for (size_t i = 0; i < count; i++) {
        if (names.count > 0 && strcmp(names.texts[i], names.texts[names.count - 1]) == 0)
            continue;
        names.texts[names.count++] = name_checked(out->call, names.texts[i]);
        bytes_append(content, names.texts[i], strlen(names.texts[i]) + 1);
    }
    put_chunk(out, RIG_NAMES_TAG, (rm_bytes){content->data, content->size}, deflated);
    return names;
}

static double cell_of(rm_call *call, const struct names *names, rm_value row,
                      const rig_column *column)
{
    rm_value value = rm_get(row, column->name);
    if (value.type == RM_NIL)
        return rig_column_default(column);
    if (column->kind != RIG_COLUMN_NAME)
        return rm_number_in(call, value, -RIG_NUMBER_LIMIT, RIG_NUMBER_LIMIT, column->name);
    const char **found =
        bsearch(&value.string, names->texts, names->count, sizeof *found, compare_texts);
    return (double)(found - names->texts);
}

static void put_table(struct bytes *out, const struct names *names, const rig_schema *schema,
                      rm_value rows, uint32_t version, bool deflated)
{
    size_t columns = version == 1 ? schema->old_column_count : schema->column_count;
    if (rm_count(rows) > (size_t)schema->row_limit)
        rm_fail(out->call, "a pack holds at most %d of \"%s\", and this has %zu; split it",
                schema->row_limit, schema->name, rm_count(rows));
    struct bytes *content = bytes_new(out->call);
    put_varint(content, rm_count(rows));
    put_varint(content, columns);
    for (size_t i = 0; i < columns; i++) {
        for (size_t row = 0; row < rm_count(rows); row++)
            put_cell(content, cell_of(out->call, names, rm_item(rows, row), &schema->columns[i]));
    }
    put_chunk(out, schema->tag, (rm_bytes){content->data, content->size}, deflated);
}

static void put_maps(struct bytes *out, rm_value maps)
{
    static const struct {
        const char *word, *tag;
    } kinds[] = {RIG_MAPS(MAP_KIND)};
    for (size_t i = 0; i < RIG_MAP_KINDS; i++) {
        rm_value png = rm_get(maps, kinds[i].word);
        if (png.type != RM_NIL)
            put_chunk(out, kinds[i].tag, rm_read(out->call, png), false);
    }
}

static void put_pages(struct bytes *out, rm_value pages, rm_value maps)
{
    rm_bytes *files = rm_alloc(out->call, rm_count(pages), sizeof *files);
    size_t size = RIG_CHUNK_HEADER_SIZE; /* of the last chunk */
    for (size_t i = 0; i < rm_count(pages); i++) {
        files[i] = rm_read(out->call, rm_item(pages, i));
        size += RIG_CHUNK_HEADER_SIZE + files[i].size;
    }
    if (size <= RIG_SIZE_LIMIT)
        bytes_reserve(out, size);
    for (size_t i = 0; i < rm_count(pages); i++) {
        put_chunk(out, RIG_PAGE_TAG, files[i], false);
        put_maps(out, rm_item(maps, i));
    }
}

static bool row_is_new(const rig_schema *schema, rm_value row)
{
    for (size_t i = schema->old_column_count; i < schema->column_count; i++) {
        rm_value cell = rm_get(row, schema->columns[i].name);
        if (cell.type == RM_NUMBER && cell.number != rig_column_default(&schema->columns[i]))
            return true;
    }
    bool is_track = schema == &rig_schemas[RIG_TABLE_track];
    return schema->old_column_count == 0 || (is_track && rm_get(row, "channel").number > RIG_ORDER);
}

/* The lowest that holds these tables, so that older games go on reading what they can draw. */
static uint32_t version_for(rm_value tables)
{
    for (const rig_schema *schema = rig_schemas; schema < rig_schemas + RIG_TABLE_COUNT; schema++) {
        rm_value rows = rm_get(tables, schema->name);
        for (size_t row = 0; row < rm_count(rows); row++) {
            if (row_is_new(schema, rm_item(rows, row)))
                return RIG_FORMAT_VERSION;
        }
    }
    return 1;
}

static rm_value curve_row(rm_call *call, rm_value handles)
{
    const rig_schema *schema = &rig_schemas[RIG_TABLE_curve];
    rm_value row = rm_new_table(call);
    for (size_t i = 0; i < schema->column_count; i++)
        rm_set(call, row, schema->columns[i].name, rm_item(handles, i));
    return row;
}

/* A key of a rig is already a row, but for its curve, which becomes a code. */
static void add_key(rm_call *call, rm_value key, rm_value keys, rm_value curves)
{
    rm_value curve = rm_get(rm_expect(call, key, RM_TABLE, "a key"), "curve");
    if (curve.type == RM_TABLE) {
        rm_push(call, curves, curve_row(call, curve));
        rm_set(call, key, "curve", rm_number(RIG_CURVE_BEZIER));
    } else if (curve.type != RM_NIL) {
        rm_expect(call, curve, RM_STRING, "curve");
        rm_set(call, key, "curve", rm_number(RIG_CURVE_STEP));
    }
    rm_push(call, keys, key);
}

static void add_tracks(rm_call *call, rm_value tables, rm_value tracks)
{
    rm_value keys = rm_new_table(call), curves = rm_new_table(call);
    for (size_t i = 0; i < rm_count(tracks); i++) {
        rm_value own = rm_get(rm_item(tracks, i), "keys");
        for (size_t key = 0; key < rm_count(own); key++)
            add_key(call, rm_item(own, key), keys, curves);
    }
    rm_set(call, tables, "key", keys);
    rm_set(call, tables, "curve", curves);
}

rm_value pack_encode(rm_call *call, const rm_value *arguments)
{
    rm_value tables = arguments[0], pages = arguments[1];
    bool deflated = arguments[4].boolean;
    if (arguments[3].type == RM_TABLE)
        add_tracks(call, tables, arguments[3]);
    struct bytes *out = bytes_new(call);
    bytes_append(out, RIG_MAGIC, RIG_MAGIC_SIZE);
    uint32_t version = version_for(tables);
    rig_put_u32(bytes_extend(out, sizeof(uint32_t)), version);
    struct names names = put_names(out, tables, deflated);
    for (const rig_schema *schema = rig_schemas; schema < rig_schemas + RIG_TABLE_COUNT; schema++) {
        if (rm_count(rm_get(tables, schema->name)) > 0)
            put_table(out, &names, schema, rm_get(tables, schema->name), version, deflated);
    }
    put_pages(out, pages, arguments[2]);
    put_chunk(out, RIG_END_TAG, (rm_bytes){NULL, 0}, false);

    rm_value pack = bytes_to_blob(out);
    packs_open(call, pack);
    return pack;
}
