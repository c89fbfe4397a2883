/* Reads the motion in FBX files, through Assimp. Lengths come out in metres. */
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include "lib/base/names.h"
#include "lib/base/signature.h"
#include "lib/motion/motion.h"

#define CENTIMETRES_PER_METRE 100

static void release_scene(void *scene)
{
    aiReleaseImport(scene);
}

/* Assimp calls a scene without a mesh incomplete; that is what a clip's file usually is. */
static const struct aiScene *import(rm_call *call, rm_bytes file)
{
    signature_check_present(call, file, "FBX");
    if (file.size > INT32_MAX)
        rm_fail(call, "it is past the limit of 2 GiB; export the character alone");
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    /* With pivots kept as nodes of their own, Assimp applies them twice. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        (const char *)file.data, (unsigned)file.size, 0, "fbx", settings);
    aiReleasePropertyStore(settings);
    if (!scene)
        rm_fail(call, "it is cut short, damaged or older than FBX 2011 (%s); export it again",
                aiGetErrorString());
    rm_defer(call, release_scene, (void *)scene);
    return scene;
}

static double metres_per_unit(const struct aiMetadata *about)
{
    double centimetres = 1;
    for (unsigned i = 0; about && i < about->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &about->mValues[i];
        if (strcmp(about->mKeys[i].data, "UnitScaleFactor") != 0)
            continue;
        if (entry->mType == AI_FLOAT)
            centimetres = *(const float *)entry->mData;
        else if (entry->mType == AI_DOUBLE)
            centimetres = *(const double *)entry->mData;
    }
    return (centimetres > 0 ? centimetres : 1) / CENTIMETRES_PER_METRE;
}

static void read_bones(rm_call *call, const struct aiNode *node, int parent, double scale,
                       rm_value bones)
{
    const struct aiMatrix4x4 *m = &node->mTransformation;
    struct frame frame = {
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
    struct bone bone = {name_checked(call, node->mName.data), parent, frame_to_transform(&frame)};
    bone.rest.scale = vector_scale(bone.rest.scale, scale);
    int index = (int)rm_count(bones);
    if (index >= MOTION_BONE_LIMIT)
        rm_fail(call, "it has over %d nodes; export the character alone", MOTION_BONE_LIMIT);
    rm_push(call, bones, bone_to_value(call, &bone));
    for (unsigned i = 0; i < node->mNumChildren; i++)
        read_bones(call, node->mChildren[i], index, 1, bones);
}

/* Gives the key's time, in ticks. */
static double read_key(const struct aiNodeAnim *node, enum channel channel, uint32_t index,
                       float *value)
{
    if (channel == CHANNEL_ROTATION) {
        const struct aiQuatKey *key = &node->mRotationKeys[index];
        const float parts[] = {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w};
        memcpy(value, parts, sizeof parts);
        return key->mTime;
    }
    const struct aiVectorKey *key =
        channel == CHANNEL_SCALE ? &node->mScalingKeys[index] : &node->mPositionKeys[index];
    memcpy(value, &key->mValue, sizeof key->mValue);
    return key->mTime;
}

static void read_tracks(struct bytes *tracks, const struct aiNodeAnim *node, uint32_t bone,
                        double ticks_per_second)
{
    const unsigned counts[] = {node->mNumPositionKeys, node->mNumRotationKeys,
                               node->mNumScalingKeys};
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++) {
        uint32_t count = counts[channel], width = channel_width(channel);
        float *times = rm_alloc(tracks->call, count, sizeof *times);
        float *values = rm_alloc(tracks->call, count, width * sizeof *values);
        for (uint32_t key = 0; key < count; key++) {
            double ticks = read_key(node, channel, key, values + (size_t)key * width);
            times[key] = (float)(ticks / ticks_per_second);
        }
        if (count > 0)
            track_append(tracks,
                         &(struct track){bone, channel, CURVE_LINEAR, width, count, times, values});
    }
}

static void read_clip(rm_call *call, const struct aiAnimation *take, rm_value motion)
{
    rm_value bones = rm_get(motion, "bones");
    struct bytes *tracks = bytes_new(call);
    int unresolved = 0;
    for (unsigned i = 0; i < take->mNumChannels; i++) {
        const char *name = take->mChannels[i]->mNodeName.data;
        uint32_t bone = 0;
        while (bone < rm_count(bones) &&
               strcmp(rm_get(rm_item(bones, bone), "name").string, name) != 0)
            bone++;
        if (bone < rm_count(bones))
            read_tracks(tracks, take->mChannels[i], bone, take->mTicksPerSecond);
        else
            unresolved++;
    }
    rm_set(call, motion_add_clip(motion, name_checked(call, take->mName.data), tracks),
           "unresolved", rm_number(unresolved));
}

static rm_value read_fbx(rm_call *call, const rm_value *arguments)
{
    const struct aiScene *scene = import(call, signature_skip_mark(rm_read(call, arguments[0])));
    rm_value bones = rm_new_table(call);
    if (scene->mRootNode)
        read_bones(call, scene->mRootNode, -1, metres_per_unit(scene->mMetaData), bones);
    rm_value motion = motion_new(call, bones);
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        read_clip(call, scene->mAnimations[i], motion);
    return motion;
}

RM_PLUGIN("Reads the motion in FBX files.",
          {"read", "Reads the bones and the takes of an .fbx, in metres.", "a motion", read_fbx,
           RM_PARAMETERS({"source", RM_FILE | RM_BLOB, "The file."})});
