/* Hands the lists of runtime/format.h to Lua. */
#include <format.h>

#include "steps.h"

#define UNIT(table, column, kind, detail, unit) #unit,
#define UNITS(table, tag, limit, old_columns)                                                      \
    (const char *const[]){RIG_COLUMNS_##table(UNIT, table)},
#define WORD(constant, word) #word,
#define CHANNEL(constant, word, subject, unit) {#word, #subject, #unit},
#define WORDS_OF(call, list) list_words(call, (const char *const[]){list(WORD) NULL})

/* By table and column. They are here so that games do not carry them. */
static const char *const *const units[RIG_TABLE_COUNT] = {RIG_TABLES(UNITS)};

static const char *const kinds[] = {
    [RIG_COLUMN_REAL] = "REAL",   [RIG_COLUMN_WHOLE] = "WHOLE", [RIG_COLUMN_NAME] = "NAME",
    [RIG_COLUMN_INDEX] = "INDEX", [RIG_COLUMN_MAYBE] = "MAYBE", [RIG_COLUMN_SPAN] = "SPAN"};

static const struct {
    const char *name, *subject, *unit;
} channels[] = {RIG_CHANNELS(CHANNEL)};

static rm_value describe_column(rm_call *call, const rig_column *column, const char *unit)
{
    rm_value entry = rm_new_table(call);
    rm_set(call, entry, "name", rm_string(column->name));
    rm_set(call, entry, "kind", rm_string(kinds[column->kind]));
    rm_set(call, entry, "unit", rm_string(unit));
    if (column->kind == RIG_COLUMN_REAL || column->kind == RIG_COLUMN_WHOLE)
        rm_set(call, entry, "default", rm_number(rig_column_default(column)));
    else if (column->kind != RIG_COLUMN_NAME)
        rm_set(call, entry, "table", rm_string(rig_schemas[column->detail].name));
    return entry;
}

static rm_value describe_tables(rm_call *call)
{
    rm_value tables = rm_new_table(call);
    for (int id = 0; id < RIG_TABLE_COUNT; id++) {
        const rig_schema *schema = &rig_schemas[id];
        rm_value table = rm_new_table(call);
        for (size_t i = 0; i < schema->column_count; i++)
            rm_push(call, table, describe_column(call, &schema->columns[i], units[id][i]));
        rm_set(call, table, "limit", rm_number(schema->row_limit));
        rm_set(call, table, "optional", rm_boolean(schema->tag[0] >= 'a'));
        rm_set(call, tables, schema->name, table);
    }
    return tables;
}

static rm_value describe_channels(rm_call *call)
{
    rm_value described = rm_new_table(call);
    for (size_t i = 0; i < sizeof channels / sizeof *channels; i++) {
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "code", rm_number((double)i));
        rm_set(call, entry, "group", rm_number(rig_channel_group((int32_t)i)));
        rm_set(call, entry, "subject", rm_string(channels[i].subject));
        rm_set(call, entry, "unit", rm_string(channels[i].unit));
        rm_set(call, described, channels[i].name, entry);
    }
    return described;
}

static rm_value list_words(rm_call *call, const char *const *words)
{
    rm_value list = rm_new_table(call);
    for (; *words; words++)
        rm_push(call, list, rm_string(*words));
    return list;
}

rm_value pack_schema(rm_call *call, const rm_value *arguments)
{
    (void)arguments;
    rm_value schema = rm_new_table(call), words = rm_new_table(call);
    rm_set(call, words, "BLEND", WORDS_OF(call, RIG_WORDS_BLEND));
    rm_set(call, words, "ROLE", WORDS_OF(call, RIG_WORDS_ROLE));
    rm_set(call, words, "SHAPE", WORDS_OF(call, RIG_WORDS_SHAPE));
    rm_set(call, words, "CURVE", WORDS_OF(call, RIG_WORDS_CURVE));
    rm_set(call, words, "PARAMETER", WORDS_OF(call, RIG_WORDS_PARAMETER));
    rm_set(call, words, "TEST", WORDS_OF(call, RIG_WORDS_TEST));
    rm_set(call, schema, "words", words);
    rm_set(call, schema, "channels", describe_channels(call));
    rm_set(call, schema, "tables", describe_tables(call));
    rm_set(call, schema, "vertex_limit", rm_number(RIG_VERTEX_LIMIT));
    rm_set(call, schema, "outline_limit", rm_number(RIG_OUTLINE_LIMIT));
    rm_set(call, schema, "pixel_art_flag", rm_number(RIG_FLAG_PIXEL_ART));
    return schema;
}
