/* Reads a table's cells into rows, and holds each to what its column allows. */
#include <math.h>
#include <string.h>

#include "pack.h"

enum {
    VARINT_BITS = 7,
    VARINT_MORE = 1 << VARINT_BITS,
    CELL_BITS = 42 /* enough for a binary32 and the count of places */
};

typedef struct reader {
    const uint8_t *next, *end;
    bool failed;
} reader;

static uint64_t take_varint(reader *in)
{
    uint64_t value = 0;
    for (int shift = 0; shift < CELL_BITS && in->next < in->end; shift += VARINT_BITS) {
        uint8_t byte = *in->next++;
        value |= (uint64_t)(byte % VARINT_MORE) << shift;
        if (byte < VARINT_MORE)
            return value;
    }
    in->failed = true;
    return 0;
}

static double take_cell(reader *in)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    uint64_t cell = take_varint(in), upper = cell >> RIG_PLACES_BITS;
    unsigned places = cell % (1U << RIG_PLACES_BITS);
    if (places == RIG_PLACES_RAW) {
        uint32_t bits = (uint32_t)upper;
        float real;
        memcpy(&real, &bits, sizeof real);
        return real;
    }
    int64_t half = (int64_t)(upper / 2);
    return (double)(upper % 2 ? -half - 1 : half) / scales[places];
}

bool rig_table_measure(const rig_schema *schema, const rig_chunk *chunk, int32_t *count,
                       rig_error *error)
{
    reader in = {chunk->stored, chunk->stored + chunk->size, false};
    uint64_t rows = take_varint(&in), columns = take_varint(&in);
    if (in.failed || columns == 0 || rows > chunk->size / columns)
        return rig_fail(error, RIG_DAMAGED, chunk->tag);
    if (rows > (uint64_t)schema->row_limit)
        return rig_fail(error, RIG_TOO_LARGE, chunk->tag);
    *count = (int32_t)rows;
    return true;
}

static bool is_allowed(const rig_pack *pack, const rig_column *column, double value)
{
    if (column->kind == RIG_COLUMN_REAL)
        return fabs(value) <= RIG_NUMBER_LIMIT;
    double low = rig_column_default(column), high = column->detail;
    if (column->kind == RIG_COLUMN_NAME)
        high = pack->name_count - 1;
    else if (column->kind == RIG_COLUMN_SPAN)
        high = pack->tables[column->detail].count;
    else if (column->kind != RIG_COLUMN_WHOLE)
        high = pack->tables[column->detail].count - 1;
    return value >= low && value <= high && value == (int32_t)value;
}

/* `in` is NULL for a column that the file lacks. The spans of a column share out a whole table. */
static bool read_column(rig_pack *pack, rig_table_id id, const rig_column *column, reader *in)
{
    int64_t shared = 0;
    for (int32_t row = 0; row < pack->tables[id].count; row++) {
        char *row_bytes = (char *)pack->tables[id].rows + (size_t)row * rig_schemas[id].row_size;
        void *cell = row_bytes + column->offset;
        double value = in ? take_cell(in) : rig_column_default(column);
        if (!is_allowed(pack, column, value))
            return false;
        if (column->kind == RIG_COLUMN_REAL) {
            *(float *)cell = (float)value;
        } else if (column->kind == RIG_COLUMN_SPAN) {
            *(rig_span *)cell = (rig_span){(int32_t)shared, (int32_t)value};
            shared += (int32_t)value;
        } else {
            *(int32_t *)cell = (int32_t)value;
        }
    }
    return column->kind != RIG_COLUMN_SPAN || shared == pack->tables[column->detail].count;
}

/* `chunk` is NULL for a table that the file lacks, which has no rows. */
bool rig_table_read(rig_pack *pack, rig_table_id id, const rig_chunk *chunk, rig_error *error)
{
    const rig_schema *schema = &rig_schemas[id];
    reader in = {0};
    uint64_t columns = 0;
    if (chunk) {
        in = (reader){chunk->stored, chunk->stored + chunk->size, false};
        take_varint(&in);
        columns = take_varint(&in);
    }
    size_t known = pack->version == 1 ? schema->old_column_count : schema->column_count;
    for (size_t i = 0; i < schema->column_count; i++) {
        bool is_there = i < columns && i < known;
        if (!read_column(pack, id, &schema->columns[i], is_there ? &in : NULL) || in.failed)
            return rig_fail(error, RIG_DAMAGED, schema->tag);
    }
    bool exact = columns > known || in.next == in.end;
    return exact || rig_fail(error, RIG_DAMAGED, schema->tag);
}
