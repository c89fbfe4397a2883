#include "sheet.h"

// clang-format off
#define PICTURE(name, summary) {name, RM_IMAGE | RM_TABLE, summary}

RM_PLUGIN(
    "Measures and cuts sheets of frames.",
    {"measure", "Counts each line's solid pixels, those that touch the line before, and changes of colour.",
     "{ columns = { solid, joins, changes }, rows = { solid, joins, changes } }", sheet_measure,
     RM_PARAMETERS({"image", RM_IMAGE, "The sheet."})},
    {"cut", "Cuts a grid into frames, row by row, leaving out blank cells.",
     "{ width, height, frames = { { image, left, top, row, column, is_flat } } }", sheet_cut,
     RM_PARAMETERS({"image", RM_IMAGE, "The sheet."},
         {"grid", RM_TABLE, "In pixels.", .fields = RM_PARAMETERS(
             {"width", RM_NUMBER, "Of a cell."},
             {"height", RM_NUMBER, "Of a cell."},
             {"margin", RM_NUMBER, "Around the grid.", "0"},
             {"spacing", RM_NUMBER, "Between cells.", "0"},
             {"lefts", RM_TABLE | RM_OPTIONAL, "Where each column starts, in place of those two."},
             {"tops", RM_TABLE | RM_OPTIONAL, "Where each row starts."})})},
    {"compare", "Says how much two frames differ where either is drawn.", "from 0 to 1", sheet_compare,
     RM_PARAMETERS(PICTURE("first", "An image or a piece."), PICTURE("second", "Likewise."),
         {"options", RM_TABLE, "How to lay one on the other.", .fields = RM_PARAMETERS(
             {"centred", RM_BOOLEAN, "Middle on middle and foot on foot, wherever they lie.", "false"},
             {"mirror", RM_BOOLEAN, "With the second turned to face the other way.", "false"})})},
    {"fit", "Finds where the upper part of one figure is in another, and at what size.",
     "{ x, y, scale, difference }: a point of the first lies at x, y + scale * point", sheet_fit,
     RM_PARAMETERS({"first", RM_IMAGE, "A trimmed figure."}, {"second", RM_IMAGE, "Likewise."})},
    {"colours", "Measures the colours that may be an opaque image's background.",
     "{ { colour, share, border, noise, has_twin, ringing, faint, faint_colours } }; none if it has transparency",
     sheet_colours, RM_PARAMETERS({"image", RM_IMAGE, "A sheet or a frame."})},
    {"clear", "Makes a background transparent.", "an image", sheet_clear,
     RM_PARAMETERS({"image", RM_IMAGE, "A sheet or a frame."},
         {"background", RM_TABLE, "What to clear.", .fields = RM_PARAMETERS(
             {"colour", RM_TABLE, "{ r, g, b }, from 0 to 255."},
             {"other", RM_TABLE | RM_OPTIONAL, "The second colour of a checkerboard."},
             {"tolerance", RM_NUMBER, "Levels by which a pixel may differ.", "0"},
             {"everywhere", RM_BOOLEAN, "Also what looks like a part of the figure.", "true"},
             {"soft", RM_BOOLEAN, "Take it out of the figure's edge too.", "false"})})});
// clang-format on
