/* Writes, reads and poses rig packs. It deals in the format's own tables; pipelines/pack turns a
 * rig into those and back. */
#include "lib/raster/packs.h"
#include "steps.h"

/* clang-format off */
#define CURVE_PARAMETERS \
    {"key", RM_TABLE, "{ time, value, curve }"}, {"following", RM_TABLE, "{ time, value }"}
/* clang-format on */

RM_PLUGIN(
    "Writes, reads and poses rig packs.",
    {"encode", "Writes a pack, and checks that the runtime opens it.", "a blob", pack_encode,
     RM_PARAMETERS({"tables", RM_TABLE, "Lists of rows, by the format's table and column names."},
                   {"pages", RM_TABLE, "The PNG of each page, as blobs."},
                   {"maps", RM_TABLE | RM_OPTIONAL, "For each page, { normal, emission, mask }."},
                   {"tracks", RM_TABLE | RM_OPTIONAL,
                    "In place of the tables key and curve: for each track, { keys } as a rig has."},
                   {"deflate", RM_BOOLEAN, "Whether to compress the tables.", "true"})},
    {"decode", "Reads a pack.",
     "{ version, tables, pages, maps, chunks = { tag, bytes, plain_bytes } }", pack_decode,
     RM_PARAMETERS(PACK_PARAMETER)},
    {"strip", "Takes the pages out of a pack. What is left still opens and poses.", "a blob",
     pack_strip, RM_PARAMETERS(PACK_PARAMETER)},
    {"schema", "Describes the format's tables.", "{ tables, channels, words }", pack_schema},
    {"follow_curve",
     "Gives the linear keys that the runtime puts between a Bezier key and the next.",
     "a list of keys", pack_follow_curve, RM_PARAMETERS(CURVE_PARAMETERS)},
    {"split_curve", "Splits the curve from a Bezier key to the next.",
     "the two keys that replace it", pack_split_curve,
     RM_PARAMETERS(CURVE_PARAMETERS, {"time", RM_NUMBER, "That of the second."})},
    {"pin", "Turns a limb until a point of it is at a goal.",
     "for each goal, the degrees of upper, lower and bone, and `miss` as a share of the limb",
     pack_pin,
     RM_PARAMETERS(
         PACK_PARAMETER, {"pin", RM_TABLE, "{ clip, upper, lower, bone, point, bend, target }"},
         {"goals", RM_TABLE, "A list of { time, x, y, rotation }, from the target or from rest."})},
    {"pose", "Poses a pack through the runtime.",
     "{ bones = { name, matrix }, draw and shadows = { slot, image, colour, corners or vertices, "
     "blend }, "
     "marks = { name, matrix, corners }, events before the time = { name, time, number, text } }",
     pack_pose,
     RM_PARAMETERS(PACK_PARAMETER,
                   {"options", RM_TABLE, "Which pose.",
                    .fields = RM_PARAMETERS(POSE_FIELDS,
                                            {"time", RM_NUMBER, "In seconds, clamped to the clip.",
                                             "0"})})},
    {"marks", "Finds a pack's points and boxes at many times, and draws nothing.",
     "for each time, the `marks` that `pose` gives", pack_marks,
     RM_PARAMETERS(PACK_PARAMETER, {"times", RM_TABLE, "In seconds, clamped to the clip."},
                   {"options", RM_TABLE, "Which clip.", .fields = RM_PARAMETERS(POSE_FIELDS)})},
    {"poses", "Poses a pack at many times, opening it once.",
     "a list of what `pose` gives, each with the events since the one before", pack_poses,
     RM_PARAMETERS(PACK_PARAMETER, {"times", RM_TABLE, "In seconds, clamped to the clip."},
                   {"options", RM_TABLE, "Which clip.", .fields = RM_PARAMETERS(POSE_FIELDS)})});
