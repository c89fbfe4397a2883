/* Reads JSON through Jansson. The host writes JSON itself. */
#include <jansson.h>

#include "lib/base/members.h"
#include "lib/base/signature.h"
#include "lib/base/utf16.h"

enum {
    DEPTH_LIMIT = 100
};

struct reader {
    rm_call *call;
    bool ordered;
    rm_value null;
};

static rm_value convert(const struct reader *reader, json_t *json, int depth);

static rm_value convert_array(const struct reader *reader, json_t *array, int depth)
{
    rm_value list = rm_new_table(reader->call);
    for (size_t i = 0; i < json_array_size(array); i++) {
        rm_value item = convert(reader, json_array_get(array, i), depth + 1);
        rm_push(reader->call, list, item.type == RM_NIL ? rm_boolean(false) : item);
    }
    return list;
}

static rm_value convert_object(const struct reader *reader, json_t *object, int depth)
{
    rm_value table = rm_new_table(reader->call);
    struct members members = {reader->call};
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member)
    {
        members_add(&members, key, convert(reader, member, depth + 1));
        if (reader->ordered && !json_is_null(member))
            rm_push(reader->call, table, rm_string(key));
    }
    members_set_all(&members, table);
    return table;
}

static rm_value convert(const struct reader *reader, json_t *json, int depth)
{
    if (depth > DEPTH_LIMIT)
        rm_fail(reader->call, "its JSON nests more than %d deep; flatten it", DEPTH_LIMIT);
    if (json_is_object(json))
        return convert_object(reader, json, depth);
    if (json_is_array(json))
        return convert_array(reader, json, depth);
    if (json_is_string(json))
        return rm_string(json_string_value(json));
    if (json_is_number(json))
        return rm_number(json_number_value(json));
    return json_is_null(json) ? reader->null : rm_boolean(json_is_true(json));
}

static void release(void *json)
{
    json_decref(json);
}

/* Jansson reads only UTF-8, and some Windows programs save UTF-16. */
static rm_bytes as_utf8(rm_call *call, rm_bytes text)
{
    bool is_big = signature_is(text, 0, "\xfe\xff");
    if (!is_big && !signature_is(text, 0, "\xff\xfe"))
        return text;
    struct cursor units = {call, text, "a character"};
    const char *utf8 = utf16_decode(units, is_big ? cursor_big : cursor_little);
    return (rm_bytes){.data = (const uint8_t *)utf8, .size = strlen(utf8)};
}

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    rm_bytes text = signature_skip_mark(as_utf8(call, rm_read(call, arguments[0])));
    signature_check_present(call, text, "JSON");

    rm_value options = arguments[1];
    size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL;
    flags |= rm_get(options, "unique").boolean ? JSON_REJECT_DUPLICATES : 0;
    json_error_t error;
    json_t *json = json_loadb((const char *)text.data, text.size, flags, &error);
    if (!json)
        rm_fail(call, "it is not valid JSON at line %d, column %d: %s; mend it or export it again",
                error.line, error.column, error.text);
    rm_defer(call, release, json);
    struct reader reader = {call, rm_get(options, "ordered").boolean, rm_get(options, "null")};
    return convert(&reader, json, 0);
}

RM_PLUGIN("Reads JSON.",
          {"decode", "Parses JSON. Null is nil, or false in an array.", "the value", decode,
           RM_PARAMETERS(
               {"source", RM_READABLE, "A file, or the text itself."},
               {"options", RM_TABLE, "How to read it.",
                .fields = RM_PARAMETERS(
                    {"ordered", RM_BOOLEAN, "An object also lists its keys, in order.", "false"},
                    {"unique", RM_BOOLEAN, "A key that is written twice is an error.", "false"},
                    {"null", RM_NUMBER | RM_OPTIONAL, "What null reads as."})})});
