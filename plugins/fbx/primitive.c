#include "primitive.h"

#include <stddef.h>
#include <zlib.h>

#include "lib/base/cursor.h"
#include "lib/motion/keys.h"

enum {
    SET = 4, /* joints in one attribute */
    INFLUENCES = 2 * SET
};

/* It has no padding, so that two can be compared as bytes. The strongest weights come first. */
struct vertex {
    float position[3], normal[3], uv[2], colour[4], weights[INFLUENCES];
    uint16_t joints[INFLUENCES];
};

struct corners {
    const struct aiMesh *mesh;
    struct vertex *vertices; /* Assimp gives one for each corner of each face */
    uint32_t *kept, count;   /* the first of each that differs */
};

static struct vector vector_of(struct aiVector3D vector)
{
    return (struct vector){vector.x, vector.y, vector.z};
}

static void put_vector(rm_call *call, struct vector vector, float *value)
{
    if (!(vector_length(vector) < MOTION_NUMBER_LIMIT))
        rm_fail(call, DAMAGED("a vertex is out of range"));
    vector_to_floats(vector, value);
}

/* Normals go through the inverse, transposed. glTF allows none of no length. */
static struct vector normal_through(const struct frame *inverse, struct vector normal)
{
    struct vector turned = {vector_dot(inverse->x, normal), vector_dot(inverse->y, normal),
                            vector_dot(inverse->z, normal)};
    double length = vector_length(turned);
    return length > 0 && isfinite(length) ? vector_unit(turned) : (struct vector){0, 1, 0};
}

static float share_of(float number)
{
    return fminf(fmaxf(number, 0), 1);
}

static void read_vertices(rm_call *call, const struct corners *corners,
                          const struct placing *placing)
{
    const struct aiMesh *mesh = corners->mesh;
    const struct aiVector3D *uvs = mesh->mTextureCoords[placing->uv_set];
    struct frame inverse = frame_inverse(&placing->geometry);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct vertex *vertex = &corners->vertices[i];
        put_vector(call, frame_point(&placing->geometry, vector_of(mesh->mVertices[i])),
                   vertex->position);
        if (mesh->mNormals)
            vector_to_floats(normal_through(&inverse, vector_of(mesh->mNormals[i])),
                             vertex->normal);
        if (uvs && isfinite(uvs[i].x + uvs[i].y))
            memcpy(vertex->uv, (float[]){uvs[i].x, 1 - uvs[i].y}, sizeof vertex->uv);
        if (mesh->mColors[0]) {
            struct aiColor4D colour = mesh->mColors[0][i];
            memcpy(vertex->colour,
                   (float[]){share_of(colour.r), share_of(colour.g), share_of(colour.b), 1},
                   sizeof vertex->colour);
        }
    }
}

static void add_influence(struct vertex *vertex, uint16_t joint, float weight)
{
    int place = 0;
    while (place < INFLUENCES - 1 && vertex->weights[place] > 0 && vertex->joints[place] != joint)
        place++;
    if (vertex->joints[place] == joint)
        weight += vertex->weights[place];
    if (!(weight > vertex->weights[place]))
        return;
    for (; place > 0 && vertex->weights[place - 1] < weight; place--) {
        vertex->weights[place] = vertex->weights[place - 1];
        vertex->joints[place] = vertex->joints[place - 1];
    }
    vertex->weights[place] = weight;
    vertex->joints[place] = joint;
}

/* Gives whether any vertex needs the second set. */
static bool read_weights(const struct corners *corners, const struct placing *placing)
{
    const struct aiMesh *mesh = corners->mesh;
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
        const struct aiVertexWeight *weight = mesh->mBones[bone]->mWeights;
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++, weight++) {
            if (weight->mVertexId < mesh->mNumVertices && isfinite(weight->mWeight))
                add_influence(&corners->vertices[weight->mVertexId], placing->joints[bone],
                              weight->mWeight);
        }
    }
    bool needs_more = false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct vertex *vertex = &corners->vertices[i];
        if (vertex->weights[0] == 0)
            add_influence(vertex, placing->still_joint, 1);
        double sum = 0;
        for (int place = 0; place < INFLUENCES; place++)
            sum += vertex->weights[place];
        for (int place = 0; place < INFLUENCES; place++)
            vertex->weights[place] = (float)(vertex->weights[place] / sum);
        needs_more |= vertex->weights[SET] > 0;
    }
    return needs_more;
}

static bool are_alike(const struct corners *corners, uint32_t one, uint32_t other)
{
    const struct aiMesh *mesh = corners->mesh;
    const uint8_t *bytes = (const uint8_t *)corners->vertices;
    size_t size = sizeof(struct vertex);
    bool alike = memcmp(bytes + one * size, bytes + other * size, size) == 0;
    for (unsigned shape = 0; alike && shape < mesh->mNumAnimMeshes; shape++) {
        const struct aiVector3D *shaped = mesh->mAnimMeshes[shape]->mVertices;
        alike = vector_distance(vector_of(shaped[one]), vector_of(shaped[other])) == 0;
    }
    return alike;
}

/* Gives the indices of the triangles. Assimp's own joining would pass over weights and shapes. */
static rm_value weld(rm_call *call, struct corners *corners, bool is_mirrored)
{
    const struct aiMesh *mesh = corners->mesh;
    size_t room = 2 * (size_t)mesh->mNumVertices + 1;
    uint32_t *table = rm_alloc(call, room, sizeof *table); /* places in `kept`, from 1 */
    struct bytes *indices = bytes_new(call);
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++) {
            uint32_t corner = face->mIndices[is_mirrored ? 2 - i : i];
            size_t slot =
                crc32(0, (const Bytef *)&corners->vertices[corner], sizeof(struct vertex)) % room;
            while (table[slot] && !are_alike(corners, corners->kept[table[slot] - 1], corner))
                slot = (slot + 1) % room;
            if (!table[slot]) {
                corners->kept[corners->count++] = corner;
                table[slot] = corners->count;
            }
            bytes_append(indices, &(uint32_t){table[slot] - 1}, sizeof(uint32_t));
        }
    }
    return bytes_to_blob(indices);
}

static rm_value column(rm_call *call, const struct corners *corners, size_t offset, size_t size)
{
    struct bytes *bytes = bytes_new(call);
    for (uint32_t i = 0; i < corners->count; i++)
        bytes_append(bytes, (const uint8_t *)&corners->vertices[corners->kept[i]] + offset, size);
    return bytes_to_blob(bytes);
}

static rm_value attributes_of(rm_call *call, const struct corners *corners, size_t sets)
{
    rm_value attributes = rm_new_table(call);
    rm_set(call, attributes, "POSITION",
           column(call, corners, offsetof(struct vertex, position), sizeof(float[3])));
    rm_set(call, attributes, "TEXCOORD_0",
           column(call, corners, offsetof(struct vertex, uv), sizeof(float[2])));
    if (corners->mesh->mNormals)
        rm_set(call, attributes, "NORMAL",
               column(call, corners, offsetof(struct vertex, normal), sizeof(float[3])));
    if (corners->mesh->mColors[0])
        rm_set(call, attributes, "COLOR_0",
               column(call, corners, offsetof(struct vertex, colour), sizeof(float[4])));
    for (size_t set = 0; set < sets; set++) {
        size_t joints = sizeof(uint16_t[SET]), weights = sizeof(float[SET]);
        rm_set(call, attributes, rm_format(call, "JOINTS_%zu", set),
               column(call, corners, offsetof(struct vertex, joints) + set * joints, joints));
        rm_set(call, attributes, rm_format(call, "WEIGHTS_%zu", set),
               column(call, corners, offsetof(struct vertex, weights) + set * weights, weights));
    }
    return attributes;
}

/* For each blend shape, how far it moves each vertex. */
static rm_value targets_of(rm_call *call, const struct corners *corners,
                           const struct frame *geometry)
{
    const struct aiMesh *mesh = corners->mesh;
    rm_value targets = rm_new_table(call);
    for (unsigned shape = 0; shape < mesh->mNumAnimMeshes; shape++) {
        struct bytes *moves = bytes_new(call);
        for (const uint32_t *i = corners->kept; i < corners->kept + corners->count; i++) {
            struct vector move = vector_subtract(vector_of(mesh->mAnimMeshes[shape]->mVertices[*i]),
                                                 vector_of(mesh->mVertices[*i]));
            put_vector(call, frame_direction(geometry, move),
                       (float *)bytes_extend(moves, sizeof(float[3])));
        }
        rm_push(call, targets, bytes_to_blob(moves));
    }
    return targets;
}

rm_value primitive_to_value(rm_call *call, const struct aiMesh *mesh, const struct placing *placing)
{
    struct corners corners = {mesh, rm_alloc(call, mesh->mNumVertices, sizeof *corners.vertices),
                              rm_alloc(call, mesh->mNumVertices, sizeof *corners.kept)};
    const struct frame *geometry = &placing->geometry;
    read_vertices(call, &corners, placing);
    size_t sets = placing->joints ? 1 + read_weights(&corners, placing) : 0;
    bool is_mirrored = vector_dot(vector_cross(geometry->x, geometry->y), geometry->z) < 0;
    rm_value indices = weld(call, &corners, is_mirrored), primitive = rm_new_table(call);
    if (corners.count == 0)
        return rm_nil();
    rm_set(call, primitive, "indices", indices);
    rm_set(call, primitive, "attributes", attributes_of(call, &corners, sets));
    rm_set(call, primitive, "targets", targets_of(call, &corners, geometry));
    return primitive;
}
