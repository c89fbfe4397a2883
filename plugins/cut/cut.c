/* The plugin's steps: they read Lua's description of a cut, and hand back what was measured.
 * Whether a measurement is a fault is for pipelines/cut to say. */
#include "claims.h"
#include "islands.h"
#include "joints.h"
#include "lib/base/numbers.h"
#include "lift.h"
#include "lines.h"
#include "picture.h"
#include "silhouette.h"
#include "spread.h"

#include <math.h>

enum {
    PART_LIMIT = 1024,
    POINT_LIMIT = 65536,
    COORDINATE_LIMIT = 2 * RM_IMAGE_SIDE_LIMIT,
    MARGIN_LIMIT = 256
};

static double read_coordinate(rm_call *call, rm_value value)
{
    return rm_number_in(call, value, -COORDINATE_LIMIT, COORDINATE_LIMIT, "a coordinate");
}

static struct point read_point(rm_call *call, rm_value point)
{
    double x = read_coordinate(call, rm_item(point, 0));
    return (struct point){x, read_coordinate(call, rm_item(point, 1))};
}

static struct path read_path(rm_call *call, rm_value list)
{
    if (rm_count(list) > POINT_LIMIT)
        rm_fail(call, "a shape has more than %d points; simplify it, or use a mask", POINT_LIMIT);
    struct path path = {rm_alloc(call, rm_count(list), sizeof *path.points), rm_count(list)};
    for (size_t i = 0; i < path.count; i++)
        path.points[i] = read_point(call, rm_item(list, i));
    return path;
}

static struct placed read_placed(rm_call *call, rm_value placed)
{
    if (placed.type == RM_NIL)
        return (struct placed){0};
    return (struct placed){rm_expect(call, rm_get(placed, "image"), RM_IMAGE, "an image").image,
                           (int)read_coordinate(call, rm_get(placed, "x")),
                           (int)read_coordinate(call, rm_get(placed, "y"))};
}

static const uint8_t *read_colour(rm_call *call, rm_value list)
{
    if (list.type == RM_NIL)
        return NULL;
    uint8_t *colour = rm_alloc(call, COLOURS, 1);
    for (size_t i = 0; i < COLOURS; i++)
        colour[i] = (uint8_t)rm_integer_in(call, rm_item(list, i), 0, OPAQUE, "a colour channel");
    return colour;
}

static struct part read_part(const struct cut *cut, rm_value table)
{
    rm_call *call = cut->call;
    rm_value fill = rm_get(table, "fill");
    struct part part = {.parent = NOBODY, .overlap = -1};
    part.fills = fill.type != RM_BOOLEAN || fill.boolean;
    part.pivot = read_point(call, rm_get(table, "pivot"));
    part.bones = read_path(call, rm_get(table, "bones"));
    part.colour = read_colour(call, rm_get(table, "colour"));
    part.stencil = read_placed(call, rm_get(table, "stencil"));
    part.behind = read_placed(call, rm_get(table, "behind"));

    rm_value parent = rm_get(table, "parent");
    if (parent.type != RM_NIL)
        part.parent = rm_integer_in(call, parent, 1, cut->part_count, "a part's parent") - 1;
    rm_value overlap = rm_get(table, "overlap");
    if (overlap.type != RM_NIL)
        part.overlap = rm_number_in(call, overlap, 0, RM_IMAGE_SIDE_LIMIT, "a part's overlap");
    rm_value radius = rm_get(table, "radius");
    if (radius.type != RM_NIL)
        part.radius = rm_number_in(call, radius, 0, RM_IMAGE_SIDE_LIMIT, "a part's radius");

    rm_value polygons = rm_get(table, "polygons");
    part.polygon_count = rm_count(polygons);
    part.polygons = rm_alloc(call, part.polygon_count, sizeof *part.polygons);
    for (size_t i = 0; i < part.polygon_count; i++)
        part.polygons[i] = read_path(call, rm_item(polygons, i));
    return part;
}

static void expect_same_size(rm_call *call, const rm_image *drawing, const rm_image *mask)
{
    if (mask->width != drawing->width || mask->height != drawing->height)
        rm_fail(call, "the mask is %dx%d and the drawing is %dx%d; save both at one size",
                mask->width, mask->height, drawing->width, drawing->height);
}

static struct cut read_cut(rm_call *call, const rm_image *drawing, rm_value parts, rm_value options)
{
    if (rm_count(parts) > PART_LIMIT)
        rm_fail(call, "it is cut into %zu parts; the limit is %d", rm_count(parts), PART_LIMIT);
    struct cut cut = {call, drawing, .width = drawing->width, .height = drawing->height};
    cut.bleed = rm_integer_in(call, rm_get(options, "bleed"), 0, MARGIN_LIMIT, "bleed");
    cut.snap = rm_integer_in(call, rm_get(options, "snap"), 0, MARGIN_LIMIT, "snap");
    cut.pixel_art = rm_get(options, "pixel_art").boolean;
    cut.follows_lines = rm_get(options, "lines").boolean;
    if (rm_get(options, "mask").type == RM_IMAGE) {
        cut.mask = rm_get(options, "mask").image;
        expect_same_size(call, drawing, cut.mask);
    }

    cut.part_count = (int)rm_count(parts);
    cut.parts = rm_alloc(call, rm_count(parts), sizeof *cut.parts);
    for (size_t i = 0; i < rm_count(parts); i++)
        cut.parts[i] = read_part(&cut, rm_item(parts, i));
    cut.owners = rm_alloc(call, image_pixel_count(cut.drawing), sizeof *cut.owners);
    cut.strays = rm_alloc(call, image_pixel_count(cut.drawing), sizeof *cut.strays);
    return cut;
}

static rm_value describe_part(const struct cut *cut, int index)
{
    rm_call *call = cut->call;
    const struct part *part = &cut->parts[index];
    rm_value result = part->owned_count > 0 ? lift_part(cut, index) : rm_new_table(call);
    rm_set(call, result, "pixels", rm_number((double)part->owned_count));
    rm_set(call, result, "overlap", rm_number(part->overlap));

    uint8_t tint[COLOURS];
    part_tint(index, tint);
    rm_set(call, result, "tint",
           rm_string(rm_format(call, "#%02x%02x%02x", tint[RED], tint[GREEN], tint[BLUE])));
    if (part->stray_count > 0) {
        int box[] = {part->strays.left, part->strays.top, part->strays.right, part->strays.bottom};
        rm_set(call, result, "strays", rm_number((double)part->stray_count));
        rm_set(call, result, "stray_box",
               numbers_list_of_ints(call, box, sizeof box / sizeof *box));
    }
    return result;
}

static rm_value cut_parts(rm_call *call, const rm_value *arguments)
{
    struct cut cut = read_cut(call, arguments[0].image, arguments[1], arguments[2]);
    claim_pixels(&cut);
    spread_owners(&cut);
    measure_joints(&cut);

    rm_value parts = rm_new_table(call);
    for (int i = 0; i < cut.part_count; i++)
        rm_push(call, parts, describe_part(&cut, i));
    rm_value result = rm_new_table(call);
    rm_set(call, result, "parts", parts);
    rm_set(call, result, "scraps", list_scraps(&cut));
    if (rm_get(arguments[2], "borders").boolean)
        rm_set(call, result, "borders", list_borders(&cut));
    rm_set(call, result, "picture", draw_owners(&cut));
    return result;
}

static rm_value distances(rm_call *call, const rm_value *arguments)
{
    const rm_image *drawing = arguments[0].image;
    struct path points = read_path(call, arguments[1]);
    rm_value list = rm_new_table(call);
    for (size_t i = 0; i < points.count; i++) {
        struct point point = points.points[i];
        struct offset pixel;
        if (!nearest_solid(drawing, point, 2 * COORDINATE_LIMIT, &pixel))
            rm_fail(call, "nothing in the drawing is opaque; if it has a mask, the figure must be "
                          "white there and the paper black");
        double across = fmax(0, fmax(pixel.x - point.x, point.x - (pixel.x + 1)));
        double down = fmax(0, fmax(pixel.y - point.y, point.y - (pixel.y + 1)));
        rm_push(call, list, rm_number(sqrt(across * across + down * down)));
    }
    return list;
}

static rm_value snap(rm_call *call, const rm_value *arguments)
{
    const rm_image *drawing = arguments[0].image;
    struct point point = read_point(call, arguments[1]);
    struct offset pixel;
    for (int reach = 2; !nearest_solid(drawing, point, reach, &pixel); reach *= 2)
        if (reach > 2 * COORDINATE_LIMIT)
            rm_fail(call, "nothing in the drawing is opaque");
    return numbers_list_of_ints(call, (int[]){pixel.x, pixel.y}, 2);
}

static rm_value isolate(rm_call *call, const rm_value *arguments)
{
    expect_same_size(call, arguments[0].image, arguments[1].image);
    return isolate_figure(call, arguments[0].image, arguments[1].image);
}

RM_PLUGIN(
    "Cuts one drawing into parts.",
    {"parts", "Gives every pixel to a part, closes the joints and fills what was hidden.",
     "{ picture, parts = { { image, x, y, pixels, overlap, tint, strays, stray_box, backing }... "
     "}, scraps = { { part, from, pixels, x, y }... }, "
     "borders? = { { x, y, front, rear, is_line }... } }",
     cut_parts,
     RM_PARAMETERS(
         {"drawing", RM_IMAGE, "The figure, on transparency."},
         {"parts", RM_TABLE,
          "Back to front: "
          "{ pivot, parent, bones, polygons, colour, stencil, behind, overlap, radius, fill }."},
         {"options", RM_TABLE, "How to cut.",
          .fields = RM_PARAMETERS(
              {"mask", RM_IMAGE | RM_OPTIONAL, "Shows each part that has a colour in that colour."},
              {"bleed", RM_NUMBER, "How many pixels a part runs on under its neighbours.", "2"},
              {"snap", RM_NUMBER, "How many pixels beside the art a bone may run.", "8"},
              {"lines", RM_BOOLEAN, "Borders follow the drawing's lines.", "false"},
              {"borders", RM_BOOLEAN, "Lists the pixels at which parts meet.", "false"},
              {"pixel_art", RM_BOOLEAN, "Filling makes no new colours.", "false"})})},
    {"distances", "Measures how far points are from the silhouette.", "a list; 0 is inside",
     distances,
     RM_PARAMETERS({"drawing", RM_IMAGE, "The figure, on transparency."},
                   {"points", RM_TABLE, "A list of { x, y }."})},
    {"snap", "Finds a pixel of the silhouette at or near a point.", "{ x, y }", snap,
     RM_PARAMETERS({"drawing", RM_IMAGE, "The figure, on transparency."},
                   {"point", RM_TABLE, "{ x, y }."})},
    {"isolate", "Takes the paper away from around a figure.", "an image", isolate,
     RM_PARAMETERS({"drawing", RM_IMAGE, "The figure, on paper."},
                   {"silhouette", RM_IMAGE, "White for the figure, and black for the paper."})});
