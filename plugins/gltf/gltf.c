#include "document.h"

RM_PLUGIN(
    "Reads and writes the motion in glTF 2.0 files.",
    {"read", "Reads the bones and the clips of a .gltf or a .glb.", "a motion", gltf_read,
     RM_PARAMETERS({"source", RM_FILE | RM_BLOB, "The file."})},
    {"write", "Writes clips into a .glb that needs no other file.", "a blob", gltf_write,
     RM_PARAMETERS(BONES_PARAMETER,
                   {"clips", RM_TABLE,
                    "Each has a name, tracks, and if it replaces an animation, its index."},
                   {"source", RM_FILE | RM_BLOB | RM_TABLE | RM_OPTIONAL,
                    "The glTF file that the bones came from; all else in it is kept. Or meshes "
                    "for the bones: { meshes, images, materials }."})});
