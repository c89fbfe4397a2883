/* What Assimp says of materials and embedded images, as plain data for Lua to judge. */
#pragma once

#include <assimp/scene.h>
#include <rigmill_plugin.h>

/* Each is { name, colour, glow, opacity, roughness, metalness, maps }. `maps` may have colour,
 * normal, glow and opacity, each { path, scale, offset }. */
rm_value materials_to_value(rm_call *call, const struct aiScene *scene);

/* Each is { path, bytes }. */
rm_value images_to_value(rm_call *call, const struct aiScene *scene);

/* The set of texture coordinates that a mesh's colours are mapped by. */
unsigned mesh_uv_set(const struct aiScene *scene, const struct aiMesh *mesh);

/* The name of a material or a shape. Nothing goes by it, so one that is not UTF-8 is left empty. */
rm_value label_to_value(rm_call *call, const struct aiString *label);
