#include "steps.h"

/* clang-format off */
RM_PLUGIN(
    "Makes parts of layers, or of one image.",
    {"flatten", "Draws the visible layers, as the psd, ora and krita plugins give them.",
     "a piece: { image?, left, top }", layers_flatten,
     RM_PARAMETERS({"layers", RM_TABLE, "A list, back to front."})},
    {"islands", "Splits an image into the shapes that do not touch. No pixel is lost.",
     "a list of pieces: { image, left, top }", layers_islands,
     RM_PARAMETERS({"image", RM_IMAGE, "Parts laid out on a transparent ground."},
         {"options", RM_TABLE, "What makes an island.", .fields = RM_PARAMETERS(
             {"threshold", RM_NUMBER, "Pixels with less alpha join the nearest island.", "32"},
             {"speck", RM_NUMBER, "So do shapes below this share of the largest's area.", "0.002"})})});
/* clang-format on */
