#include "steps.h"

/* clang-format off */
#define IMAGE {"image", RM_IMAGE, "The image, which is not changed."}

RM_PLUGIN(
    "Fits normal, emission and mask maps to their art, and recolours art.",
    {"fit", "Gives a map the box and the alpha of its picture, so that both scale and draw alike.",
     "an image", maps_fit,
     RM_PARAMETERS({"map", RM_IMAGE | RM_TABLE, "An image, or a piece: { image?, left, top }."},
         {"picture", RM_IMAGE | RM_TABLE, "Likewise, on the same canvas; not blank."},
         {"is_normal", RM_BOOLEAN, "What the map lacks is flat, and not black.", "false"})},
    {"where_alike", "Takes a drawing's map for a part, where the part has the drawing's colours.",
     "{ image, share }: opaque there, and the share of the part that this is", maps_where_alike,
     RM_PARAMETERS({"map", RM_IMAGE, "Fitted to the drawing."}, {"drawing", RM_IMAGE, "The drawing."},
         {"part", RM_TABLE, "A piece of its canvas, which is not blank."})},
    {"normalise", "Gives every direction of a normal map the length 1.", "an image", maps_normalise,
     RM_PARAMETERS(IMAGE)},
    {"invert", "Reverses one axis of a normal map's directions.", "an image", maps_invert,
     RM_PARAMETERS(IMAGE, {"axis", RM_STRING, "\"x\" is red, and \"y\" green.", "x"})},
    {"locate", "Finds where images were cut from a sheet. Equal ones take its places in turn.",
     "for each, { x, y, way, has_rival } or false", maps_locate,
     RM_PARAMETERS({"sheet", RM_IMAGE, "The sheet."},
         {"sought", RM_TABLE, "A list of { ways, x?, y? }: an image as it may be stored, and where."})},
    {"recolour", "Swaps colours, and paints a mask in a team's colour.", "an image", maps_recolour,
     RM_PARAMETERS(IMAGE, {"palette", RM_TABLE, "Colours are numbers: 0xRRGGBB.", .fields = RM_PARAMETERS(
         {"swaps", RM_TABLE | RM_OPTIONAL, "A list of { from, to }."},
         {"shades", RM_BOOLEAN, "Lighter and darker shades of each colour change with it.", "false"},
         {"team", RM_NUMBER | RM_OPTIONAL, "What full brightness becomes where the mask is white."},
         {"mask", RM_IMAGE | RM_OPTIONAL, "Of the image's size."})})});
/* clang-format on */
