/* An open pack: its tables as arrays of rows, all checked, so that nothing later has to. */
#ifndef RIGPACK_PACK_H
#define RIGPACK_PACK_H

#include "chunks.h"

typedef struct rig_table {
    void *rows;
    int32_t count;
} rig_table;

struct rig_pack {
    uint32_t version;
    rig_table tables[RIG_TABLE_COUNT];
    const char **names;
    int32_t name_count;
    rig_bytes *pages;
    int32_t *key_curves; /* for each key, its row of CURV if it has one */
    void *allocation;    /* the inflated bytes, if rig_load made the pack */
};

#define RIG_ROWS(pack, table) ((const rig_##table##_row *)(pack)->tables[RIG_TABLE_##table].rows)
#define RIG_COUNT(pack, table) ((pack)->tables[RIG_TABLE_##table].count)

const char *rig_text(const rig_pack *pack, int32_t name);

/* Both give false with the error set. The first gives the count of rows from a table's chunk. */
bool rig_table_measure(const rig_schema *schema, const rig_chunk *chunk, int32_t *count,
                       rig_error *error);
bool rig_table_read(rig_pack *pack, rig_table_id id, const rig_chunk *chunk, rig_error *error);

/* The rules that reach across rows and tables. */
bool rig_validate(rig_pack *pack, rig_error *error);

#endif
