/* Reads FBX files. Assimp reads meshes and materials. Nodes and takes are read here, since Assimp
 * 5.2.5 lets the last layer replace the others whatever its mode and weight, ignores how scale is
 * inherited, turns post-rotations the wrong way, and splits a node with a pivot into many. */
#include "steps.h"

RM_PLUGIN("Reads FBX files.",
          {"read", "Reads the bones and the takes of an .fbx, in metres and with y up.", "a motion",
           fbx_read, RM_PARAMETERS({"source", RM_FILE | RM_BLOB, "The file."})},
          {"meshes", "Reads the meshes of an .fbx, with their skins and materials.",
           "{ meshes, materials, images }: meshes as gltf.write takes them, and embedded images",
           fbx_meshes, RM_PARAMETERS({"source", RM_FILE | RM_BLOB, "The file."})});
