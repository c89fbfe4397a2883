#include "values/value.h"

#include <stdlib.h>

rm_value value_string(struct arena *arena, const void *bytes, size_t length)
{
    return (rm_value){RM_STRING, length, .string = arena_copy(arena, bytes, length)};
}

rm_value value_table(struct arena *arena)
{
    return (rm_value){RM_TABLE, .table = arena_alloc(arena, 1, sizeof(rm_table))};
}

void value_push(struct arena *arena, rm_value table, rm_value item)
{
    rm_table *list = table.table;
    list->items = arena_grow(arena, list->items, list->count, sizeof *list->items);
    list->items[list->count++] = item;
}

static int compare_keys(rm_value left, rm_value right)
{
    if (left.type != right.type)
        return left.type < right.type ? -1 : 1;
    if (left.type == RM_BOOLEAN)
        return left.boolean - right.boolean;
    if (left.type == RM_NUMBER)
        return (left.number > right.number) - (left.number < right.number);
    size_t shared = left.length < right.length ? left.length : right.length;
    int order = memcmp(left.string, right.string, shared);
    return order != 0 ? order : (left.length > right.length) - (left.length < right.length);
}

static size_t first_field_from(const rm_table *table, rm_value key)
{
    size_t low = 0, high = table->field_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(table->fields[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void value_set(struct arena *arena, rm_value table, const char *key, rm_value value)
{
    rm_table *map = table.table;
    rm_field field = {rm_string(key), value};
    size_t index = first_field_from(map, field.key);
    size_t later = map->field_count - index;
    bool present = later > 0 && compare_keys(map->fields[index].key, field.key) == 0;

    if (present && value.type == RM_NIL) {
        memmove(&map->fields[index], &map->fields[index + 1], (later - 1) * sizeof field);
        map->field_count--;
    } else if (present) {
        map->fields[index] = field;
    } else if (value.type != RM_NIL) {
        value_add_field(arena, table, field.key, value);
        memmove(&map->fields[index + 1], &map->fields[index], later * sizeof field);
        map->fields[index] = field;
    }
}

void value_add_field(struct arena *arena, rm_value table, rm_value key, rm_value value)
{
    rm_table *map = table.table;
    map->fields = arena_grow(arena, map->fields, map->field_count, sizeof *map->fields);
    map->fields[map->field_count++] = (rm_field){key, value};
}

static int compare_fields(const void *left, const void *right)
{
    return compare_keys(((const rm_field *)left)->key, ((const rm_field *)right)->key);
}

void value_sort_fields(rm_value table)
{
    if (table.table->field_count > 1)
        qsort(table.table->fields, table.table->field_count, sizeof(rm_field), compare_fields);
}

rm_value value_shallow_copy(struct arena *arena, rm_value table)
{
    rm_value copy = value_table(arena);
    for (size_t i = 0; i < rm_count(table); i++)
        value_push(arena, copy, table.table->items[i]);
    for (size_t i = 0; table.type == RM_TABLE && i < table.table->field_count; i++)
        value_add_field(arena, copy, table.table->fields[i].key, table.table->fields[i].value);
    return copy;
}

const char *value_text(rm_value value, const char *fallback)
{
    return value.type == RM_STRING || value.type == RM_FILE ? value.string : fallback;
}

bool value_is_true(rm_value value)
{
    return value.type == RM_BOOLEAN ? value.boolean : value.type != RM_NIL;
}

const char *value_type_name(rm_type type)
{
    static const char *const names[] = {"boolean", "number", "string", "table",  "file", "image",
                                        "blob",    "step",   "nil",    "future", "table"};
    return type == RM_NIL ? "nil" : names[__builtin_ctz(type)];
}

bool value_walk(rm_value *value, unsigned types, value_visitor *visit, void *context)
{
    if (value->type & types)
        return visit(value, context);
    if (value->type != RM_TABLE && value->type != RM_STEP)
        return true;
    unsigned worth_a_call = types | RM_TABLE | RM_STEP;
    for (size_t i = 0; i < value->table->count; i++) {
        rm_value *item = &value->table->items[i];
        if ((item->type & worth_a_call) && !value_walk(item, types, visit, context))
            return false;
    }
    for (size_t i = 0; i < value->table->field_count; i++) {
        rm_value *field = &value->table->fields[i].value;
        if ((field->type & worth_a_call) && !value_walk(field, types, visit, context))
            return false;
    }
    return true;
}

static bool take_path(rm_value *file, void *path)
{
    *(const char **)path = file->string;
    return false;
}

const char *value_first_file(rm_value value)
{
    const char *path = NULL;
    value_walk(&value, RM_FILE, take_path, &path);
    return path;
}

static bool is_same_path(rm_value *file, void *path)
{
    return strcmp(file->string, path) == 0;
}

const char *value_only_file(rm_value value)
{
    const char *path = value_first_file(value);
    return path && value_walk(&value, RM_FILE, is_same_path, (void *)path) ? path : NULL;
}

rm_value value_list(struct arena *arena, const rm_value *items, size_t count)
{
    rm_value list = value_table(arena);
    for (size_t i = 0; i < count; i++)
        value_push(arena, list, items[i]);
    return list;
}

rm_value value_error(struct arena *arena, const char *code, const char *message)
{
    rm_value finding = value_table(arena);
    value_set(arena, finding, "severity", rm_string("error"));
    value_set(arena, finding, "code", rm_string(code));
    value_set(arena, finding, "message", rm_string(message));
    return finding;
}

bool value_is(rm_value value, const char *text)
{
    return value.type == RM_STRING && strcmp(value.string, text) == 0;
}
