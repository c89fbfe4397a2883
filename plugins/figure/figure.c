#include "figure.h"

#define PICTURE                                                                                    \
    {                                                                                              \
        "picture", RM_IMAGE, "A figure on transparency."                                           \
    }
#define SKETCH                                                                                     \
    {                                                                                              \
        "sketch", RM_IMAGE, "From figure.sketch."                                                  \
    }

// clang-format off
RM_PLUGIN(
    "Finds a figure in a picture, and measures its shape.",
    {"paper", "Measures how far each pixel is from the colour of the paper around it.",
     "{ ink, grain, shading, on_table }: an image with that in its alpha, and how even the paper is", figure_paper,
     RM_PARAMETERS({"picture", RM_IMAGE, "A scan or a photo."})},
    {"enclose", "Clears all but the ink and what it encloses.",
     "{ image, crossings }, the last being how many lines run off the picture", figure_enclose,
     RM_PARAMETERS({"picture", RM_IMAGE, "A scan or a photo."},
                   {"ink", RM_IMAGE, "From figure.paper."},
                   {"contrast", RM_NUMBER, "The least that counts as ink."})},
    {"restore", "Fills holes that were cleared with a background, but are the figure's own.", "an image", figure_restore,
     RM_PARAMETERS(PICTURE,
         {"original", RM_IMAGE, "The same, with its background."},
         {"holes", RM_TABLE, "Which to fill.", .fields = RM_PARAMETERS(
             {"wall", RM_NUMBER, "Those with much of their rim within so many pixels of the outside."},
             {"above", RM_NUMBER, "Those above this row."})})},
    {"pieces", "Measures the 32 largest separate pieces, the largest first.",
     "{ { pixels, box, on_frame, gap }... }, the gap being to the largest", figure_pieces, RM_PARAMETERS(PICTURE)},
    {"keep", "Clears specks, and pieces that lie away from the largest.", "{ image, dropped }", figure_keep,
     RM_PARAMETERS(PICTURE,
                   {"reach", RM_NUMBER, "The widest gap from one kept piece to the next."},
                   {"least", RM_NUMBER, "The fewest pixels in a kept piece."})},
    {"shadow", "Takes a translucent shadow from under the feet.",
     "{ figure, image, x, y }: what is left, the shadow and its corner; or nil if there is none", figure_shadow,
     RM_PARAMETERS(PICTURE)},
    {"sketch", "Makes a small copy with hard edges and a clear margin.",
     "{ image, left, top, step }, which place its pixels on the picture", figure_sketch,
     RM_PARAMETERS(PICTURE, {"side", RM_NUMBER, "The figure's longer side in the copy."})},
    {"skeleton", "Traces the middle of the silhouette, as a tree.",
     "{ { x, y, radius, parent }... }, parents first", figure_skeleton, RM_PARAMETERS(SKETCH)},
    {"spots", "Finds the 32 clearest spots, such as eyes.", "{ { x, y, radius, contrast }... }", figure_spots,
     RM_PARAMETERS(SKETCH, {"lowest", RM_NUMBER, "The row that they are above."})},
    {"lines", "Says how clearly an edge runs along each of some lines.", "a list, from 0 to 1", figure_lines,
     RM_PARAMETERS(SKETCH, {"lines", RM_TABLE, "Each is a list of { x =, y = }."})},
    {"limb", "Finds the limb of two bones that the edges show best.",
     "{ start, middle, end, radius =, score = }, or nil if none fits", figure_limb,
     RM_PARAMETERS(SKETCH,
         {"search", RM_TABLE, "Where to look. A disc is { x =, y =, radius =, score = }.", .fields = RM_PARAMETERS(
             {"starts", RM_TABLE, "Discs: where it may start, how thick, and the score for that."},
             {"lengths", RM_TABLE, "What each of its bones may measure."},
             {"ends", RM_TABLE, "Discs that add to the score if it ends in them."},
             {"avoid", RM_TABLE, "Discs that take from the score where it runs through them."},
             {"lift_cost", RM_NUMBER, "For pointing straight up."},
             {"bend_cost", RM_NUMBER, "For being folded double."})})});
