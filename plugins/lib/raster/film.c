#include "lib/raster/film.h"

#include <float.h>
#include <sys/param.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "lib/raster/packs.h"

enum {
    MOST_FRAMES = 100000,
    FARTHEST_ORIGIN = 10000000
};

#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e4
#define MOST_SHEET_PIXELS (1 << 28)

const rm_parameter film_poses[] = {
    {"clip", RM_STRING | RM_OPTIONAL, "Without one, the rest pose."},
    {"times", RM_TABLE, "Of each frame, in seconds."},
    {"skin", RM_STRING | RM_OPTIONAL, "By default the first."},
    {"variant", RM_STRING | RM_OPTIONAL, "A named set of bones to switch off."},
    {"off", RM_TABLE | RM_OPTIONAL, "Further bones to switch off."},
    {"pictures", RM_TABLE | RM_OPTIONAL,
     "For each image of the pack, its pixels; no page is read."},
    FIGURE_FIELDS,
    {0}};

const rm_parameter film_canvas[] = {
    {"width", RM_NUMBER, "Of a frame."},
    {"height", RM_NUMBER, "Of a frame."},
    {"origin", RM_TABLE, "The x and y at which the pack's origin lands."},
    {"scale", RM_NUMBER, "Pixels for each of the pack's.", "1"},
    {"sampling", RM_STRING, "bilinear, nearest, rotsprite, or auto: as the pack says.", "auto"},
    {"background", RM_TABLE | RM_OPTIONAL, "Red, green, blue and alpha, from 0 to 255."},
    {"map", RM_STRING | RM_OPTIONAL, "normal, emission or mask, if the pictures are such maps."},
    {"columns", RM_NUMBER, "Frames across a sheet.", "1"},
    {"rows", RM_NUMBER | RM_OPTIONAL, "The most on one sheet."},
    {"portable", RM_BOOLEAN, "Uses no vector extension; the pixels are the same.", "false"},
    {0}};

struct film film_open(rm_call *call, rm_value pack, rm_value poses)
{
    rm_value times = rm_get(poses, "times");
    if (rm_count(times) < 1 || rm_count(times) > MOST_FRAMES)
        rm_fail(call, "there are %zu frames; there must be from 1 to %d", rm_count(times),
                MOST_FRAMES);
    struct film film = {call, packs_open(call, pack), .frame_count = (int)rm_count(times)};
    film.textures = textures_new(call, film.pack, rm_get(poses, "pictures"));
    film.desc = packs_describe_pose(call, film.pack, poses);
    film.figure = packs_describe_figure(call, film.pack, poses);
    film.times = rm_alloc(call, rm_count(times), sizeof *film.times);
    for (size_t i = 0; i < rm_count(times); i++)
        film.times[i] = (float)rm_number_in(call, rm_item(times, i), -FLT_MAX, FLT_MAX, "a time");
    film.bones = rm_alloc(call, (size_t)rig_count(film.pack, RIG_BONES), sizeof *film.bones);
    film.list = packs_new_triangles(call, film.pack);
    return film;
}

void film_seek(struct film *film, int frame)
{
    film->desc.seconds = film->times[frame];
    packs_pose_triangles(film->call, film->pack, &film->desc, film->figure, film->bones,
                         &film->list);
}

static enum sampling find_sampling(const struct film *film, const char *name)
{
    static const char *const names[] = {"bilinear", "nearest", "rotsprite"};
    if (strcmp(name, "auto") == 0)
        return rig_about(film->pack).pixel_art ? SAMPLING_NEAREST : SAMPLING_BILINEAR;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i]) == 0)
            return (enum sampling)i;
    rm_fail(film->call, "there is no sampling \"%s\"; use bilinear, nearest or rotsprite", name);
}

static enum content find_content(rm_call *call, rm_value map)
{
    static const char *const names[] = {"normal", "emission", "mask"};
    if (map.type == RM_NIL)
        return CONTENT_COLOUR;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(map.string, names[i]) == 0)
            return (enum content)(CONTENT_NORMAL + i);
    rm_fail(call, "there is no map \"%s\"; use normal, emission or mask", map.string);
}

static int side_of(rm_call *call, rm_value canvas, const char *name)
{
    return rm_integer_in(call, rm_get(canvas, name), 1, RM_IMAGE_SIDE_LIMIT, name);
}

static double origin_of(rm_call *call, rm_value canvas, size_t axis)
{
    rm_value place = rm_item(rm_get(canvas, "origin"), axis);
    return rm_number_in(call, place, -FARTHEST_ORIGIN, FARTHEST_ORIGIN, "the origin");
}

struct view film_view(const struct film *film, rm_value canvas)
{
    rm_call *call = film->call;
    struct view view = {.width = side_of(call, canvas, "width")};
    view.height = side_of(call, canvas, "height");
    images_check_size(call, view.width, view.height);
    view.origin_x = origin_of(call, canvas, 0);
    view.origin_y = origin_of(call, canvas, 1);
    view.scale = rm_number_in(call, rm_get(canvas, "scale"), LEAST_SCALE, MOST_SCALE, "scale");
    view.sampling = find_sampling(film, rm_get(canvas, "sampling").string);
    view.content = find_content(call, rm_get(canvas, "map"));
    rm_value colour = rm_get(canvas, "background");
    for (size_t i = 0; colour.type != RM_NIL && i < sizeof view.background; i++)
        view.background[i] = (uint8_t)rm_integer_in(call, rm_item(colour, i), 0, 255, "a channel");
    return view;
}

/* Nearly all of a sheet gets drawn on, and faulting it in by small pages takes a third of the time.
 * Large pages are only a hint, which the kernel may refuse. */
static rm_value new_sheet(rm_call *call, int64_t width, int64_t height)
{
    rm_value sheet = rm_new_image(call, width, height);
#ifdef MADV_HUGEPAGE
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (size_t)(width * height) * RM_PIXEL_BYTES;
    size_t lead = -(uintptr_t)sheet.image->pixels % page;
    if (size > lead + page)
        madvise(sheet.image->pixels + lead, (size - lead) / page * page, MADV_HUGEPAGE);
#endif
    return sheet;
}

struct sheets film_sheets(const struct film *film, rm_value canvas)
{
    rm_call *call = film->call;
    struct sheets sheets = {rm_new_table(call), side_of(call, canvas, "width")};
    sheets.height = side_of(call, canvas, "height");
    int most_columns = side_of(call, canvas, "columns");
    sheets.columns = MIN(most_columns, film->frame_count);
    sheets.frames_each = rm_get(canvas, "rows").type == RM_NIL
                             ? film->frame_count
                             : sheets.columns * side_of(call, canvas, "rows");
    if ((int64_t)sheets.width * sheets.height * film->frame_count > MOST_SHEET_PIXELS)
        rm_fail(call,
                "%d frames of %dx%d are past the limit of %d pixels; lower the size or the "
                "frame rate",
                film->frame_count, sheets.width, sheets.height, MOST_SHEET_PIXELS);
    for (int left = film->frame_count; left > 0; left -= sheets.frames_each) {
        int64_t rows = (MIN(left, sheets.frames_each) + sheets.columns - 1) / sheets.columns;
        int64_t columns = MIN(left, sheets.columns);
        rm_push(call, sheets.images, new_sheet(call, columns * sheets.width, rows * sheets.height));
    }
    return sheets;
}

struct canvas film_cell(const struct sheets *sheets, int frame)
{
    const rm_image *image = rm_item(sheets->images, (size_t)(frame / sheets->frames_each)).image;
    int cell = frame % sheets->frames_each;
    size_t x = (size_t)(cell % sheets->columns) * (size_t)sheets->width;
    size_t y = (size_t)(cell / sheets->columns) * (size_t)sheets->height;
    size_t stride = (size_t)image->width * RM_PIXEL_BYTES;
    return (struct canvas){image->pixels + y * stride + x * RM_PIXEL_BYTES, stride};
}
