#include "steps.h"

/* clang-format off */
#define IMAGE {"image", RM_IMAGE, "The image, which is not changed."}
#define PICTURE {"picture", RM_IMAGE | RM_TABLE, "An image, or a piece: { image?, left, top }."}
#define SOURCE {"source", RM_FILE | RM_BLOB, "A PNG, JPEG, WebP, BMP or TGA."}
#define SIZE {"width", RM_NUMBER, "In pixels."}, {"height", RM_NUMBER, "In pixels."}
#define RECTANGLE {"x", RM_NUMBER, "The left edge."}, {"y", RM_NUMBER, "The top edge."}, SIZE

RM_PLUGIN(
    "Reads, writes, cuts and scales images.",
    {"decode", "Reads an image. Of an animation it gives one picture.", "an image", image_decode,
     RM_PARAMETERS(SOURCE)},
    {"size", "Reads the size of an image without decoding it.", "{ width, height, animated? }",
     image_size, RM_PARAMETERS(SOURCE)},
    {"play_webp", "Puts every frame of an animated WebP together.",
     "{ width, height, endless, frames = { { image?, left, top, duration? } } }", image_play_webp,
     RM_PARAMETERS({"file", RM_FILE | RM_BLOB, "The WebP."})},
    {"encode", "Writes an image as a PNG.", "a blob", image_encode,
     RM_PARAMETERS(IMAGE, {"options", RM_TABLE, "How to write it.", .fields = RM_PARAMETERS(
         {"level", RM_NUMBER, "From 1 to 12, small; -1 is quickest; 0 goes by size.", "0"},
         {"palette", RM_BOOLEAN, "Use a palette if there are at most 256 colours.", "false"})})},
    {"encode_webp", "Writes an image as a WebP.", "a blob", image_encode_webp,
     RM_PARAMETERS(IMAGE, {"quality", RM_NUMBER | RM_OPTIONAL,
                           "From 1, small, to 100; without it, nothing is lost."})},
    {"new", "Makes an image.", "an image", image_new,
     RM_PARAMETERS(SIZE, {"content", RM_TABLE | RM_STRING | RM_BLOB | RM_OPTIONAL,
                          "{ r, g, b, a? } from 0 to 255, or RGBA bytes; without it, transparent."})},
    {"crop", "Cuts out a rectangle, which is transparent where it lies outside.", "an image",
     image_crop, RM_PARAMETERS(IMAGE, RECTANGLE)},
    {"region", "Cuts a rectangle out of a texture page, and undoes how it was stored.", "an image",
     image_region,
     RM_PARAMETERS(IMAGE, RECTANGLE, {"options", RM_TABLE, "What to undo.", .fields = RM_PARAMETERS(
         {"rotate", RM_NUMBER, "Degrees clockwise to turn it, once it is cut out.", "0"},
         {"premultiplied", RM_BOOLEAN, "The page's colours are multiplied by alpha.", "false"})})},
    {"keep_triangles", "Clears every pixel whose centre is in none of some triangles.", "an image",
     image_keep_triangles,
     RM_PARAMETERS(IMAGE, {"corners", RM_TABLE, "x, y, x, y, x, y for each triangle."})},
    {"looks_premultiplied", "Tells from its soft edges whether colours are multiplied by alpha.",
     "a boolean", image_looks_premultiplied, RM_PARAMETERS(IMAGE)},
    {"scale", "Scales about the top left corner. A piece comes out as it would within its canvas.",
     "an image, or for a piece a piece", image_scale,
     RM_PARAMETERS(PICTURE,
         {"factor", RM_NUMBER | RM_OPTIONAL, "Without it, an image is stretched to width or height."},
         {"options", RM_TABLE, "How to scale.", .fields = RM_PARAMETERS(
             {"filter", RM_STRING, "\"area\", or \"nearest\" for pixel art.", "area"},
             {"width", RM_NUMBER | RM_OPTIONAL, "Of a new image; by default enough to hold it all."},
             {"height", RM_NUMBER | RM_OPTIONAL, "Likewise."},
             {"x", RM_NUMBER, "Moves the result right, by any fraction of its pixels.", "0"},
             {"y", RM_NUMBER, "Moves it down.", "0"})})},
    {"flip", "Mirrors an image.", "an image", image_flip,
     RM_PARAMETERS(IMAGE, {"axis", RM_STRING, "\"x\" swaps left and right, \"y\" top and bottom.", "x"})},
    {"rotate", "Turns an image by right angles.", "an image", image_rotate,
     RM_PARAMETERS(IMAGE, {"degrees", RM_NUMBER, "Clockwise; a multiple of 90."})},
    {"unpremultiply", "Divides colours by their alpha.", "an image", image_unpremultiply,
     RM_PARAMETERS(IMAGE)},
    {"box", "Finds the box around what shows.", "{ x0, y0, x1, y1 }, half-open; nil if blank",
     image_box, RM_PARAMETERS(IMAGE, {"threshold", RM_NUMBER, "The least alpha that counts.", "1"})},
    {"trim", "Cuts away transparent margins.", "a piece: { image, left, top }; no image if blank",
     image_trim, RM_PARAMETERS(PICTURE)});
/* clang-format on */
