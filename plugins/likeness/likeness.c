/* The likeness plugin: how alike pictures are. What that means for a folder is decided in Lua. */
#include "steps.h"

RM_PLUGIN("Measures how alike pictures are.",
          {"colours", "Counts the solid pixels of pictures, by colour.",
           "{ area, normals, shares }: their number, the share that could be unit vectors facing "
           "the viewer, and the share in each of 216 boxes of colour",
           likeness_colours,
           RM_PARAMETERS({"pictures", RM_TABLE, "A list of images, or of pieces."})},
          {"changes", "Compares small, blurred copies of the frames of a clip.",
           "for each frame { area, height, colour, next }: how much of it shows, its mean colour "
           "and how far it is from the next, both from 0 to 1. The first is next after the last.",
           likeness_changes,
           RM_PARAMETERS({"frames", RM_TABLE, "A list of pieces { image, left, top }."})});
