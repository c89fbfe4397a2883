#include "materials.h"

#include <utf8.h>

#include "lib/motion/motion.h"

/* Where Assimp puts a map of a classic material, and of a physical one. */
static const struct {
    const char *name;
    enum aiTextureType types[2];
} maps[] = {{"colour", {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}},
            {"normal", {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}},
            {"glow", {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}},
            {"opacity", {aiTextureType_OPACITY, aiTextureType_OPACITY}}};

rm_value label_to_value(rm_call *call, const struct aiString *label)
{
    const char *text = rm_copy_string(call, label->data, label->length).string;
    return rm_string(utf8_is_valid(text) ? text : "");
}

/* A path is often in the code page of the artist's machine, and need not be UTF-8. */
static rm_value path_to_value(rm_call *call, const struct aiString *path)
{
    return rm_copy_string(call, path->data, path->length);
}

static rm_value map_of(rm_call *call, const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString path;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &path) != aiReturn_SUCCESS)
        return rm_nil();
    struct aiUVTransform uv = {{0, 0}, {1, 1}};
    aiGetMaterialUVTransform(material, AI_MATKEY_UVTRANSFORM(type, 0), &uv);
    rm_value map = rm_new_table(call);
    rm_set(call, map, "path", path_to_value(call, &path));
    rm_set(call, map, "scale",
           vector_to_value(call, (struct vector){uv.mScaling.x, uv.mScaling.y}));
    rm_set(call, map, "offset",
           vector_to_value(call, (struct vector){uv.mTranslation.x, uv.mTranslation.y}));
    return map;
}

static rm_value maps_of(rm_call *call, const struct aiMaterial *material)
{
    rm_value found = rm_new_table(call);
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        rm_value map = map_of(call, material, maps[i].types[0]);
        rm_set(call, found, maps[i].name,
               map.type != RM_NIL ? map : map_of(call, material, maps[i].types[1]));
    }
    return found;
}

/* The last three arguments of these two are one of Assimp's AI_MATKEY macros. */
static void set_colour(rm_call *call, rm_value value, const char *name,
                       const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index)
{
    struct aiColor4D colour;
    if (aiGetMaterialColor(material, key, type, index, &colour) == aiReturn_SUCCESS)
        rm_set(call, value, name,
               vector_to_value(call, (struct vector){colour.r, colour.g, colour.b}));
}

static void set_number(rm_call *call, rm_value value, const char *name,
                       const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index)
{
    ai_real number;
    if (aiGetMaterialFloatArray(material, key, type, index, &number, NULL) == aiReturn_SUCCESS)
        rm_set(call, value, name, rm_number(number));
}

rm_value materials_to_value(rm_call *call, const struct aiScene *scene)
{
    rm_value materials = rm_new_table(call);
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const struct aiMaterial *material = scene->mMaterials[i];
        rm_value value = rm_new_table(call);
        struct aiString name;
        if (aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS)
            rm_set(call, value, "name", label_to_value(call, &name));
        set_colour(call, value, "colour", material, AI_MATKEY_COLOR_DIFFUSE);
        set_colour(call, value, "colour", material, AI_MATKEY_BASE_COLOR);
        set_colour(call, value, "glow", material, AI_MATKEY_COLOR_EMISSIVE);
        set_number(call, value, "opacity", material, AI_MATKEY_OPACITY);
        set_number(call, value, "roughness", material, AI_MATKEY_ROUGHNESS_FACTOR);
        set_number(call, value, "metalness", material, AI_MATKEY_METALLIC_FACTOR);
        rm_set(call, value, "maps", maps_of(call, material));
        rm_push(call, materials, value);
    }
    return materials;
}

rm_value images_to_value(rm_call *call, const struct aiScene *scene)
{
    rm_value images = rm_new_table(call);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (!texture->pcData)
            continue;
        struct bytes *bytes = bytes_new(call);
        bytes_append(bytes, texture->pcData, texture->mWidth); /* a whole file, of that size */
        rm_value image = rm_new_table(call);
        rm_set(call, image, "path", path_to_value(call, &texture->mFilename));
        rm_set(call, image, "bytes", bytes_to_blob(bytes));
        rm_push(call, images, image);
    }
    return images;
}

unsigned mesh_uv_set(const struct aiScene *scene, const struct aiMesh *mesh)
{
    int set = 0;
    aiGetMaterialIntegerArray(scene->mMaterials[mesh->mMaterialIndex],
                              AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    bool exists = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    return exists ? (unsigned)set : 0;
}
