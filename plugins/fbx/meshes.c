/* Reads the meshes of an FBX file through Assimp, and ties them to the bones that read.c gives. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include "lib/base/signature.h"
#include "materials.h"
#include "nodes.h"
#include "primitive.h"
#include "steps.h"
#include "vetting.h"

struct reader {
    rm_call *call;
    const struct aiScene *scene;
    struct nodes nodes;
    const struct aiNode **twins; /* for each bone; NULL for a scaler */
};

/* The joints of one node's meshes. */
struct skin {
    rm_value joints;
    struct bytes *binds; /* a matrix for each */
    int *places;         /* for each bone, among the joints and from 1 */
};

static void release_scene(void *scene)
{
    aiReleaseImport(scene);
}

static const struct aiScene *import(rm_call *call, rm_bytes file)
{
    if (file.size > INT32_MAX)
        rm_fail(call, "it is past the limit of 2 GiB; export the character alone");
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    static const char *const unwanted[] = {
        AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS};
    for (size_t i = 0; i < sizeof unwanted / sizeof *unwanted; i++)
        aiSetImportPropertyInteger(settings, unwanted[i], 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)file.data, (unsigned)file.size, aiProcess_Triangulate, "fbx", settings);
    aiReleasePropertyStore(settings);
    if (!scene)
        rm_fail(call, "its meshes are damaged (%s); export it again", aiGetErrorString());
    rm_defer(call, release_scene, (void *)scene);
    return scene;
}

/* Assimp's children are in the order of the file's connections. */
static void find_twins(const struct reader *reader, const struct aiNode *node,
                       const struct object *object)
{
    unsigned child = 0;
    reader->twins[object->bone] = node;
    for (const struct link *link = object->links; link; link = link->next) {
        if (!link_is_child(reader->call, link))
            continue;
        if (child == node->mNumChildren)
            rm_fail(reader->call, DAMAGED("its meshes hang from other nodes than its bones"));
        find_twins(reader, node->mChildren[child++], link->source);
    }
}

/* The bone that moves what is bound to the node of that name. */
static int bone_named(const struct reader *reader, const struct aiString *name)
{
    for (int bone = 1; bone < reader->nodes.count; bone++) {
        if (reader->twins[bone] && strcmp(reader->twins[bone]->mName.data, name->data) == 0)
            return reader->nodes.all[bone].scaler;
    }
    rm_fail(reader->call,
            "a mesh is bound to \"%s\", which is not in the scene; export the "
            "skeleton too",
            name->data);
}

/* Gives the bone's place among the joints. */
static uint16_t add_joint(struct skin *skin, int bone, const struct frame *bind)
{
    rm_call *call = skin->binds->call;
    if (skin->places[bone] == 0) {
        const struct vector columns[] = {bind->x, bind->y, bind->z, bind->origin};
        for (int i = 0; i < 4; i++) {
            const float column[] = {(float)columns[i].x, (float)columns[i].y, (float)columns[i].z,
                                    (float)(i == 3)};
            if (!(vector_length(columns[i]) < MOTION_NUMBER_LIMIT))
                rm_fail(call, DAMAGED("a bind pose is out of range"));
            bytes_append(skin->binds, column, sizeof column);
        }
        rm_push(call, skin->joints, rm_number(bone + 1));
        skin->places[bone] = (int)rm_count(skin->joints);
    }
    return (uint16_t)(skin->places[bone] - 1);
}

/* Vertices with no weights follow the mesh's own node, so that is a joint too if there are any. */
static void bind(const struct reader *reader, const struct aiMesh *mesh, int owner,
                 struct skin *skin, struct placing *placing)
{
    uint16_t *joints = rm_alloc(reader->call, mesh->mNumBones + 1, sizeof *joints);
    bool *is_weighted = rm_alloc(reader->call, mesh->mNumVertices, sizeof *is_weighted);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiMatrix4x4 *m = &bone->mOffsetMatrix;
        struct frame into_bone = {{m->a1, m->b1, m->c1},
                                  {m->a2, m->b2, m->c2},
                                  {m->a3, m->b3, m->c3},
                                  {m->a4, m->b4, m->c4}};
        joints[i] = add_joint(skin, bone_named(reader, &bone->mName), &into_bone);
        for (const struct aiVertexWeight *weight = bone->mWeights;
             weight < bone->mWeights + bone->mNumWeights; weight++) {
            if (weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0)
                is_weighted[weight->mVertexId] = true;
        }
    }
    placing->joints = joints;
    if (memchr(is_weighted, false, mesh->mNumVertices))
        placing->still_joint = add_joint(skin, owner, &FRAME_IDENTITY);
}

static rm_value shape_names(rm_call *call, const struct aiMesh *mesh)
{
    rm_value names = rm_new_table(call);
    for (unsigned shape = 0; shape < mesh->mNumAnimMeshes; shape++)
        rm_push(call, names, label_to_value(call, &mesh->mAnimMeshes[shape]->mName));
    return names;
}

/* Assimp splits a node's mesh by material, and each piece is a primitive. */
static rm_value mesh_of(const struct reader *reader, int bone)
{
    rm_call *call = reader->call;
    const struct aiNode *node = reader->twins[bone];
    struct aiMesh *const *pieces = reader->scene->mMeshes;
    struct skin skin = {rm_new_table(call), bytes_new(call),
                        rm_alloc(call, (size_t)reader->nodes.count, sizeof *skin.places)};
    int owner = reader->nodes.all[bone].scaler;
    bool is_skinned = false;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        is_skinned |= pieces[node->mMeshes[i]]->mNumBones > 0;
    rm_value mesh = rm_new_table(call), primitives = rm_new_table(call);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *piece = pieces[node->mMeshes[i]];
        struct placing placing = {node_geometry(call, &reader->nodes.all[bone]),
                                  mesh_uv_set(reader->scene, piece)};
        if (is_skinned)
            bind(reader, piece, owner, &skin, &placing);
        rm_value primitive = primitive_to_value(call, piece, &placing);
        if (primitive.type == RM_NIL)
            continue;
        rm_set(call, primitive, "material", rm_number(piece->mMaterialIndex + 1));
        rm_set(call, mesh, "shapes", shape_names(call, piece));
        rm_push(call, primitives, primitive);
    }
    rm_set(call, mesh, "bone", rm_number(owner + 1));
    rm_set(call, mesh, "primitives", primitives);
    if (is_skinned) {
        rm_set(call, mesh, "joints", skin.joints);
        rm_set(call, mesh, "binds", bytes_to_blob(skin.binds));
    }
    return rm_count(primitives) > 0 ? mesh : rm_nil();
}

rm_value fbx_meshes(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = signature_skip_mark(rm_read(call, arguments[0]));
    struct objects *objects = objects_read(call, file);
    struct nodes nodes = nodes_read(objects);
    struct reader reader = {call, import(call, vetted_copy(objects, file)), nodes,
                            rm_alloc(call, (size_t)nodes.count, sizeof(const struct aiNode *))};
    find_twins(&reader, reader.scene->mRootNode, &objects->scene);
    rm_value result = rm_new_table(call), meshes = rm_new_table(call);
    for (int bone = 0; bone < nodes.count; bone++) {
        const struct aiNode *twin = reader.twins[bone];
        bool is_read = twin && twin->mNumMeshes > 0;
        if (!is_read && node_count_meshes(call, &nodes.all[bone]) > 0)
            rm_fail(call, DAMAGED("the mesh \"%s\" cannot be read"),
                    object_name(call, nodes.all[bone].object));
        rm_value mesh = is_read ? mesh_of(&reader, bone) : rm_nil();
        if (mesh.type != RM_NIL)
            rm_push(call, meshes, mesh);
    }
    rm_set(call, result, "meshes", meshes);
    rm_set(call, result, "materials", materials_to_value(call, reader.scene));
    rm_set(call, result, "images", images_to_value(call, reader.scene));
    return result;
}
