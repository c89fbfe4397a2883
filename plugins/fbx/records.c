#include "records.h"

#include <ctype.h>
#include <stdlib.h>
#include <zlib.h>

#include "lib/base/signature.h"

#define BINARY_SIGNATURE "Kaydara FBX Binary"
#define CUT_SHORT "the file is cut short at %zu bytes; copy or export it again"

enum {
    VERSION_OFFSET = 23,
    OLDEST_VERSION = 7100,
    WIDE_VERSION = 7500, /* from which offsets have 64 bits */
    DEPTH_LIMIT = 64,
    NUMBER_LENGTH = 64
};

bool text_is(rm_bytes text, const char *word)
{
    return text.size == strlen(word) && (text.size == 0 || memcmp(text.data, word, text.size) == 0);
}

const struct record *record_child(const struct record *record, const char *name)
{
    const struct record *child = record ? record->first_child : NULL;
    while (child && !text_is(child->name, name))
        child = child->next;
    return child;
}

static struct record *add_record(rm_call *call, struct record ***end, int depth)
{
    if (depth > DEPTH_LIMIT)
        rm_fail(call, DAMAGED("its records are nested too deep"));
    struct record *record = rm_alloc(call, 1, sizeof *record);
    **end = record;
    *end = &record->next;
    return record;
}

/* Binary ------------------------------------------------------------------------------------- */

struct binary {
    rm_bytes file;
    size_t width; /* of an offset */
};

static uint64_t take_offset(struct cursor *cursor, const struct binary *binary)
{
    uint64_t offset = 0;
    memcpy(&offset, cursor_take(cursor, binary->width), binary->width);
    return offset;
}

static bool is_blank(rm_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] != 0)
            return false;
    }
    return true;
}

/* A list of records ends with one that is all zeros. Only the file's own list must have it. */
static void read_binary(struct cursor *cursor, const struct binary *binary, struct record *parent,
                        int depth)
{
    for (struct record **last = &parent->first_child; depth == 0 || cursor->rest.size > 0;) {
        if (depth == 0 && cursor->rest.size <= 3 * binary->width)
            rm_fail(cursor->call, CUT_SHORT, binary->file.size);
        size_t start = (size_t)(cursor->rest.data - binary->file.data) + binary->width;
        uint64_t end = take_offset(cursor, binary);
        if (end == 0 && depth > 0 && !is_blank(cursor->rest))
            rm_fail(cursor->call, DAMAGED("a stretch of it is wiped out"));
        if (end == 0)
            return;
        if (depth == 0 && end > binary->file.size)
            rm_fail(cursor->call, CUT_SHORT, binary->file.size);
        if (end < start || end - start > cursor->rest.size)
            rm_fail(cursor->call, DAMAGED("a record runs past the one that holds it"));
        struct cursor body = cursor_part(cursor, end - start, "a record");
        struct record *record = add_record(cursor->call, &last, depth);
        take_offset(&body, binary); /* the count of its values */
        uint64_t size = take_offset(&body, binary);
        record->name = cursor_part(&body, cursor_little(&body, 1), "a name").rest;
        record->values = cursor_part(&body, size, "a record").rest;
        read_binary(&body, binary, record, depth + 1);
    }
}

/* In bytes; 0 for a type that is no number. An array's type is its numbers', in lower case. */
static size_t size_of(uint8_t type)
{
    static const char types[] = "CBYIFLD";
    static const size_t sizes[] = {1, 1, 2, 4, 4, 8, 8};
    const char *found = type ? strchr(types, type) : NULL;
    return found ? sizes[found - types] : 0;
}

static struct field decode_number(uint8_t type, const uint8_t *data)
{
    union {
        uint8_t byte;
        int16_t small;
        int32_t medium;
        int64_t large;
        float single;
        double twice;
    } value = {.large = 0};
    memcpy(&value, data, size_of(type));
    if (type == 'F' || type == 'D')
        return (struct field){type == 'F' ? value.single : value.twice, .is_number = true};
    int64_t whole = type == 'Y' ? value.small : type == 'I' ? value.medium : value.large;
    return (struct field){(double)whole, whole, .is_number = true};
}

static struct field take_binary_field(struct cursor *cursor)
{
    uint8_t type = *cursor_take(cursor, 1);
    if (type == 'S' || type == 'R')
        return (struct field){.text = cursor_part(cursor, cursor_little(cursor, 4), "text").rest};
    if (size_of(type) == 0)
        rm_fail(cursor->call, DAMAGED("a value is of no known type"));
    return decode_number(type, cursor_take(cursor, size_of(type)));
}

static struct array binary_array(struct cursor *cursor)
{
    uint8_t type = *cursor_take(cursor, 1) - 'a' + 'A';
    size_t count = cursor_little(cursor, 4), width = size_of(type);
    bool is_deflated = cursor_little(cursor, 4) != 0;
    rm_bytes stored = cursor_part(cursor, cursor_little(cursor, 4), "an array").rest;
    uLongf size = count * width;
    if (width == 0 || size > stored.size * (is_deflated ? DEFLATE_RATIO_LIMIT : 1))
        rm_fail(cursor->call, DAMAGED("an array has fewer numbers than it claims"));
    if (is_deflated && count > 0) {
        uint8_t *inflated = rm_alloc(cursor->call, count, width);
        if (uncompress(inflated, &size, stored.data, stored.size) != Z_OK || size != count * width)
            rm_fail(cursor->call, DAMAGED("an array does not inflate"));
        stored.data = inflated;
    }
    struct array array = {count, rm_alloc(cursor->call, count, sizeof *array.numbers)};
    for (size_t i = 0; i < count; i++)
        array.numbers[i] = decode_number(type, stored.data + i * width).number;
    return array;
}

/* Text --------------------------------------------------------------------------------------- */

enum token {
    TOKEN_END,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_NAME, /* a word with a colon */
    TOKEN_VALUE
};

static void advance(rm_bytes *rest, size_t size)
{
    *rest = (rm_bytes){rest->data + size, rest->size - size};
}

static void skip_past(rm_bytes *rest, char end)
{
    const uint8_t *found = memchr(rest->data, end, rest->size);
    advance(rest, found ? (size_t)(found - rest->data) + 1 : rest->size);
}

static bool ends_word(uint8_t letter)
{
    return letter <= ' ' || letter == ',' || letter == ':' || letter == '{' || letter == '}' ||
           letter == ';';
}

static enum token take_token(rm_bytes *rest, rm_bytes *text)
{
    while (rest->size > 0 && (*rest->data <= ' ' || *rest->data == ',' || *rest->data == ';')) {
        if (*rest->data == ';')
            skip_past(rest, '\n');
        else
            advance(rest, 1);
    }
    if (rest->size == 0)
        return TOKEN_END;
    uint8_t first = *rest->data;
    *text = (rm_bytes){rest->data, 0};
    if (first == '{' || first == '}') {
        advance(rest, 1);
        return first == '{' ? TOKEN_OPEN : TOKEN_CLOSE;
    }
    if (first == '"') {
        advance(rest, 1);
        text->data++;
        skip_past(rest, '"');
        text->size = rest->data > text->data ? (size_t)(rest->data - text->data) - 1 : 0;
        return TOKEN_VALUE;
    }
    while (text->size < rest->size && !ends_word(rest->data[text->size]))
        text->size++;
    bool is_name = text->size < rest->size && rest->data[text->size] == ':';
    advance(rest, text->size + is_name);
    return is_name ? TOKEN_NAME : TOKEN_VALUE;
}

static void read_text(rm_call *call, rm_bytes file, rm_bytes *rest, struct record *parent,
                      int depth)
{
    struct record **last = &parent->first_child, *record = NULL;
    for (rm_bytes text;;) {
        enum token token = take_token(rest, &text);
        if (token == (depth > 0 ? TOKEN_CLOSE : TOKEN_END))
            return;
        if (token == TOKEN_END)
            rm_fail(call, CUT_SHORT, file.size);
        if (token == TOKEN_NAME) {
            record = add_record(call, &last, depth);
            *record = (struct record){text, {rest->data, 0}, true};
        } else if (!record || token == TOKEN_CLOSE) {
            rm_fail(call, "it is damaged at byte %zu, or is no FBX file; export it again",
                    (size_t)(text.data - file.data));
        } else if (token == TOKEN_VALUE) {
            record->values.size = (size_t)(rest->data - record->values.data);
        } else {
            read_text(call, file, rest, record, depth + 1);
            record = NULL;
        }
    }
}

/* False if the text is no number. */
static bool parse_number(rm_bytes text, struct field *field)
{
    char digits[NUMBER_LENGTH] = {0}, *end;
    if (text.size == 0 || text.size >= sizeof digits)
        return false;
    memcpy(digits, text.data, text.size);
    field->whole = strtoll(digits, NULL, 10);
    field->number = strtod(digits, &end);
    field->is_number = *end == 0;
    return field->is_number;
}

static struct array text_array(rm_call *call, const struct record *record)
{
    const struct record *list = record_child(record, "a");
    rm_bytes rest = list ? list->values : (rm_bytes){0}, text;
    struct array array = {0, rm_alloc(call, rest.size / 2 + 1, sizeof *array.numbers)};
    for (struct field field; take_token(&rest, &text) != TOKEN_END;) {
        if (!parse_number(text, &field))
            rm_fail(call, DAMAGED("an array holds what is no number"));
        array.numbers[array.count++] = field.number;
    }
    return array;
}

/* Either ------------------------------------------------------------------------------------- */

struct field record_field(rm_call *call, const struct record *record, int index)
{
    struct cursor cursor = {call, record->values, "a record"};
    struct field field = {0};
    for (int i = 0; i <= index; i++) {
        if (cursor.rest.size == 0)
            return (struct field){0};
        if (record->is_text)
            take_token(&cursor.rest, &field.text);
        else
            field = take_binary_field(&cursor);
    }
    if (record->is_text && !parse_number(field.text, &field))
        return (struct field){.text = field.text};
    return field;
}

struct array record_array(rm_call *call, const struct record *record)
{
    if (!record)
        return (struct array){0};
    return record->is_text ? text_array(call, record)
                           : binary_array(&(struct cursor){call, record->values, "an array"});
}

bool record_is_empty_array(rm_call *call, const struct record *record)
{
    if (!record || record->is_text) {
        const struct record *list = record_child(record, "a");
        return !list || list->values.size == 0;
    }
    struct cursor cursor = {call, record->values, "an array"};
    cursor_take(&cursor, 1);
    return cursor_little(&cursor, 4) == 0;
}

void record_check_arrays(rm_call *call, const struct record *record)
{
    for (const struct record *child = record->first_child; child; child = child->next) {
        if (child->is_text || (child->values.size > 0 && islower(child->values.data[0])))
            record_array(call, child);
        record_check_arrays(call, child);
    }
}

const struct record *records_read(rm_call *call, rm_bytes file)
{
    signature_check_present(call, file, "FBX");
    struct record *root = rm_alloc(call, 1, sizeof *root);
    struct cursor cursor = {call, file, "its header"};
    int64_t version = OLDEST_VERSION;
    if (signature_is(file, 0, BINARY_SIGNATURE)) {
        if (file.size < VERSION_OFFSET + sizeof(uint32_t))
            rm_fail(call, CUT_SHORT, file.size);
        cursor_take(&cursor, VERSION_OFFSET);
        version = cursor_little(&cursor, sizeof(uint32_t));
        size_t width = version < WIDE_VERSION ? sizeof(uint32_t) : sizeof(uint64_t);
        read_binary(&cursor, &(struct binary){file, width}, root, 0);
    } else {
        read_text(call, file, &cursor.rest, root, 0);
        const struct record *stated =
            record_child(record_child(root, "FBXHeaderExtension"), "FBXVersion");
        version = stated ? record_field(call, stated, 0).whole : version;
    }
    if (version < OLDEST_VERSION)
        rm_fail(call, "it is FBX version %d, older than FBX 2011; export it as a newer one",
                (int)version);
    if (!record_child(root, "Objects") || !record_child(root, "Connections"))
        rm_fail(call, "it is cut short or damaged: it lacks its objects or their connections; "
                      "copy or export it again");
    return root;
}
