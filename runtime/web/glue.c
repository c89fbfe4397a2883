/* What the ES module needs beside rigpack.h. WebAssembly passes only numbers, so JavaScript hands
 * over a struct's fields one by one, and the compiler stays the one who knows where they go. The
 * structs that JavaScript reads or writes in place have their layouts asserted here. */
#include <stdlib.h>

#include "chunks.h"
#include "rigground.h"
#include "rigplayer.h"

#define WORDS(bytes) ((bytes) / sizeof(int32_t))
#define AT(type, field, word) _Static_assert(WORDS(offsetof(type, field)) == (word), #field)
#define SIZE(type, words) _Static_assert(WORDS(sizeof(type)) == (words), #type)

SIZE(rig_matrix, 6);
AT(rig_quad, uv, 8);
AT(rig_quad, colour, 12);
AT(rig_quad, matrix, 16);
AT(rig_quad, page, 22);
AT(rig_quad, image, 23);
AT(rig_quad, slot, 24);
AT(rig_quad, blend, 25);
SIZE(rig_shape, 36);
AT(rig_shape, dark, 26);
AT(rig_shape, mesh, 30);
AT(rig_shape, is_clipped, 31);
AT(rig_shape, first_vertex, 32);
AT(rig_shape, first_index, 34);
AT(rig_shape, index_count, 35);
AT(rig_triangles, positions, 4);
AT(rig_triangles, uvs, 5);
AT(rig_triangles, indices, 8);
AT(rig_triangles, shapes, 10);
AT(rig_triangles, used.vertices, 12);
AT(rig_triangles, used.shapes, 15);
SIZE(rig_mark, 15);
AT(rig_mark, corners, 6);
SIZE(rig_event, 4);
AT(rig_event, text, 1);
AT(rig_event, time, 2);
AT(rig_event, number, 3);
AT(rig_pack_info, pixel_art, 2);
AT(rig_pack_info, ground_x, 3);
AT(rig_pack_info, shadow_width, 5);
AT(rig_pack_info, height, 6);
AT(rig_clip_info, duration, 1);
AT(rig_clip_info, loop, 2);
AT(rig_clip_info, stride, 5);
AT(rig_page_info, png.size, 1);
AT(rig_image_info, x, 1);
AT(rig_image_info, width, 3);
AT(rig_image_info, left, 5);
SIZE(rig_notice, 5);
AT(rig_notice, kind, 4);
AT(rig_player_info, seconds, 1);
AT(rig_player_info, finished, 2);
AT(rig_player_info, state, 3);
AT(rig_player_info, gait, 4);
AT(rig_gait, phase, 8);
AT(rig_gait, rate, 9);
AT(rig_gait, capped, 10);
AT(rig_gait, heading, 11);
AT(rig_gait, warp, 12);
SIZE(rig_world, 11);
AT(rig_world, tiles.first, 3);
AT(rig_world, obstacles, 9);
SIZE(rig_obstacle, 14);
AT(rig_obstacle, box, 1);
AT(rig_obstacle, open, 5);
AT(rig_obstacle, surface, 8);
SIZE(rig_actor, 14);
AT(rig_actor, ignored, 5);
AT(rig_actor, grounded.kind, 6);
AT(rig_actor, grounded.obstacle, 7);
AT(rig_actor, blocked, 12);
AT(rig_actor, crushed, 13);
AT(rig_stance, narrow, 3);
_Static_assert(RIG_OUTFIT_LIMIT == 30 && RIG_PARAMETERS == 11, "the limit and kinds of pack.js");
_Static_assert(RIG_UNIT == 4096 && RIG_RANGE >> 30 == 1, "the scale of world.js");
_Static_assert(RIG_BOARD_NORMAL == 1 && RIG_BOARD_SCAFFOLD == 2, "the masks of world.js");

/* Opening ------------------------------------------------------------------------------------ */

static rig_error error;

const char *web_error(void)
{
    return error.message;
}

void web_fail(rig_status status)
{
    rig_fail(&error, status, NULL);
}

/* The size of the pack once inflated, or 0 if its chunks are malformed or past the limits. */
size_t web_plain_size(const void *file, size_t size)
{
    rig_chunk_walk walk = rig_walk_start((rig_bytes){file, size}, &error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);)
        continue;
    return error.status == RIG_OK ? walk.plain_size : 0;
}

/* The caller frees the pack, and then `plain`. */
rig_pack *web_open(const void *plain, size_t plain_size)
{
    rig_bytes bytes = {plain, plain_size};
    rig_pack *pack = NULL;
    size_t size;
    if (rig_open_size(bytes, &size, &error) != RIG_OK)
        return NULL;
    void *memory = malloc(size);
    if (!memory)
        web_fail(RIG_NO_MEMORY);
    else if (rig_open(&pack, bytes, memory, size, &error) != RIG_OK)
        free(memory);
    return pack;
}

/* Describing a pose -------------------------------------------------------------------------- */

/* How a description and a figure both begin. */
typedef struct web_wearer {
    union {
        rig_pose_desc desc;
        rig_figure figure;
    };
    rig_outfit outfit;
} web_wearer;

rig_outfit *web_outfit_of(web_wearer *wearer)
{
    return &wearer->outfit;
}

/* After the description comes room for the player's layers, the game's, and its overrides. */
size_t web_desc_size(size_t layers, size_t overrides)
{
    return sizeof(web_wearer) + (RIG_PLAYER_LAYERS + layers) * sizeof(rig_layer) +
           overrides * sizeof(rig_override);
}

void web_describe(rig_player *player, web_wearer *wearer, int layers, const rig_skin *skin,
                  const uint8_t *off, float x, float y, float scale, int mirror)
{
    rig_pose_desc *desc = &wearer->desc;
    *desc =
        (rig_pose_desc){.skin = skin, .off = off, .x = x, .y = y, .scale = scale, .mirror = mirror};
    rig_player_describe(player, desc, (rig_layer *)(wearer + 1));
    desc->overrides = (const rig_override *)(desc->layers + RIG_PLAYER_LAYERS + layers);
}

const rig_player_info *web_about_player(const rig_player *player)
{
    static rig_player_info about;
    about = rig_about_player(player);
    return &about;
}

void web_add_layer(rig_pose_desc *desc, const rig_clip *clip, float seconds, float weight, int mode,
                   const uint8_t *mask, float *turns)
{
    ((rig_layer *)desc->layers)[desc->layer_count++] =
        (rig_layer){clip, seconds, weight, mode, mask, turns};
}

void web_add_override(rig_pose_desc *desc, int bone, int property, float value, int add)
{
    ((rig_override *)desc->overrides)[desc->override_count++] =
        (rig_override){bone, property, value, add};
}

const rig_goal *web_goal(int bone, float x, float y, float tip_x, float tip_y, int bend)
{
    static rig_goal goal;
    goal = (rig_goal){bone, x, y, tip_x, tip_y, bend};
    return &goal;
}

/* Figures ------------------------------------------------------------------------------------ */

size_t web_figure_size(void)
{
    return sizeof(web_wearer);
}

/* Keeps the figure's walk, and how it stands. */
void web_describe_figure(rig_figure *figure, const rig_skin *skin, const rig_tool *tool,
                         const rig_clip *clip, float seconds, int facing, float aim_x, float aim_y,
                         float x, float y, float scale)
{
    *figure = (rig_figure){.skin = skin,
                           .tool = tool,
                           .clip = clip,
                           .seconds = seconds,
                           .facing = facing,
                           .aim_x = aim_x,
                           .aim_y = aim_y,
                           .x = x,
                           .y = y,
                           .scale = scale,
                           .sink = figure->sink,
                           .ground = {figure->ground[0], figure->ground[1]},
                           .walk = figure->walk};
}

/* Drawing ------------------------------------------------------------------------------------ */

enum {
    FIRST_VERTICES = 1024,
    MOST_VERTICES = 1 << 24,
    INDICES_EACH = 6, /* a mesh has fewer than two triangles for each vertex */
    VERTICES_EACH = 4 /* of a shape */
};

/* One for all characters. It grows on demand, since with clipping the most that a pack could need
 * is far more than it does. */
static rig_triangles list;

static int grow_list(void)
{
    int32_t vertices = list.room.vertices > 0 ? 2 * list.room.vertices : FIRST_VERTICES;
    rig_room room = {vertices, INDICES_EACH * vertices, 0, vertices / VERTICES_EACH};
    size_t each =
        2 * sizeof(float[2]) + INDICES_EACH * sizeof(uint32_t) + sizeof(rig_shape) / VERTICES_EACH;
    float *memory = vertices <= MOST_VERTICES ? malloc((size_t)vertices * each) : NULL;
    if (!memory)
        return 0;
    free(list.positions);
    list = (rig_triangles){room, memory, .uvs = memory + 2 * vertices};
    list.indices = (uint32_t *)(list.uvs + 2 * vertices);
    list.shapes = (rig_shape *)(list.indices + room.indices);
    return 1;
}

/* Lists a pose; or with no description, poses a figure and lists that. The next call overwrites the
 * result, which is NULL if memory ran out. */
const rig_triangles *web_draw(const rig_pack *pack, const rig_pose_desc *desc,
                              const rig_figure *figure, rig_matrix *bones, int shadows)
{
    do {
        list.used = (rig_room){0};
        list.shadows = shadows;
        if (list.shapes && (desc ? rig_draw_triangles(pack, desc, bones, &list)
                                 : rig_draw_figure_triangles(pack, figure, bones, &list)) >= 0)
            return &list;
    } while (grow_list());
    return NULL;
}
