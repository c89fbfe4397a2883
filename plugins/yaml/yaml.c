/* Reads YAML through LibYAML, into the same values as the json plugin gives. */
#include <rigmill_plugin.h>

#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <yaml.h>

#include "lib/base/members.h"

enum {
    DEPTH_LIMIT = 100,
    ALIASED_LIMIT = 1 << 20 /* values and bytes of text that aliases repeat, in all */
};

struct reader {
    rm_call *call;
    yaml_parser_t parser;
    yaml_event_t event;
    rm_value anchors;
    size_t aliased;
};

static void release(void *resource)
{
    struct reader *reader = resource;
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

RM_NORETURN static void refuse(const struct reader *reader, yaml_mark_t mark, const char *problem)
{
    rm_fail(reader->call, "it is not valid YAML at line %zu, column %zu: %s; mend it there",
            mark.line + 1, mark.column + 1, problem);
}

static yaml_event_type_t next_event(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return reader->event.type;
    if (reader->parser.error == YAML_READER_ERROR)
        rm_fail(reader->call, "it is not text: %s; save it as UTF-8", reader->parser.problem);
    const char *problem = reader->parser.problem ? reader->parser.problem : "it cannot be read";
    bool is_tab = reader->parser.buffer.pointer && *reader->parser.buffer.pointer == '\t';
    refuse(reader, reader->parser.problem_mark,
           is_tab ? "YAML is indented with spaces, and this is a tab" : problem);
}

static rm_value scalar_text(const struct reader *reader)
{
    return rm_copy_string(reader->call, reader->event.data.scalar.value,
                          reader->event.data.scalar.length);
}

static rm_value read_scalar(const struct reader *reader)
{
    rm_value text = scalar_text(reader);
    if (reader->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return text;
    if (text.length == 0 || strcmp(text.string, "~") == 0 || strcasecmp(text.string, "null") == 0)
        return rm_nil();
    if (strcasecmp(text.string, "true") == 0 || strcasecmp(text.string, "false") == 0)
        return rm_boolean(strcasecmp(text.string, "true") == 0);
    char *end;
    double number = strtod(text.string, &end);
    return *end == '\0' && isfinite(number) ? rm_number(number) : text;
}

static rm_value read_node(struct reader *reader, int depth);

static rm_value read_sequence(struct reader *reader, int depth)
{
    rm_value list = rm_new_table(reader->call);
    while (next_event(reader) != YAML_SEQUENCE_END_EVENT) {
        rm_value item = read_node(reader, depth + 1);
        rm_push(reader->call, list, item.type == RM_NIL ? rm_boolean(false) : item);
    }
    return list;
}

static rm_value read_mapping(struct reader *reader, int depth)
{
    rm_value table = rm_new_table(reader->call);
    struct members members = {reader->call};
    while (next_event(reader) != YAML_MAPPING_END_EVENT) {
        if (reader->event.type != YAML_SCALAR_EVENT)
            refuse(reader, reader->event.start_mark, "a key must be plain text");
        const char *key = scalar_text(reader).string;
        next_event(reader);
        members_add(&members, key, read_node(reader, depth + 1));
    }
    members_set_all(&members, table);
    return table;
}

/* An alias is a shared value. Only flat ones are kept: aliases of aliases grow without bound. */
static void remember(struct reader *reader, const char *anchor, rm_value value)
{
    for (size_t i = 0; i < rm_count(value); i++)
        if (rm_item(value, i).type == RM_TABLE)
            return;
    if (anchor && (value.type != RM_TABLE || value.table->field_count == 0))
        rm_set(reader->call, reader->anchors, anchor, value);
}

static size_t weight_of(rm_value value)
{
    size_t weight = value.type == RM_STRING ? 1 + value.length : 1;
    for (size_t i = 0; i < rm_count(value); i++)
        weight += weight_of(rm_item(value, i));
    return weight;
}

static rm_value read_alias(struct reader *reader)
{
    rm_value value = rm_get(reader->anchors, (const char *)reader->event.data.alias.anchor);
    if (value.type == RM_NIL)
        refuse(reader, reader->event.start_mark, "an alias must name a scalar or a flat list");
    reader->aliased += weight_of(value);
    if (reader->aliased > ALIASED_LIMIT)
        rm_fail(reader->call,
                "its aliases repeat more than the limit of %d values and letters; use fewer",
                ALIASED_LIMIT);
    return value;
}

static const char *copy_anchor(const struct reader *reader, const yaml_char_t *anchor)
{
    return anchor ? rm_format(reader->call, "%s", (const char *)anchor) : NULL;
}

/* Reads the node that begins with the current event. */
static rm_value read_node(struct reader *reader, int depth)
{
    if (depth > DEPTH_LIMIT)
        rm_fail(reader->call, "its YAML nests more than %d deep; flatten it", DEPTH_LIMIT);
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader);
    if (reader->event.type == YAML_MAPPING_START_EVENT)
        return read_mapping(reader, depth);

    bool is_scalar = reader->event.type == YAML_SCALAR_EVENT;
    const char *anchor = copy_anchor(reader, is_scalar ? reader->event.data.scalar.anchor
                                                       : reader->event.data.sequence_start.anchor);
    rm_value value = is_scalar ? read_scalar(reader) : read_sequence(reader, depth);
    remember(reader, anchor, value);
    return value;
}

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    rm_bytes text = rm_read(call, arguments[0]);
    struct reader *reader = rm_alloc(call, 1, sizeof *reader);
    *reader = (struct reader){.call = call, .anchors = rm_new_table(call)};
    if (!yaml_parser_initialize(&reader->parser))
        rm_fail(call, "out of memory; raise --memory");
    rm_defer(call, release, reader);
    yaml_parser_set_input_string(&reader->parser, text.size ? text.data : (const uint8_t *)"",
                                 text.size);

    next_event(reader); /* the start of the stream */
    if (next_event(reader) != YAML_DOCUMENT_START_EVENT)
        return rm_nil();
    next_event(reader);
    rm_value document = read_node(reader, 0);
    next_event(reader); /* its end, where stray text is noticed */
    return document;
}

RM_PLUGIN("Reads YAML.",
          {"decode", "Parses the first document. Null is nil, or false in a list.", "the value",
           decode, RM_PARAMETERS({"source", RM_READABLE, "A file, or the text itself."})});
