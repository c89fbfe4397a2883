/* Measures frames and poses. What counts as a fault is for pipelines/verify to say. */
#include "gauge.h"
#include "lib/raster/film.h"
#include "lib/raster/packs.h"
#include "steps.h"

static struct frame frame_of(const rm_image *image)
{
    return (struct frame){image->pixels, (size_t)image->width * RM_PIXEL_BYTES, image->width,
                          image->height, images_box(image, 1)};
}

static rm_value frame(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    const rm_image *before = arguments[1].type == RM_IMAGE ? arguments[1].image : NULL;
    struct frame now = frame_of(image);
    rm_value measures = gauge_frame(call, now);
    if (before && before->width == image->width && before->height == image->height)
        rm_set(call, measures, "change", rm_number(gauge_change(frame_of(before), now)));
    return measures;
}

/* clang-format off */
RM_PLUGIN(
    "Measures frames and poses, for the checks.",
    {"frame", "Measures one frame.", "{ coverage, shown, edges, height, change? }", frame,
     RM_PARAMETERS({"image", RM_IMAGE, "The frame."},
                   {"before", RM_IMAGE | RM_OPTIONAL, "If of the same size, gives `change`."})},
    {"film", "Draws poses and measures each. The first is compared with the last.",
     "{ frames, parts, lost, sheets?, gaps?, holes?, flips?, stretches? }", verify_film,
     RM_PARAMETERS(PACK_PARAMETER, POSES_PARAMETER, CANVAS_PARAMETER,
         {"options", RM_TABLE, "What else to give.", .fields = RM_PARAMETERS(
             {"sheets", RM_BOOLEAN, "The frames, as bake.draw gives them.", "false"},
             {"islands", RM_BOOLEAN, "Each frame's separate pieces, and its rim.", "false"},
             {"openings", RM_BOOLEAN, "Open joints, uncovered holes and strained meshes.", "false"})})},
    {"motion", "Follows each bone through poses.",
     "for each bone, lists { x, y, angle, area }, or false if it is off", verify_motion,
     RM_PARAMETERS(PACK_PARAMETER, POSES_PARAMETER)},
    {"contrast", "Compares each part's outline, in the first pose, with the background.",
     "a list of { slot, outline, contrast }", verify_contrast,
     RM_PARAMETERS(PACK_PARAMETER, POSES_PARAMETER, CANVAS_PARAMETER)});
/* clang-format on */
