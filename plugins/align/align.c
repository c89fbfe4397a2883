/* The align plugin: measurements that compare one frame with others. Which of them to believe is
 * decided in Lua. */
#include "figure.h"

/* clang-format off */
#define FIXED {"fixed", RM_TABLE, "A figure whose place is known."}
#define OTHERS {"others", RM_TABLE, "A list of figures to compare with it."}
#define SIZE {"size", RM_NUMBER, "How many times as large the others are thought to be drawn.", "1"}
#define MIRRORED {"mirrored", RM_BOOLEAN, "Turn each x of the fixed canvas into -x first.", "false"}

RM_PLUGIN(
    "Registers frames against each other.",
    {"reduce", "Makes a figure: a small copy of a frame, without specks or an opaque shadow.",
     "{ image, step, left, top, right, bottom, area, shadow? }, or nil if nothing is solid", figure_reduce,
     RM_PARAMETERS({"picture", RM_IMAGE | RM_TABLE, "The frame, or a piece { image, left, top } of it."},
                   {"box", RM_TABLE, "Its loose box, on the canvas."},
                   {"pixel_size", RM_NUMBER, "Of pixel art; 0 for painted art.", "0"})},
    {"soles", "Finds the line that each figure rests on, going by the colours of the fixed one.",
     "a list of { y, x? }, with x between the feet if both are down", figure_soles, RM_PARAMETERS(FIXED, OTHERS)},
    {"register", "Finds where the fixed figure lies in each of the others.",
     "a list of { body }, and with `parts` { ankles, hips, feet, left, right, footing, balance, weight } too. Each is "
     "{ x, y, share }: where that part puts the corner of the fixed canvas, and how much of it agrees. The last three are middles, with no share",
     figure_register,
     RM_PARAMETERS(FIXED, OTHERS, {"options", RM_TABLE, "How to compare.", .fields = RM_PARAMETERS(
         SIZE, MIRRORED, {"precise", RM_BOOLEAN, "Use every pixel of the figures.", "false"},
         {"parts", RM_BOOLEAN, "Find the parts too. Feet are sought at a figure's `sole`, if it has one.", "false"})})},
    {"compare_size", "Fits rigid patches of the fixed figure to the others.",
     "a list of { size, error, doubt }, one for each patch that was found", figure_compare_size,
     RM_PARAMETERS(FIXED, OTHERS, {"options", RM_TABLE, "How to compare.", .fields = RM_PARAMETERS(
         SIZE, MIRRORED)})});
/* clang-format on */
