/* Declares the steps. What the measurements mean for a set of clips is for pipelines/gait to say.
 */
#include "lib/motion/body.h"
#include "lib/raster/packs.h"
#include "steps.h"

RM_PLUGIN(
    "Measures gaits and poses.",
    {"orient", "Finds which way a skeleton stands and faces.", "{ up, facing }", phase_orient,
     RM_PARAMETERS({"body", RM_TABLE, "The bones, and which of them are the legs."},
                   {"clips", RM_TABLE, "The tracks of each of its clips."})},
    {"measure", "Finds a clip's cycle and measures the gait in it.", "the measurements",
     phase_measure,
     RM_PARAMETERS(BODY_PARAMETER, TRACKS_PARAMETER,
                   {"options", RM_TABLE, "Where to look.",
                    .fields = RM_PARAMETERS({"window", RM_TABLE | RM_OPTIONAL,
                                             "The first and the last second to look at."})})},
    {"measure_bones", "Measures a looping clip of a 2D rig.", "the measurements",
     phase_measure_bones,
     RM_PARAMETERS(
         PACK_PARAMETER,
         {"options", RM_TABLE, "What to follow.",
          .fields = RM_PARAMETERS(
              {"clip", RM_STRING, "Its name."},
              {"hips", RM_STRING, "The bone that the legs hang from."},
              {"left", RM_STRING, "The left foot."}, {"right", RM_STRING, "The right foot."},
              {"at_tips", RM_BOOLEAN, "Whether the feet are those bones' tips.", "false"},
              {"heading", RM_NUMBER | RM_OPTIONAL, "Roughly; only a side view shows its own."})})},
    {"measure_frames", "Measures a loop of frames from its silhouettes.", "the measurements",
     phase_measure_frames,
     RM_PARAMETERS({"frames", RM_TABLE, "Images, or pieces, on one canvas."},
                   {"phases", RM_TABLE, "When each begins, from 0 to 1."},
                   {"from_front", RM_BOOLEAN, "Whether it walks up or down the screen.", "false"})},
    {"joints", "Gives where every joint is.", "for each time, for each bone, { x, y, z }",
     phase_joints,
     RM_PARAMETERS(BONES_PARAMETER, {"tracks", RM_BLOB | RM_OPTIONAL, "None for the rest pose."},
                   {"times", RM_TABLE, "In seconds."})},
    {"swings", "Gives how far a clip swings each bone that it turns.", "{ { bone, degrees }... }",
     phase_swings, RM_PARAMETERS(BONES_PARAMETER, TRACKS_PARAMETER)},
    {"compare", "Gives how far a clip's poses get from those of its original.",
     "for each original bone, { distance, degrees }", phase_compare,
     RM_PARAMETERS(
         {"original", RM_TABLE, "{ bones, tracks }"}, {"copy", RM_TABLE, "{ bones, tracks }"},
         {"options", RM_TABLE, "How they correspond.",
          .fields = RM_PARAMETERS(
              {"matches", RM_TABLE, "For each original bone, its copy's number or false."},
              {"hips", RM_NUMBER, "The original bone that distances are taken from."},
              {"shift", RM_NUMBER, "The original's phase at the copy's 0.", "0"})})});
