/* Draws a pack with pixman, for tests/bench/bake.lua.
 *
 *     bench_pixman draw PACK SIDE SCALE X Y      seconds for one clip: rigmill's, then pixman's
 *     bench_pixman sheets PACK SIDE SCALE X Y    seconds for every sheet, with libpng
 */
#include <math.h>
#include <pixman.h>
#include <png.h>
#include <rigpack.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/raster/triangles.h"
#include "support/steps.h"

enum {
    ARGUMENT_COUNT = 7,
    FPS = 60,
    DRAWN_FRAMES = 240,
    COLUMNS = 4,
    CHANNELS = 4
};

struct stage {
    struct arena arena;
    rm_value file;
    rig_pack *pack;
    pixman_image_t **images;
    rig_matrix *bones;
    rig_triangles list;
    int side;
    double scale, x, y;
};

static void *allocate(int count, size_t size)
{
    void *memory = calloc((size_t)count + 1, size);
    if (!memory)
        exit(EXIT_FAILURE);
    return memory;
}

static void load_page(struct stage *stage, int index)
{
    rig_bytes png = rig_page(stage->pack, index).png;
    rm_value arguments = VALUE_LIST(&stage->arena, blob_of(&stage->arena, png.data, png.size));
    const rm_image *page = step_call(&stage->arena, "image.decode", arguments).value.image;
    size_t stride = (size_t)page->width * CHANNELS;
    for (size_t i = 0; i < stride * (size_t)page->height; i++)
        if (i % CHANNELS != 3)
            page->pixels[i] = (uint8_t)(page->pixels[i] * page->pixels[i | 3] / 255);
    for (int i = 0; i < rig_count(stage->pack, RIG_IMAGES); i++) {
        rig_image_info image = rig_image(stage->pack, i);
        if (image.page != index)
            continue;
        void *start = page->pixels + (size_t)image.y * stride + (size_t)image.x * CHANNELS;
        stage->images[i] = pixman_image_create_bits(PIXMAN_a8r8g8b8, image.width, image.height,
                                                    start, (int)stride);
        pixman_image_set_filter(stage->images[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
}

/* `m` takes pixels of the trimmed image to the pose. False if it is flat. */
static bool transform_image(struct stage *stage, int image, rig_matrix m)
{
    double scale = stage->scale;
    struct pixman_f_transform inverse,
        forward = {{{m.a * scale, m.b * scale, m.x * scale + stage->x},
                    {m.c * scale, m.d * scale, m.y * scale + stage->y},
                    {0, 0, 1}}};
    struct pixman_transform fixed;
    return pixman_f_transform_invert(&inverse, &forward) &&
           pixman_transform_from_pixman_f_transform(&fixed, &inverse) &&
           pixman_image_set_transform(stage->images[image], &fixed);
}

static void draw_mesh(struct stage *stage, const rig_shape *shape, pixman_image_t *target)
{
    struct triangles triangles = triangles_of(stage->pack, &stage->list, shape);
    for (int i = 0; i < triangles.count; i++) {
        struct corner corners[TRIANGLE_CORNERS];
        pixman_point_fixed_t points[TRIANGLE_CORNERS];
        triangles_get(&triangles, i, corners);
        for (int at = 0; at < TRIANGLE_CORNERS; at++)
            points[at] = (pixman_point_fixed_t){
                pixman_double_to_fixed(corners[at].x * stage->scale + stage->x),
                pixman_double_to_fixed(corners[at].y * stage->scale + stage->y)};
        if (transform_image(stage, shape->quad.image, triangles_matrix(corners)))
            pixman_composite_triangles(PIXMAN_OP_OVER, stage->images[shape->quad.image], target,
                                       PIXMAN_a8, 0, 0, 0, 0, 1,
                                       &(pixman_triangle_t){points[0], points[1], points[2]});
    }
}

static void draw_quad(struct stage *stage, const rig_quad *quad, pixman_image_t *target)
{
    double scale = stage->scale, box[] = {stage->side, stage->side, 0, 0};
    for (int i = 0; i < 8; i++) {
        double place = quad->corners[i] * scale + (i % 2 ? stage->y : stage->x);
        box[i % 2] = fmax(fmin(box[i % 2], floor(place)), 0);
        box[i % 2 + 2] = fmin(fmax(box[i % 2 + 2], ceil(place)), stage->side);
    }
    rig_matrix m = quad->matrix;
    m.x = quad->corners[0];
    m.y = quad->corners[1];
    if (!transform_image(stage, quad->image, m))
        return;
    int x = (int)box[0], y = (int)box[1];
    pixman_image_composite32(PIXMAN_OP_OVER, stage->images[quad->image], NULL, target, x, y, 0, 0,
                             x, y, (int)box[2] - x, (int)box[3] - y);
}

/* One frame below another. */
static pixman_image_t *draw_sheet(struct stage *stage, rig_pose_desc desc, int frames)
{
    pixman_image_t *sheet =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, stage->side, stage->side * frames, NULL, 0);
    for (int frame = 0; frame < frames; frame++) {
        desc.seconds = (float)frame / FPS;
        rig_pose(stage->pack, &desc, stage->bones);
        stage->list.used = (rig_room){0};
        int count = rig_draw_triangles(stage->pack, &desc, stage->bones, &stage->list);
        uint32_t *cell =
            pixman_image_get_data(sheet) + (ptrdiff_t)frame * stage->side * stage->side;
        pixman_image_t *target = pixman_image_create_bits(PIXMAN_a8r8g8b8, stage->side, stage->side,
                                                          cell, stage->side * CHANNELS);
        for (const rig_shape *shape = stage->list.shapes; count-- > 0; shape++) {
            if (shape->index_count > 0 && triangles_is_quad(shape))
                draw_quad(stage, &shape->quad, target);
            else if (shape->index_count > 0)
                draw_mesh(stage, shape, target);
        }
        pixman_image_unref(target);
    }
    return sheet;
}

static void write_sheet(pixman_image_t *sheet)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)pixman_image_get_width(sheet),
                       .height = (png_uint_32)pixman_image_get_height(sheet),
                       .format = PNG_FORMAT_RGBA};
    if (!png_image_write_to_file(&image, "/dev/null", 0, pixman_image_get_data(sheet), 0, NULL))
        exit(EXIT_FAILURE);
    pixman_image_unref(sheet);
}

static void write_sheets(struct stage *stage)
{
    for (int variant = -1; variant < rig_count(stage->pack, RIG_VARIANTS); variant++) {
        int bones = rig_count(stage->pack, RIG_BONES);
        uint8_t *off = allocate(bones, 1);
        if (variant >= 0)
            rig_select_variant(stage->pack, variant, off);
        bool is_whole_again = variant >= 0 && !memchr(off, 1, (size_t)bones);
        for (int i = 0; !is_whole_again && i < rig_count(stage->pack, RIG_CLIPS); i++) {
            rig_pose_desc desc = {.clip = rig_clip_at(stage->pack, i), .off = off};
            int frames = (int)lroundf(rig_about_clip(stage->pack, desc.clip).duration * FPS);
            write_sheet(draw_sheet(stage, desc, frames));
        }
        free(off);
    }
}

static double time_rigmill(struct stage *stage)
{
    struct arena *arena = &stage->arena;
    rm_value poses = value_table(arena), canvas = value_table(arena), times = value_table(arena);
    for (int frame = 0; frame < DRAWN_FRAMES; frame++)
        value_push(arena, times, rm_number((double)frame / FPS));
    value_set(arena, poses, "clip", rm_string(rig_name(stage->pack, RIG_CLIPS, 0)));
    value_set(arena, poses, "times", times);
    value_set(arena, canvas, "width", rm_number(stage->side));
    value_set(arena, canvas, "height", rm_number(stage->side));
    value_set(arena, canvas, "scale", rm_number(stage->scale));
    value_set(arena, canvas, "columns", rm_number(COLUMNS));
    value_set(arena, canvas, "origin", VALUE_LIST(arena, rm_number(stage->x), rm_number(stage->y)));
    double began = seconds_now();
    if (step_call(arena, "bake.draw", VALUE_LIST(arena, stage->file, poses, canvas)).failure)
        exit(EXIT_FAILURE);
    return seconds_now() - began;
}

int main(int count, char **arguments)
{
    static struct stage stage;
    if (count != ARGUMENT_COUNT)
        return EXIT_FAILURE;
    stage.file = blob_of_file(&stage.arena, arguments[2]);
    stage.side = (int)strtod(arguments[3], NULL);
    stage.scale = strtod(arguments[4], NULL);
    stage.x = strtod(arguments[5], NULL);
    stage.y = strtod(arguments[6], NULL);
    if (rig_load(&stage.pack, (rig_bytes){stage.file.blob->data, stage.file.blob->size}, NULL))
        return EXIT_FAILURE;
    bool drawing = strcmp(arguments[1], "draw") == 0;
    if (drawing)
        printf("%f ", time_rigmill(&stage));

    double began = seconds_now();
    stage.images = allocate(rig_count(stage.pack, RIG_IMAGES), sizeof(void *));
    stage.bones = allocate(rig_count(stage.pack, RIG_BONES), sizeof *stage.bones);
    rig_room room = rig_triangles_room(stage.pack);
    stage.list = (rig_triangles){room, allocate(room.vertices, sizeof(float[2])),
                                 allocate(room.vertices, sizeof(float[2])),
                                 .indices = allocate(room.indices, sizeof(uint32_t)),
                                 .shapes = allocate(room.shapes, sizeof(rig_shape))};
    for (int page = 0; page < rig_count(stage.pack, RIG_PAGES); page++)
        load_page(&stage, page);
    if (drawing)
        draw_sheet(&stage, (rig_pose_desc){.clip = rig_clip_at(stage.pack, 0)}, DRAWN_FRAMES);
    else
        write_sheets(&stage);
    printf("%f\n", seconds_now() - began);
    return EXIT_SUCCESS;
}
