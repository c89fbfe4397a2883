/* Writes one GLB that stands alone: a source's document, or a bare skeleton, with clips added. */
#include <chunks.h>
#include <stdlib.h>

#include "lib/base/names.h"
#include "lib/base/signature.h"
#include "writer.h"

enum {
    ALIGNMENT = 4
};

static json_t *list_in(const struct writer *writer, json_t *object, const char *name)
{
    if (!json_object_get(object, name))
        json_object_set_new(object, name, json_array());
    if (!json_is_array(json_object_get(object, name)))
        rm_fail(writer->call, "its \"%s\" is not a list; export it again", name);
    return json_object_get(object, name);
}

int writer_add(const struct writer *writer, json_t *object, const char *name, json_t *item)
{
    json_t *list = list_in(writer, object, name);
    json_array_append_new(list, item);
    return (int)json_array_size(list) - 1;
}

static json_t *text_of(rm_call *call, const char *name)
{
    return json_string(name_checked(call, name));
}

static void pad(struct bytes *bytes, uint8_t filler)
{
    while (bytes->size % ALIGNMENT)
        *bytes_extend(bytes, 1) = filler;
}

static json_int_t add_bytes(const struct writer *writer, rm_bytes bytes)
{
    size_t offset = writer->binary->size;
    bytes_append(writer->binary, bytes.data, bytes.size);
    pad(writer->binary, 0);
    return (json_int_t)offset;
}

int writer_add_view(const struct writer *writer, rm_bytes bytes)
{
    json_t *view = json_pack("{s:i,s:I,s:I}", "buffer", 0, "byteOffset", add_bytes(writer, bytes),
                             "byteLength", (json_int_t)bytes.size);
    return writer_add(writer, writer->document->root, "bufferViews", view);
}

static void gather_buffers(const struct writer *writer)
{
    struct gltf *document = writer->document;
    size_t count = json_array_size(json_object_get(document->root, "buffers"));
    json_int_t *starts = rm_alloc(writer->call, count, sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[i] = add_bytes(writer, gltf_buffer(document, i));
    const json_t *views = json_object_get(document->root, "bufferViews");
    for (size_t i = 0; i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        gltf_item(document, "buffers", json_object_get(view, "buffer"));
        json_int_t offset = starts[gltf_size(document, view, "buffer")] +
                            (json_int_t)gltf_size(document, view, "byteOffset");
        json_object_set_new(view, "buffer", json_integer(0));
        json_object_set_new(view, "byteOffset", json_integer(offset));
    }
}

static const char *media_type(rm_bytes image)
{
    static const char *const signatures[][2] = {
        {"\xff\xd8", "image/jpeg"}, {"RIFF", "image/webp"}, {"\xabKTX", "image/ktx2"}};
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++) {
        if (signature_is(image, 0, signatures[i][0]))
            return signatures[i][1];
    }
    return "image/png";
}

void writer_embed(const struct writer *writer, json_t *image, rm_bytes bytes)
{
    json_object_set_new(image, "bufferView", json_integer(writer_add_view(writer, bytes)));
    json_object_set_new(image, "mimeType", json_string(media_type(bytes)));
}

static void gather_images(const struct writer *writer)
{
    const json_t *images = json_object_get(writer->document->root, "images");
    for (size_t i = 0; i < json_array_size(images); i++) {
        json_t *image = json_array_get(images, i);
        const char *uri = json_string_value(json_object_get(image, "uri"));
        if (!uri)
            continue;
        writer_embed(writer, image, gltf_load_uri(writer->document, uri));
        json_object_del(image, "uri");
    }
}

static json_t *list_of_vector(struct vector vector)
{
    return json_pack("[f,f,f]", vector.x, vector.y, vector.z);
}

static void set_rest(json_t *node, const struct transform *rest)
{
    struct quaternion turn = rest->rotation;
    json_object_del(node, "matrix");
    json_object_set_new(node, "translation", list_of_vector(rest->translation));
    json_object_set_new(node, "rotation", json_pack("[f,f,f,f]", turn.x, turn.y, turn.z, turn.w));
    json_object_set_new(node, "scale", list_of_vector(rest->scale));
}

/* The bones hang from one more node. */
static void add_skeleton(const struct writer *writer)
{
    json_t *root = writer->document->root, *nodes = list_in(writer, root, "nodes");
    int top = writer->skeleton.count;
    for (int i = 0; i <= top; i++)
        json_array_append_new(nodes, json_object());
    for (int i = 0; i < top; i++) {
        const struct bone *bone = &writer->skeleton.bones[i];
        json_t *node = json_array_get(nodes, (size_t)i);
        json_t *parent = json_array_get(nodes, (size_t)(bone->parent < 0 ? top : bone->parent));
        json_object_set_new(node, "name", text_of(writer->call, bone->name));
        set_rest(node, &bone->rest);
        writer_add(writer, parent, "children", json_integer(i));
    }
    writer_add(writer, root, "scenes", json_pack("{s:[i]}", "nodes", top));
    json_object_set_new(root, "scene", json_integer(0));
}

/* A skin is what engines take for a skeleton, so bones with no mesh get one too. */
static void add_bare_skin(const struct writer *writer)
{
    json_t *skin = json_object();
    writer_add(writer, writer->document->root, "skins", skin);
    for (int i = 0; i < writer->skeleton.count; i++)
        writer_add(writer, skin, "joints", json_integer(i));
}

static int add_accessor(const struct writer *writer, const float *numbers, size_t count,
                        uint32_t width)
{
    const char *type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
    int view =
        writer_add_view(writer, (rm_bytes){(const uint8_t *)numbers, count * sizeof *numbers});
    return writer_add(writer, writer->document->root, "accessors",
                      json_pack("{s:i,s:i,s:I,s:s}", "bufferView", view, "componentType",
                                GLTF_FLOAT, "count", (json_int_t)(count / width), "type", type));
}

static int add_times(const struct writer *writer, const struct track *track)
{
    int index = add_accessor(writer, track->times, track->count, 1);
    json_t *accessor =
        json_array_get(json_object_get(writer->document->root, "accessors"), (size_t)index);
    json_object_set_new(accessor, "min", json_pack("[f]", track->times[0]));
    json_object_set_new(accessor, "max", json_pack("[f]", track->times[track->count - 1]));
    return index;
}

/* The node of a track, made ready to move: glTF forbids a matrix on one that does. */
static int animated_node(const struct writer *writer, const struct track *track)
{
    const json_t *nodes = json_object_get(writer->document->root, "nodes");
    rm_value given = rm_get(rm_item(writer->bones, track->bone), "node");
    int index = rm_integer_in(writer->call, given.type == RM_NIL ? rm_number(track->bone) : given,
                              0, (int)json_array_size(nodes) - 1, "a bone's node");
    json_t *node = json_array_get(nodes, (size_t)index);
    if (json_object_get(node, "matrix"))
        set_rest(node, &writer->skeleton.bones[track->bone].rest);
    return index;
}

/* An animation that is replaced keeps its place in the list, and its extras. */
static json_t *animation_for(const struct writer *writer, rm_value clip)
{
    json_t *animations = list_in(writer, writer->document->root, "animations");
    int last = (int)json_array_size(animations) - 1, index = last + 1;
    if (rm_get(clip, "replaces").type == RM_NIL)
        json_array_append_new(animations, json_object());
    else
        index = rm_integer_in(writer->call, rm_get(clip, "replaces"), 0, last, "replaces");
    json_t *animation = json_array_get(animations, (size_t)index);
    json_object_del(animation, "samplers");
    json_object_del(animation, "channels");
    return animation;
}

static void add_clip(const struct writer *writer, rm_value value)
{
    rm_call *call = writer->call;
    struct clip clip = clip_from_blob(call, rm_get(value, "tracks"), writer->skeleton.count);
    const char *name = rm_expect(call, rm_get(value, "name"), RM_STRING, "a clip's name").string;
    if (clip.count == 0)
        return;
    json_t *animation = animation_for(writer, value);
    json_object_set_new(animation, "name", text_of(call, name));
    int input = 0;
    for (const struct track *track = clip.tracks; track < clip.tracks + clip.count; track++) {
        if (track == clip.tracks || !tracks_share_times(track, track - 1))
            input = add_times(writer, track);
        int output = add_accessor(writer, track->values, track_size(track),
                                  track->channel == CHANNEL_WEIGHTS ? 1 : track->width);
        int sampler = writer_add(writer, animation, "samplers",
                                 json_pack("{s:i,s:i,s:s}", "input", input, "output", output,
                                           "interpolation", gltf_curves[track->curve]));
        writer_add(writer, animation, "channels",
                   json_pack("{s:i,s:{s:i,s:s}}", "sampler", sampler, "target", "node",
                             animated_node(writer, track), "path", gltf_channels[track->channel]));
    }
}

static void put_u32(struct bytes *out, size_t number)
{
    rig_put_u32(bytes_extend(out, sizeof(uint32_t)), (uint32_t)number);
}

static void put_chunk(struct bytes *out, uint32_t type, rm_bytes content, uint8_t filler)
{
    put_u32(out, (content.size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    put_u32(out, type);
    bytes_append(out, content.data, content.size);
    pad(out, filler);
}

static rm_value encode(const struct writer *writer)
{
    json_t *root = writer->document->root;
    rm_bytes binary = {writer->binary->data, writer->binary->size};
    json_object_del(root, "buffers");
    if (binary.size > 0)
        writer_add(writer, root, "buffers",
                   json_pack("{s:I}", "byteLength", (json_int_t)binary.size));
    char *text = json_dumps(root, JSON_COMPACT);
    rm_defer(writer->call, free, text);
    if (!text || strlen(text) + binary.size > INT32_MAX)
        rm_fail(writer->call, "the .glb would be past the limit of 2 GiB; split the character");

    struct bytes *out = bytes_new(writer->call);
    put_u32(out, GLB_MAGIC);
    put_u32(out, GLB_VERSION);
    put_u32(out, 0);
    put_chunk(out, GLB_JSON_CHUNK, (rm_bytes){(const uint8_t *)text, strlen(text)}, ' ');
    if (binary.size > 0)
        put_chunk(out, GLB_BINARY_CHUNK, binary, 0);
    rig_put_u32(out->data + GLB_LENGTH_OFFSET, (uint32_t)out->size);
    return bytes_to_blob(out);
}

rm_value gltf_write(rm_call *call, const rm_value *arguments)
{
    rm_value bones = arguments[0], clips = arguments[1], source = arguments[2];
    bool bare = source.type == RM_NIL || source.type == RM_TABLE;
    struct writer writer = {call, bare ? gltf_new(call) : gltf_open(call, source), bytes_new(call),
                            bones, skeleton_from_value(call, bones)};
    if (bare)
        add_skeleton(&writer);
    gather_buffers(&writer);
    gather_images(&writer);
    if (source.type == RM_TABLE)
        writer_add_look(&writer, source);
    if (bare && !json_object_get(writer.document->root, "meshes"))
        add_bare_skin(&writer);
    for (size_t i = 0; i < rm_count(clips); i++)
        add_clip(&writer, rm_item(clips, i));
    return encode(&writer);
}
