/* The values that steps take and return, as the host makes them. An arena owns each. */
#pragma once

#include <rigmill_plugin.h>

#include "base/memory.h"

/* Known only to the host: the result of call number `number` of the same plan. */
#define VALUE_FUTURE ((rm_type)(RM_OPTIONAL << 1))

/* Likewise: a field's table of plain data, as the codec's bytes. It has the shape of a string. */
#define VALUE_FOLDED ((rm_type)(RM_OPTIONAL << 2))

#define VALUE_DEPTH_LIMIT 200

rm_value value_string(struct arena *arena, const void *bytes, size_t length);
rm_value value_table(struct arena *arena);
void value_push(struct arena *arena, rm_value table, rm_value item);

/* Borrows `key`. Setting nil removes the field. */
void value_set(struct arena *arena, rm_value table, const char *key, rm_value value);

/* For many distinct keys at once: add each, then sort. */
void value_add_field(struct arena *arena, rm_value table, rm_value key, rm_value value);
void value_sort_fields(rm_value table);

/* A copy of a table that shares its contents; an empty table for nil. */
rm_value value_shallow_copy(struct arena *arena, rm_value table);

/* The same value under another type of the same shape: string and file, table and step. */
static inline rm_value value_as(rm_value value, rm_type type)
{
    value.type = type;
    return value;
}

const char *value_text(rm_value value, const char *fallback);
bool value_is_true(rm_value value);
const char *value_type_name(rm_type type);

/* Calls `visit` on every value of one of `types` inside `value`, in order, until it says false. */
typedef bool value_visitor(rm_value *value, void *context);
bool value_walk(rm_value *value, unsigned types, value_visitor *visit, void *context);

/* The path of the first file inside `value`, which names a call in messages; or NULL. */
const char *value_first_file(rm_value value);

/* As above, but NULL unless it is the only file there. */
const char *value_only_file(rm_value value);

/* A list of the given values, nil included. */
#define VALUE_LIST(arena, ...)                                                                     \
    value_list(arena, (rm_value[]){__VA_ARGS__}, COUNT_OF(((rm_value[]){__VA_ARGS__})))
rm_value value_list(struct arena *arena, const rm_value *items, size_t count);

/* A finding of severity "error". Borrows `code` and `message`. */
rm_value value_error(struct arena *arena, const char *code, const char *message);

bool value_is(rm_value value, const char *text);
