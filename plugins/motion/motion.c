/* Declares the steps. Which clips to shift, and by what, is for pipelines/locomotion to say. */
#include "lib/motion/edit.h"
#include "steps.h"

static rm_value motion_cut(rm_call *call, const rm_value *arguments)
{
    struct body body = body_from_value(call, arguments[0]);
    struct clip clip = clip_from_blob(call, arguments[1], body.skeleton.count);
    struct cut cut = cut_from_value(call, arguments[2]);
    struct clip cycle = clip_cut(call, &body, &clip, &cut);
    return clip_to_blob(call, &cycle);
}

RM_PLUGIN("Edits 3D clips.",
          {"cut", "Cuts out a cycle, as a closed loop that begins at 0.", "tracks", motion_cut,
           RM_PARAMETERS(BODY_PARAMETER, TRACKS_PARAMETER,
                         {"cut", RM_TABLE, "The `cut` of its measurements."})},
          {"shift", "Begins a closed loop at another phase.", "tracks", motion_shift,
           RM_PARAMETERS(TRACKS_PARAMETER, {"options", RM_TABLE, "How.",
                                            .fields = RM_PARAMETERS(
                                                {"by", RM_NUMBER, "The phase that becomes 0.", "0"},
                                                {"seconds", RM_NUMBER, "The new length."},
                                                {"in_place", RM_BOOLEAN,
                                                 "Whether to take the travel out.", "false"})})},
          {"warp", "Bends a closed loop's time, so that two parts take more or less of it.",
           "tracks", motion_warp,
           RM_PARAMETERS(BODY_PARAMETER, TRACKS_PARAMETER,
                         {"options", RM_TABLE, "How.",
                          .fields = RM_PARAMETERS(
                              {"parts", RM_TABLE, "Two of { middle, width, factor }, in cycles."},
                              {"stride", RM_NUMBER, "The ground that a loop in place covers.", "0"},
                              {"heading", RM_NUMBER, "Which way it does, in degrees.", "0"})})},
          {"conform", "Turns a clip and scales it as another copy of its body is.", "tracks",
           motion_conform,
           RM_PARAMETERS(BODY_PARAMETER, TRACKS_PARAMETER, {"onto", RM_TABLE, "The other body."})},
          {"retarget", "Moves a clip onto another copy of its skeleton.",
           "{ tracks, lost }: the names of the animated bones that had no match", motion_retarget,
           RM_PARAMETERS(BONES_PARAMETER, TRACKS_PARAMETER, {"onto", RM_TABLE, "The other bones."},
                         {"matches", RM_TABLE, "For each bone, its number there, or false."})});
