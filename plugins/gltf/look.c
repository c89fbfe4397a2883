/* Writes meshes, skins and materials that came from another format. */
#include "lib/base/names.h"
#include "writer.h"

enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    VERTEX_DATA = 34962,
    INDEX_DATA = 34963
};

struct column {
    const char *name, *type;
    int component, size; /* of one item, in bytes */
    int target;
};

static const struct column attributes[] = {{"POSITION", "VEC3", GLTF_FLOAT, 12, VERTEX_DATA},
                                           {"NORMAL", "VEC3", GLTF_FLOAT, 12, VERTEX_DATA},
                                           {"TEXCOORD_0", "VEC2", GLTF_FLOAT, 8, VERTEX_DATA},
                                           {"COLOR_0", "VEC4", GLTF_FLOAT, 16, VERTEX_DATA},
                                           {"JOINTS_0", "VEC4", UNSIGNED_SHORT, 8, VERTEX_DATA},
                                           {"WEIGHTS_0", "VEC4", GLTF_FLOAT, 16, VERTEX_DATA},
                                           {"JOINTS_1", "VEC4", UNSIGNED_SHORT, 8, VERTEX_DATA},
                                           {"WEIGHTS_1", "VEC4", GLTF_FLOAT, 16, VERTEX_DATA}};
static const struct column *const positions = &attributes[0];
static const struct column indices = {"indices", "SCALAR", UNSIGNED_INT, 4, INDEX_DATA};
static const struct column binds = {"binds", "MAT4", GLTF_FLOAT, 64};

static void set_bounds(json_t *accessor, rm_bytes bytes)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < bytes.size / sizeof(float); i++) {
        float number;
        memcpy(&number, bytes.data + i * sizeof number, sizeof number);
        low[i % 3] = fminf(low[i % 3], number);
        high[i % 3] = fmaxf(high[i % 3], number);
    }
    json_object_set_new(accessor, "min", json_pack("[f,f,f]", low[0], low[1], low[2]));
    json_object_set_new(accessor, "max", json_pack("[f,f,f]", high[0], high[1], high[2]));
}

/* Gives the index of its accessor. */
static json_t *add_column(const struct writer *writer, const struct column *column, rm_value blob)
{
    json_t *root = writer->document->root;
    rm_bytes bytes = rm_read(writer->call, rm_expect(writer->call, blob, RM_BLOB, column->name));
    int view = writer_add_view(writer, bytes);
    if (column->target)
        json_object_set_new(json_array_get(json_object_get(root, "bufferViews"), (size_t)view),
                            "target", json_integer(column->target));
    json_t *accessor =
        json_pack("{s:i,s:i,s:I,s:s}", "bufferView", view, "componentType", column->component,
                  "count", (json_int_t)bytes.size / column->size, "type", column->type);
    if (column == positions)
        set_bounds(accessor, bytes);
    return json_integer(writer_add(writer, root, "accessors", accessor));
}

static void add_primitive(const struct writer *writer, json_t *mesh, rm_value value)
{
    json_t *root = writer->document->root, *primitive = json_object(), *columns = json_object();
    int materials = (int)json_array_size(json_object_get(root, "materials"));
    writer_add(writer, mesh, "primitives", primitive);
    json_object_set_new(primitive, "attributes", columns);
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        rm_value blob = rm_get(rm_get(value, "attributes"), attributes[i].name);
        if (blob.type != RM_NIL)
            json_object_set_new(columns, attributes[i].name,
                                add_column(writer, &attributes[i], blob));
    }
    json_object_set_new(primitive, "indices",
                        add_column(writer, &indices, rm_get(value, "indices")));
    int material = rm_integer_in(writer->call, rm_get(value, "material"), 1, materials, "material");
    json_object_set_new(primitive, "material", json_integer(material - 1));
    rm_value targets = rm_get(value, "targets");
    for (size_t i = 0; i < rm_count(targets); i++)
        writer_add(
            writer, primitive, "targets",
            json_pack("{s:o}", "POSITION", add_column(writer, positions, rm_item(targets, i))));
}

static int add_skin(const struct writer *writer, rm_value mesh)
{
    json_t *skin = json_object();
    int index = writer_add(writer, writer->document->root, "skins", skin);
    rm_value joints = rm_get(mesh, "joints");
    for (size_t i = 0; i < rm_count(joints); i++) {
        int bone = skeleton_index(writer->call, &writer->skeleton, rm_item(joints, i), "a joint");
        writer_add(writer, skin, "joints", json_integer(bone));
    }
    json_object_set_new(skin, "inverseBindMatrices",
                        add_column(writer, &binds, rm_get(mesh, "binds")));
    return index;
}

/* Engines read the names of morph targets from there. */
static void name_shapes(const struct writer *writer, json_t *mesh, rm_value shapes)
{
    if (rm_count(shapes) == 0)
        return;
    json_t *extras = json_object();
    json_object_set_new(mesh, "extras", extras);
    for (size_t i = 0; i < rm_count(shapes); i++) {
        const char *name = rm_expect(writer->call, rm_item(shapes, i), RM_STRING, "a shape").string;
        writer_add(writer, extras, "targetNames", json_string(name_checked(writer->call, name)));
    }
}

static void add_mesh(const struct writer *writer, rm_value value)
{
    json_t *root = writer->document->root, *mesh = json_object();
    int index = writer_add(writer, root, "meshes", mesh);
    int bone =
        skeleton_index(writer->call, &writer->skeleton, rm_get(value, "bone"), "a mesh's bone");
    json_t *node = json_array_get(json_object_get(root, "nodes"), (size_t)bone);
    json_object_set(mesh, "name", json_object_get(node, "name"));
    json_object_set_new(node, "mesh", json_integer(index));
    rm_value primitives = rm_get(value, "primitives");
    for (size_t i = 0; i < rm_count(primitives); i++)
        add_primitive(writer, mesh, rm_item(primitives, i));
    name_shapes(writer, mesh, rm_get(value, "shapes"));
    if (rm_count(rm_get(value, "joints")) > 0)
        json_object_set_new(node, "skin", json_integer(add_skin(writer, value)));
}

void writer_add_look(const struct writer *writer, rm_value look)
{
    rm_call *call = writer->call;
    json_t *root = writer->document->root;
    const char *text = rm_expect(call, rm_get(look, "materials"), RM_STRING, "materials").string;
    if (json_object_update_new(root, json_loads(text, 0, NULL)) != 0)
        rm_fail(call, "`materials` is no JSON object; pass what rm.json.encode gives");
    rm_value images = rm_get(look, "images"), meshes = rm_get(look, "meshes");
    for (size_t i = 0; i < rm_count(images); i++) {
        json_t *image = json_object();
        writer_add(writer, root, "images", image);
        writer_embed(writer, image,
                     rm_read(call, rm_expect(call, rm_item(images, i), RM_BLOB, "an image")));
    }
    for (size_t i = 0; i < rm_count(meshes); i++)
        add_mesh(writer, rm_item(meshes, i));
}
