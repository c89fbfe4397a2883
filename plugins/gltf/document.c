#include "document.h"

#include "lib/base/signature.h"

enum {
    NUMBER_LIMIT = 1 << 28
};

const char *const gltf_channels[] = {"translation", "rotation", "scale", "weights"};
const char *const gltf_curves[] = {"LINEAR", "STEP", "CUBICSPLINE"};

static void release(void *document)
{
    json_decref(((struct gltf *)document)->root);
}

static struct gltf *allocate(rm_call *call)
{
    struct gltf *document = rm_alloc(call, 1, sizeof *document);
    document->call = call;
    document->numbers_left = NUMBER_LIMIT;
    rm_defer(call, release, document);
    return document;
}

struct gltf *gltf_new(rm_call *call)
{
    struct gltf *document = allocate(call);
    document->root = json_pack("{s:{s:s,s:s}}", "asset", "version", "2.0", "generator", "rigmill");
    return document;
}

static uint32_t u32_at(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

/* Gives the JSON chunk, and notes the binary one. */
static rm_bytes split_chunks(struct gltf *document, rm_bytes file)
{
    rm_call *call = document->call;
    if (file.size < GLB_HEADER_SIZE || u32_at(file.data + GLB_LENGTH_OFFSET) > file.size)
        rm_fail(call, "the file is cut short at %zu bytes; copy or export it again", file.size);
    if (u32_at(file.data + GLB_VERSION_OFFSET) != GLB_VERSION)
        rm_fail(call, "it is GLB version %u; export it as glTF 2.0",
                u32_at(file.data + GLB_VERSION_OFFSET));
    rm_bytes text = {file.data, 0};
    size_t end = u32_at(file.data + GLB_LENGTH_OFFSET);
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= end;) {
        uint32_t size = u32_at(file.data + at), type = u32_at(file.data + at + sizeof size);
        at += GLB_CHUNK_HEADER_SIZE;
        if (size > end - at)
            rm_fail(call, "a chunk runs past the end of the file; export it again");
        if (type == GLB_JSON_CHUNK && text.size == 0)
            text = (rm_bytes){file.data + at, size};
        else if (type == GLB_BINARY_CHUNK && !document->binary_chunk.data)
            document->binary_chunk = (rm_bytes){file.data + at, size};
        at += size;
    }
    return text;
}

static json_t *parse(rm_call *call, rm_bytes text)
{
    text = signature_skip_mark(text);
    while (text.size > 0 && text.data[text.size - 1] == 0) /* some writers pad with zeros */
        text.size--;
    json_error_t error;
    json_t *root = json_loadb((const char *)text.data, text.size, 0, &error);
    if (!root)
        rm_fail(call, "it is not whole glTF: at line %d, %s; copy or export it again", error.line,
                error.text);
    return root;
}

struct gltf *gltf_open(rm_call *call, rm_value source)
{
    struct gltf *document = allocate(call);
    rm_bytes file = rm_read(call, source);
    signature_check_present(call, file, "glTF");
    bool binary = file.size >= sizeof(uint32_t) && u32_at(file.data) == GLB_MAGIC;
    document->path = source.type == RM_FILE ? source.string : NULL;
    document->root = parse(call, binary ? split_chunks(document, file) : file);

    const char *version = "";
    json_unpack(document->root, "{s:{s:s}}", "asset", "version", &version);
    if (version[0] != '2')
        rm_fail(call, "it does not say that it is glTF 2; export it as glTF 2.0");
    size_t buffer_count = json_array_size(json_object_get(document->root, "buffers"));
    document->buffers = rm_alloc(call, buffer_count, sizeof *document->buffers);
    return document;
}

json_t *gltf_item(const struct gltf *document, const char *list, const json_t *index)
{
    const json_t *items = json_object_get(document->root, list);
    double number = json_is_number(index) ? json_number_value(index) : -1;
    bool within = number >= 0 && number < (double)json_array_size(items);
    json_t *item = within ? json_array_get(items, (size_t)number) : NULL;
    if (!json_is_object(item))
        rm_fail(document->call,
                "it refers to %s[%g], out of range of the %zu that it has; "
                "export it again",
                list, number, json_array_size(items));
    return item;
}

size_t gltf_size(const struct gltf *document, const json_t *object, const char *member)
{
    const json_t *json = json_object_get(object, member);
    double number = json_number_value(json);
    if (json && (!json_is_number(json) || number < 0 || number > UINT32_MAX))
        rm_fail(document->call, "a \"%s\" is out of range; export it again", member);
    return (size_t)number;
}

rm_bytes gltf_buffer(struct gltf *document, size_t index)
{
    if (document->buffers[index].data)
        return document->buffers[index];
    const json_t *buffer = json_array_get(json_object_get(document->root, "buffers"), index);
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri && index > 0)
        rm_fail(document->call,
                "buffer %zu has no data, as when meshopt compression is on; "
                "export it without",
                index);
    rm_bytes bytes = uri ? gltf_load_uri(document, uri) : document->binary_chunk;
    size_t size = gltf_size(document, buffer, "byteLength");
    if (bytes.size < size)
        rm_fail(document->call,
                "buffer %zu is cut short: it has %zu of %zu bytes; "
                "copy or export it again",
                index, bytes.size, size);
    document->buffers[index] = (rm_bytes){bytes.data, size};
    return document->buffers[index];
}
