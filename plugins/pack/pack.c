/* Writes, reads and poses rig packs. It deals in the format's own tables; pipelines/pack turns a
 * rig into those and back. */
#include "common/packs.h"
#include "steps.h"

RM_PLUGIN(
    "Writes, reads and poses rig packs.",
    {"encode", "Writes a pack, and checks that the runtime opens it.", "a blob", pack_encode,
     RM_PARAMETERS({"tables", RM_TABLE, "Lists of rows, by the format's table and column names."},
                   {"pages", RM_TABLE, "The PNG of each page, as blobs."})},
    {"decode", "Reads a pack.", "{ version, tables, pages, chunks = { tag, bytes, plain_bytes } }",
     pack_decode, RM_PARAMETERS(PACK_PARAMETER)},
    {"pose", "Poses a pack through the runtime.",
     "{ bones = { name, matrix }, draw = { slot, image, colour, corners, blend } }", pack_pose,
     RM_PARAMETERS(PACK_PARAMETER,
                   {"options", RM_TABLE, "Which pose.",
                    .fields = RM_PARAMETERS(
                        {"clip", RM_STRING | RM_OPTIONAL, "Without one, the rest pose."},
                        {"time", RM_NUMBER, "In seconds, clamped to the clip.", "0"},
                        {"skin", RM_STRING | RM_OPTIONAL, "By default the first."},
                        {"variant", RM_STRING | RM_OPTIONAL, "A named set of bones to switch off."},
                        {"off", RM_TABLE | RM_OPTIONAL, "Further bones to switch off."})})});
