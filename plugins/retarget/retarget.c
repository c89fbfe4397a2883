/* Declares the steps. Which bone follows which is for pipelines/locomotion to say. */
#include "lib/motion/motion.h"
#include "steps.h"

RM_PLUGIN(
    "Puts a 3D clip onto a humanoid of another build.",
    {"stance", "Finds how a figure stands, from its rest pose or else from its clips.",
     "what `transfer` needs, with leg, lean_deg and is_posed", retarget_stance,
     RM_PARAMETERS({"figure", RM_TABLE, "{ bones, roles, up, facing }"},
                   {"clips", RM_TABLE, "The tracks of each of its clips."})},
    {"transfer", "Keys a figure to move as another does, with its feet planted.", "tracks",
     retarget_transfer,
     RM_PARAMETERS({"figure", RM_TABLE, "The source, with its `stance`."}, TRACKS_PARAMETER,
                   {"onto", RM_TABLE, "The character, with its `stance`."},
                   {"options", RM_TABLE, "How.",
                    .fields = RM_PARAMETERS(
                        {"drives", RM_TABLE, "What each of the character's parts follows."},
                        {"extras", RM_TABLE, "For each bone, one that takes its turns, or false."},
                        {"loops", RM_BOOLEAN, "Whether the last key repeats the first.",
                         "false"})})},
    {"sketch", "Gives where some parts are, from the start of a clip to its end.",
     "for each pose, x, y and z of each part in turn, in hundredths of a leg", retarget_sketch,
     RM_PARAMETERS({"figure", RM_TABLE, "{ bones, roles, up, facing }"}, TRACKS_PARAMETER,
                   {"parts", RM_TABLE, "Their bones' numbers."})},
    {"compare", "Gives the most that a limb points astray, and that a planted foot slides.",
     "{ seconds, limb, slide }: in degrees and legs, each { value, bone, seconds }",
     retarget_compare,
     RM_PARAMETERS({"figure", RM_TABLE, "The source."}, TRACKS_PARAMETER,
                   {"result", RM_TABLE, "The character."},
                   {"result_tracks", RM_BLOB, "Its clip, with the same timing."},
                   {"loops", RM_BOOLEAN, "Whether the last key repeats the first.", "false"})});
