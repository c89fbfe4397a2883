#include "lib/base/pixel.h"
#include "lib/png/encode.h"
#include "page.h"
#include "runs.h"

enum {
    MARGIN_LIMIT = 256,
    REACH_LIMIT = 1024
};

static int read_whole(rm_call *call, rm_value table, const char *key, int low, int high)
{
    return rm_integer_in(call, rm_get(table, key), low, high, key);
}

/* Each rectangle holds an image, its extrusion and the padding after it. The last padding of a
 * row may hang over the border. */
struct spacing {
    int padding, border, extrusion;
    int side; /* of the room for rectangles on a page */
};

static rm_value describe_page(rm_call *call, const struct rectangle *rectangles, size_t count,
                              struct extent extent, struct spacing spacing)
{
    rm_value page = rm_new_table(call), places = rm_new_table(call);
    for (size_t i = 0; i < count; i++) {
        if (!rectangles[i].placed)
            continue;
        rm_value place = rm_new_table(call);
        rm_set(call, place, "index", rm_number((double)rectangles[i].index + 1));
        rm_set(call, place, "x", rm_number(rectangles[i].x + spacing.border + spacing.extrusion));
        rm_set(call, place, "y", rm_number(rectangles[i].y + spacing.border + spacing.extrusion));
        rm_push(call, places, place);
    }
    rm_set(call, page, "width", rm_number(extent.width - spacing.padding + 2 * spacing.border));
    rm_set(call, page, "height", rm_number(extent.height - spacing.padding + 2 * spacing.border));
    rm_set(call, page, "places", places);
    return page;
}

static size_t drop_placed(struct rectangle *rectangles, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!rectangles[i].placed)
            rectangles[kept++] = rectangles[i];
    return kept;
}

static struct spacing read_spacing(rm_call *call, rm_value options)
{
    struct spacing spacing = {read_whole(call, options, "padding", 0, MARGIN_LIMIT),
                              read_whole(call, options, "border", 0, MARGIN_LIMIT),
                              read_whole(call, options, "extrude", 0, MARGIN_LIMIT),
                              read_whole(call, options, "size", 1, RM_IMAGE_SIDE_LIMIT)};
    spacing.side += spacing.padding - 2 * spacing.border;
    return spacing;
}

static struct rectangle *read_rectangles(rm_call *call, rm_value sizes, struct spacing spacing)
{
    int margin = 2 * spacing.extrusion + spacing.padding;
    struct rectangle *rectangles = rm_alloc(call, rm_count(sizes), sizeof *rectangles);
    for (size_t i = 0; i < rm_count(sizes); i++) {
        rm_value size = rm_item(sizes, i), rank = rm_get(size, "rank");
        rectangles[i] =
            (struct rectangle){read_whole(call, size, "width", 1, RM_IMAGE_SIDE_LIMIT) + margin,
                               read_whole(call, size, "height", 1, RM_IMAGE_SIDE_LIMIT) + margin, i,
                               rank.type == RM_NUMBER ? rank.number : 0};
    }
    return rectangles;
}

/* Overwrites the rectangles. */
static void add_tight_pages(rm_call *call, rm_value pages, struct rectangle *rectangles,
                            size_t count, struct spacing spacing)
{
    skyline_sort(rectangles, count);
    for (; count > 0; count = drop_placed(rectangles, count)) {
        struct extent extent = skyline_pack(call, rectangles, count, spacing.side);
        if (extent.width == 0) { /* only images larger than a page are left */
            extent = (struct extent){rectangles->width, rectangles->height};
            *rectangles = (struct rectangle){.index = rectangles->index, .placed = true};
        }
        rm_push(call, pages, describe_page(call, rectangles, count, extent, spacing));
    }
}

static rm_value arrange(rm_call *call, const rm_value *arguments)
{
    struct spacing spacing = read_spacing(call, arguments[1]);
    rm_value pages = rm_new_table(call);
    add_tight_pages(call, pages, read_rectangles(call, arguments[0], spacing),
                    rm_count(arguments[0]), spacing);
    return pages;
}

static rm_value deal(rm_call *call, const rm_value *arguments)
{
    struct spacing spacing = read_spacing(call, arguments[1]);
    struct run_rule rule = {spacing.side,
                            rm_number_in(call, rm_get(arguments[2], "slack"), 0, 1, "slack"),
                            (size_t)read_whole(call, arguments[2], "reach", 0, REACH_LIMIT)};
    struct rectangle *rectangles = read_rectangles(call, arguments[0], spacing);
    struct rectangle *oversize = rm_alloc(call, rm_count(arguments[0]), sizeof *oversize);
    size_t count = 0, oversize_count = 0;
    for (size_t i = 0; i < rm_count(arguments[0]); i++) {
        if (rectangles[i].width > rule.side || rectangles[i].height > rule.side)
            oversize[oversize_count++] = rectangles[i];
        else
            rectangles[count++] = rectangles[i];
    }
    rm_value pages = rm_new_table(call);
    for (size_t first = 0, length; first < count; first += length) {
        length = run_length(call, rectangles + first, count - first, rule);
        length = run_top_up(call, rectangles + first, count - first, length, rule);
        add_tight_pages(call, pages, rectangles + first, length, spacing);
    }
    add_tight_pages(call, pages, oversize, oversize_count, spacing);
    return pages;
}

static void lay_on_backdrop(rm_call *call, const rm_image *page, rm_value levels)
{
    uint8_t backdrop[COLOURS];
    for (size_t i = 0; i < COLOURS; i++)
        backdrop[i] = (uint8_t)rm_integer_in(call, rm_item(levels, i), 0, UINT8_MAX, "a level");
    page_make_opaque(page, backdrop);
}

static rm_value draw(rm_call *call, const rm_value *arguments)
{
    rm_value places = rm_get(arguments[0], "places"), options = arguments[1];
    int width = read_whole(call, arguments[0], "width", 1, 2 * RM_IMAGE_SIDE_LIMIT);
    int height = read_whole(call, arguments[0], "height", 1, 2 * RM_IMAGE_SIDE_LIMIT);
    int extrusion = read_whole(call, options, "extrude", 0, MARGIN_LIMIT);
    const rm_image *page = rm_new_image(call, width, height).image;
    for (size_t i = 0; i < rm_count(places); i++) {
        rm_value place = rm_item(places, i);
        const rm_image *image = rm_expect(call, rm_get(place, "image"), RM_IMAGE, "image").image;
        int x = read_whole(call, place, "x", extrusion, width - image->width - extrusion);
        int y = read_whole(call, place, "y", extrusion, height - image->height - extrusion);
        page_place(page, image, x, y, extrusion);
    }
    page_bleed(call, page, read_whole(call, options, "bleed", 0, MARGIN_LIMIT));
    if (rm_get(options, "backdrop").type != RM_NIL)
        lay_on_backdrop(call, page, rm_get(options, "backdrop"));
    struct png_encoding encoding = {read_whole(call, options, "level", 0, PNG_LEVEL_LIMIT),
                                    rm_get(options, "palette").boolean};
    return png_encode(call, page, encoding);
}

/* clang-format off */
#define EXTRUDE {"extrude", RM_NUMBER, "How often each image's edge is repeated around it.", "0"}
#define SPACING {"options", RM_TABLE, "In pixels.", .fields = RM_PARAMETERS( \
    {"size", RM_NUMBER, "The longest side of a page.", "2048"}, \
    {"padding", RM_NUMBER, "The gap between images.", "2"}, \
    {"border", RM_NUMBER, "The gap along the edges of a page.", "1"}, \
    EXTRUDE)}

RM_PLUGIN(
    "Packs images onto texture pages; pipelines.atlas puts these steps together.",
    {"arrange", "Lays rectangles out on tight pages. One larger than a page gets a page of its own.",
     "pages: { width, height, places = { { index, x, y }... } }", arrange,
     RM_PARAMETERS({"sizes", RM_TABLE, "A list of { width, height }."}, SPACING)},
    {"deal", "As arrange, but each page takes a run of the list, so a change stays on one page.",
     "pages, as from arrange", deal,
     RM_PARAMETERS({"sizes", RM_TABLE, "A list of { width, height, rank }; a page starts at a high rank."},
         SPACING,
         {"rule", RM_TABLE, "Where runs end.", .fields = RM_PARAMETERS(
             {"slack", RM_NUMBER, "The share of a page that may be given up for a higher rank.", "0"},
             {"reach", RM_NUMBER, "How many later rectangles are tried in a run's gaps.", "0"})})},
    {"page", "Draws a page and encodes it.", "a PNG, as a blob", draw,
     RM_PARAMETERS({"page", RM_TABLE, "{ width, height, places = { { image, x, y }... } }"},
         {"options", RM_TABLE, "How to draw it.", .fields = RM_PARAMETERS(
             EXTRUDE,
             {"bleed", RM_NUMBER, "How far colour is spread under zero alpha.", "1"},
             {"backdrop", RM_TABLE | RM_OPTIONAL, "{ r, g, b } where nothing lies; all is then opaque."},
             {"level", RM_NUMBER, "As for image.encode.", "0"},
             {"palette", RM_BOOLEAN, "As for image.encode.", "true"})})});
/* clang-format on */
