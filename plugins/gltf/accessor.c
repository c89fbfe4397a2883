/* Reads accessors: strided, normalised or sparse, and always within their buffers. */
#include "document.h"

enum {
    UNSTORED_LIMIT = 1 << 22 /* numbers, in all accessors that have no buffer and stand for zeros */
};

struct component {
    size_t code, size;
    double largest; /* what stands for 1 when normalised */
    bool is_signed;
};

/* Where `count` elements of `width` components lie. */
struct elements {
    const struct component *component;
    size_t count, width, stride;
    const uint8_t *data;
};

static const struct component *component_of(const struct gltf *document, const json_t *owner)
{
    static const struct component components[] = {
        {5120, 1, INT8_MAX, true},    {5121, 1, UINT8_MAX, false},  {5122, 2, INT16_MAX, true},
        {5123, 2, UINT16_MAX, false}, {5125, 4, UINT32_MAX, false}, {GLTF_FLOAT, 4, 1, true}};
    size_t code = gltf_size(document, owner, "componentType");
    for (size_t i = 0; i < sizeof components / sizeof *components; i++) {
        if (components[i].code == code)
            return &components[i];
    }
    rm_fail(document->call, "an accessor has the unknown component type %zu; export it again",
            code);
}

static size_t width_of(const struct gltf *document, const json_t *accessor)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const char *type = json_string_value(json_object_get(accessor, "type"));
    for (size_t i = 0; type && i < sizeof types / sizeof *types; i++) {
        if (strcmp(type, types[i]) == 0)
            return i + 1;
    }
    rm_fail(document->call, "an animation's accessor holds no numbers or vectors; export it again");
}

/* `owner` has the bufferView and the byteOffset. */
static struct elements locate(struct gltf *document, const json_t *owner, struct elements elements)
{
    const json_t *view = gltf_item(document, "bufferViews", json_object_get(owner, "bufferView"));
    gltf_item(document, "buffers", json_object_get(view, "buffer"));
    rm_bytes buffer = gltf_buffer(document, gltf_size(document, view, "buffer"));
    size_t start = gltf_size(document, view, "byteOffset");
    size_t length = gltf_size(document, view, "byteLength");
    size_t offset = gltf_size(document, owner, "byteOffset");
    size_t size = elements.width * elements.component->size;
    size_t stride = gltf_size(document, view, "byteStride");
    elements.stride = stride ? stride : size;
    if (start + length > buffer.size || elements.count == 0 ||
        offset + (elements.count - 1) * elements.stride + size > length)
        rm_fail(document->call,
                "an accessor of %zu elements is out of range of its buffer; "
                "export it again",
                elements.count);
    elements.data = buffer.data + start + offset;
    return elements;
}

static double number_at(const struct elements *elements, size_t index, size_t part)
{
    const struct component *component = elements->component;
    union {
        uint32_t whole;
        float real;
    } cell = {0};
    memcpy(&cell, elements->data + index * elements->stride + part * component->size,
           component->size);
    if (component->code == GLTF_FLOAT)
        return cell.real;
    bool negative = component->is_signed && cell.whole > component->largest;
    return negative ? cell.whole - 2 * (component->largest + 1) : cell.whole;
}

static void copy_element(float *to, const struct elements *from, size_t index, bool normalised)
{
    for (size_t part = 0; part < from->width; part++) {
        double number = number_at(from, index, part);
        to[part] = (float)(normalised ? fmax(number / from->component->largest, -1) : number);
    }
}

static void apply_sparse(struct gltf *document, const json_t *sparse, struct elements whole,
                         bool normalised, float *numbers)
{
    const json_t *where = json_object_get(sparse, "indices");
    size_t count = gltf_size(document, sparse, "count");
    struct elements indices = {component_of(document, where), count, 1};
    struct elements values = {whole.component, count, whole.width};
    indices = locate(document, where, indices);
    values = locate(document, json_object_get(sparse, "values"), values);
    for (size_t i = 0; i < count; i++) {
        double index = number_at(&indices, i, 0);
        if (!(index >= 0 && index < (double)whole.count))
            rm_fail(document->call, "a sparse accessor's index is out of range; export it again");
        copy_element(numbers + (size_t)index * whole.width, &values, i, normalised);
    }
}

struct numbers gltf_read_accessor(struct gltf *document, const json_t *index)
{
    const json_t *accessor = gltf_item(document, "accessors", index);
    struct elements elements = {component_of(document, accessor),
                                gltf_size(document, accessor, "count"),
                                width_of(document, accessor)};
    if (json_object_get(accessor, "bufferView"))
        elements = locate(document, accessor, elements);
    size_t count = elements.count * elements.width;
    if (count > document->numbers_left)
        rm_fail(document->call,
                "its keys are past the limit of 1 GiB; split it into several files");
    document->numbers_left -= count;
    document->numbers_unstored += elements.data ? 0 : count;
    if (document->numbers_unstored > UNSTORED_LIMIT)
        rm_fail(document->call,
                "it is past the limit of %d numbers that no buffer holds; export it without sparse "
                "accessors",
                UNSTORED_LIMIT);

    bool normalised = json_is_true(json_object_get(accessor, "normalized")) &&
                      elements.component->code != GLTF_FLOAT;
    float *values = rm_alloc(document->call, count, sizeof *values);
    for (size_t i = 0; elements.data && i < elements.count; i++)
        copy_element(values + i * elements.width, &elements, i, normalised);
    if (json_object_get(accessor, "sparse"))
        apply_sparse(document, json_object_get(accessor, "sparse"), elements, normalised, values);
    return (struct numbers){count, values};
}
