#include "values/codec.h"

#include "values/buffer.h"

/* A result may replace a future deep inside arguments, and messages add a few tables more. */
enum {
    DEPTH_LIMIT = 2 * VALUE_DEPTH_LIMIT + 8,
    LONGEST_COUNT = 10 /* bytes */
};

static void put_count(struct text *out, size_t count)
{
    if (out->capacity - out->size <= LONGEST_COUNT)
        text_reserve(out, LONGEST_COUNT);
    for (; count >= 0x80; count >>= 7)
        out->data[out->size++] = (char)(count | 0x80);
    out->data[out->size++] = (char)count;
    out->data[out->size] = '\0';
}

static void put_table(struct text *out, const rm_table *table)
{
    put_count(out, table->count);
    for (size_t i = 0; i < table->count; i++)
        codec_encode(out, table->items[i]);
    put_count(out, table->field_count);
    for (size_t i = 0; i < table->field_count; i++) {
        codec_encode(out, table->fields[i].key);
        codec_encode(out, table->fields[i].value);
    }
}

static void put_buffer(struct text *out, struct buffer *buffer)
{
    text_append(out, buffer_hash(buffer).bytes, HASH_SIZE);
    put_count(out, buffer->blob.size);
    put_count(out, (size_t)buffer->image.width);
    put_count(out, (size_t)buffer->image.height);
}

void codec_encode(struct text *out, rm_value value)
{
    put_count(out, value.type);
    if (value.type == RM_BOOLEAN) {
        put_count(out, value.boolean);
    } else if (value.type & (RM_NUMBER | VALUE_FUTURE)) {
        text_append(out, &value.number, sizeof value.number);
    } else if (value.type & (RM_STRING | RM_FILE | VALUE_FOLDED)) {
        put_count(out, value.length);
        text_append(out, value.string, value.length);
    } else if (value.type & (RM_TABLE | RM_STEP)) {
        put_table(out, value.table);
    } else if (value.type & (RM_IMAGE | RM_BLOB)) {
        put_buffer(out, buffer_of(value));
    }
}

struct hash codec_hash(rm_value value)
{
    struct text bytes = {0};
    codec_encode(&bytes, value);
    struct hash hash = hash_of(bytes.data, bytes.size);
    text_free(&bytes);
    return hash;
}

void codec_encode_message(struct text *out, rm_value value)
{
    size_t start = out->size;
    message_size size = 0;
    text_append(out, &size, sizeof size);
    codec_encode(out, value);
    size = (message_size)(out->size - start - sizeof size);
    memcpy(out->data + start, &size, sizeof size);
}

/* Once `failed`, a reader gives nothing more, so callers check only at the end. */
struct reader {
    struct arena *arena;
    const uint8_t *next;
    size_t left;
    bool failed;
};

static const uint8_t *take(struct reader *reader, size_t size)
{
    reader->failed |= size > reader->left;
    if (reader->failed)
        return NULL;
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

static size_t take_count(struct reader *reader)
{
    size_t count = 0;
    for (size_t shift = 0; shift < 8 * sizeof count; shift += 7) {
        const uint8_t *byte = take(reader, 1);
        if (!byte)
            break;
        count |= (size_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80)
            return count;
    }
    reader->failed = true;
    return 0;
}

static rm_value take_value(struct reader *reader, int depth);

static rm_value take_table(struct reader *reader, int depth)
{
    rm_value table = value_table(reader->arena);
    reader->failed |= depth > DEPTH_LIMIT;
    for (size_t left = take_count(reader); left > 0 && !reader->failed; left--)
        value_push(reader->arena, table, take_value(reader, depth + 1));
    for (size_t left = take_count(reader); left > 0 && !reader->failed; left--) {
        rm_value key = take_value(reader, depth + 1);
        value_add_field(reader->arena, table, key, take_value(reader, depth + 1));
    }
    return table;
}

static rm_value take_number(struct reader *reader)
{
    rm_value value = rm_number(0);
    const uint8_t *bytes = take(reader, sizeof value.number);
    if (bytes)
        memcpy(&value.number, bytes, sizeof value.number);
    return value;
}

static rm_value take_string(struct reader *reader)
{
    size_t length = take_count(reader);
    const uint8_t *bytes = take(reader, length);
    return bytes ? value_string(reader->arena, bytes, length) : rm_string("");
}

static rm_value take_buffer(struct reader *reader)
{
    const uint8_t *hash = take(reader, HASH_SIZE);
    size_t size = take_count(reader);
    int width = (int)take_count(reader);
    int height = (int)take_count(reader);
    if (reader->failed)
        return rm_nil();
    return buffer_from_cache(reader->arena, hash_load(hash), size, width, height);
}

static rm_value take_value(struct reader *reader, int depth)
{
    size_t type = take_count(reader);
    switch (type) {
    case RM_BOOLEAN:
        return rm_boolean(take_count(reader) != 0);
    case RM_NUMBER:
    case VALUE_FUTURE:
        return value_as(take_number(reader), (rm_type)type);
    case RM_STRING:
    case RM_FILE:
    case VALUE_FOLDED:
        return value_as(take_string(reader), (rm_type)type);
    case RM_TABLE:
    case RM_STEP:
        return value_as(take_table(reader, depth), (rm_type)type);
    case RM_IMAGE:
    case RM_BLOB:
        return take_buffer(reader);
    default:
        reader->failed |= type != RM_NIL;
        return rm_nil();
    }
}

bool codec_decode(struct arena *arena, const void *bytes, size_t size, rm_value *value)
{
    struct reader reader = {arena, bytes, size, false};
    *value = take_value(&reader, 0);
    return !reader.failed && reader.left == 0;
}

static bool unfold(rm_value *value, void *arena)
{
    if (!codec_decode(arena, value->string, value->length, value))
        *value = rm_nil();
    codec_unfold(arena, value);
    return true;
}

void codec_unfold(struct arena *arena, rm_value *value)
{
    value_walk(value, VALUE_FOLDED, unfold, arena);
}

size_t codec_count_items(const void *bytes, size_t size)
{
    struct reader reader = {NULL, bytes, size, false};
    return take_count(&reader) == RM_TABLE ? take_count(&reader) : 0;
}

rm_value codec_copy(struct arena *arena, rm_value value)
{
    struct text bytes = {0};
    codec_encode(&bytes, value);
    codec_decode(arena, bytes.data, bytes.size, &value);
    text_free(&bytes);
    return value;
}
