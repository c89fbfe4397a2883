/* The feet plugin: measures one frame. What the numbers mean for a clip is decided in Lua. */
#include "grain.h"
#include "haze.h"
#include "lib/base/numbers.h"
#include "stance.h"

#include <math.h>

static scan_rule rule_from(rm_call *call, rm_value options, int box_width)
{
    const double rounding = 1e-9; /* 5% of 60 is 3, and not a hair more */
    double alpha = rm_number_in(call, rm_get(options, "alpha"), 0, 1, "alpha");
    double share = rm_number_in(call, rm_get(options, "share"), 0, 1, "share");
    return (scan_rule){
        .least_alpha = (int)fmin(floor(alpha * UINT8_MAX) + 1, UINT8_MAX),
        .least_pixels = (int)fmax(ceil(share * box_width - rounding), 1),
    };
}

static rm_value trim(rm_call *call, const rm_value *arguments)
{
    struct image_piece piece = images_read_piece(call, arguments[0]);
    if (piece.image.type == RM_NIL)
        return images_trim(call, piece.image, 0, 0);
    const rm_image *image = piece.image.image;
    struct image_box box = haze_free_box(image);
    if (images_box_is_empty(box))
        return images_trim(call, rm_nil(), 0, 0);
    bool is_whole = box.right - box.left == image->width && box.bottom - box.top == image->height;
    rm_value kept = is_whole ? piece.image : images_crop(call, image, box);
    return images_trim(call, kept, piece.left + box.left, piece.top + box.top);
}

static rm_value describe_box(rm_call *call, struct image_piece piece, struct image_box box)
{
    int corners[] = {piece.left + box.left, piece.top + box.top, piece.left + box.right,
                     piece.top + box.bottom};
    return numbers_list_of_ints(call, corners, 4);
}

static rm_value scan(rm_call *call, const rm_value *arguments)
{
    struct image_piece piece = images_read_piece(call, arguments[0]);
    rm_value result = rm_new_table(call);
    if (piece.image.type == RM_NIL)
        return result;
    const rm_image *image = piece.image.image;
    struct image_box box = images_box(image, IMAGE_VISIBLE_ALPHA);
    if (images_box_is_empty(box))
        return result;
    struct image_box loose = haze_free_box(image);
    rm_set(call, result, "box", describe_box(call, piece, loose));
    rm_set(call, result, "visible", describe_box(call, piece, box));
    rm_set(call, result, "pixel_size", rm_number(grain_pixel_size(image, box)));

    scan_rule rule = rule_from(call, arguments[1], loose.right - loose.left);
    scan_lines lines = scan_find_lines(image, box, rule);
    if (lines.head == lines.feet)
        return result;
    struct span stance = stance_of_feet(call, image, box, rule, lines);
    rm_set(call, result, "head_y", rm_number(piece.top + lines.head));
    rm_set(call, result, "feet_y", rm_number(piece.top + lines.feet));
    rm_set(call, result, "sole_y", rm_number(piece.top + lines.sole));
    rm_set(call, result, "feet_x", rm_number(piece.left + (stance.left + stance.right) / 2.0));
    rm_set(call, result, "stance", rm_number(stance.right - stance.left));
    return result;
}

RM_PLUGIN(
    "Finds where a figure stands.",
    {"trim", "Trims a frame as image.trim does, but passes over pixels too faint to see.",
     "a piece { image?, left, top }", trim,
     RM_PARAMETERS({"picture", RM_IMAGE | RM_TABLE,
                    "The frame, or a piece { image, left, top } of it."})},
    {"scan", "Finds the loose box, the feet line and the head line of a frame.",
     "{ box, visible, pixel_size } unless it is blank, and { head_y, feet_y, sole_y, feet_x, "
     "stance } "
     "if a row is solid",
     scan,
     RM_PARAMETERS(
         {"picture", RM_IMAGE | RM_TABLE, "The frame, or a piece { image, left, top } of it."},
         {"options", RM_TABLE, "What counts as solid.", NULL,
          RM_PARAMETERS({"alpha", RM_NUMBER, "A solid pixel has more alpha than this.", "0.5"},
                        {"share", RM_NUMBER,
                         "A solid row has solid pixels in this share of the box's width.",
                         "0.05"})})});
