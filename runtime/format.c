#include "format.h"

#define DETAIL_REAL(detail) detail
#define DETAIL_WHOLE(detail) detail
#define DETAIL_NAME(detail) detail
#define DETAIL_INDEX(table) RIG_TABLE_##table
#define DETAIL_MAYBE(table) RIG_TABLE_##table
#define DETAIL_SPAN(table) RIG_TABLE_##table

#define COLUMN(table, column, kind, detail, unit)                                                  \
    {#column, RIG_COLUMN_##kind, DETAIL_##kind(detail), offsetof(rig_##table##_row, column)},
#define COLUMNS(table, tag, limit, old_columns)                                                    \
    static const rig_column table##_columns[] = {RIG_COLUMNS_##table(COLUMN, table)};
#define SCHEMA(table, tag, limit, old_columns)                                                     \
    {#table,                                                                                       \
     tag,                                                                                          \
     limit,                                                                                        \
     old_columns,                                                                                  \
     sizeof(rig_##table##_row),                                                                    \
     table##_columns,                                                                              \
     sizeof table##_columns / sizeof(rig_column)},

RIG_TABLES(COLUMNS)

const rig_schema rig_schemas[RIG_TABLE_COUNT] = {RIG_TABLES(SCHEMA)};

double rig_column_default(const rig_column *column)
{
    if (column->kind == RIG_COLUMN_REAL)
        return column->detail;
    return column->kind == RIG_COLUMN_MAYBE || column->kind == RIG_COLUMN_NAME ? -1 : 0;
}
