#include "sequels.h"

#include <rigpack.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/png/chunks.h"
#include "lib/png/encode.h"
#include "support/rigs.h"
#include "support/stb.h"

enum {
    LIST_ROOM = 1024,
    POSE_COUNT = 4,
    MOST_COMPARED_PIXELS = 1 << 18,
    PNG_DEPTH_AT = 24,
    PNG_COLOUR_AT = 25,
    PNG_WIDE_DEPTH = 16
};

void fuzz_require(bool holds, const char *claim)
{
    if (holds)
        return;
    fprintf(stderr, "ERROR: %s\n", claim);
    abort();
}

static void play_pack(struct arena *arena, const rig_pack *pack, rig_matrix *bones)
{
    rig_player *player = rig_player_start(pack, arena_alloc(arena, rig_player_size(pack), 1));
    for (int i = 0; i < 2 * POSE_COUNT; i++) {
        rig_notice notice;
        rig_layer layers[RIG_PLAYER_LAYERS];
        rig_pose_desc desc = {0};
        rig_player_set(player, i, 1);
        rig_player_steer(player, 50.0F * (float)i, (float)i);
        if (i == POSE_COUNT)
            rig_player_travel(player, NULL, 1);
        rig_player_update(player, 0.3F * (float)i, &notice, 1);
        rig_player_describe(player, &desc, layers);
        rig_pose(pack, &desc, bones);
    }
}

static void pose_pack(struct arena *arena, rm_value file, rm_value result)
{
    (void)result;
    rig_pack *pack;
    if (rig_load(&pack, (rig_bytes){file.blob->data, file.blob->size}, NULL) != RIG_OK)
        return;
    rig_matrix *bones = arena_alloc(arena, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_quad *quads = arena_alloc(arena, (size_t)rig_count(pack, RIG_SLOTS), sizeof *quads);
    rig_triangles list = rigs_new_list(arena, (rig_room){LIST_ROOM, LIST_ROOM, 2, LIST_ROOM});
    for (int i = 0; i < POSE_COUNT; i++) {
        rig_layer layer = {rig_clip_at(pack, i + 1), 0.1F, 0.3F * (float)i, .mode = i % 3};
        rig_pose_desc desc = {rig_clip_at(pack, i), 0.3F * (float)i, rig_skin_at(pack, i),
                              .layers = &layer, .layer_count = 1};
        rig_event event;
        rig_pose(pack, &desc, bones);
        rig_draw(pack, &desc, bones, quads);
        list.used = (rig_room){0};
        rig_draw_triangles(pack, &desc, bones, &list);
        rig_events(pack, desc.clip, 0, 3, &event, 1);
    }
    play_pack(arena, pack, bones);
    rig_free(pack);
}

static size_t image_bytes(const rm_image *image)
{
    return (size_t)image->width * (size_t)image->height * RM_PIXEL_BYTES;
}

/* It differs by design in two ways: it cuts 16-bit levels where rigmill rounds them, and it gives
 * stale memory for an index past the palette, where rigmill gives black. */
static void compare_with_stb(const rm_blob *file, const rm_image *ours)
{
    int width, height;
    uint8_t *theirs =
        stbi_load_from_memory(file->data, (int)file->size, &width, &height, NULL, RM_PIXEL_BYTES);
    if (!theirs)
        return;
    fuzz_require(width == ours->width && height == ours->height, "stb_image finds another size");
    int tolerance = file->data[PNG_DEPTH_AT] == PNG_WIDE_DEPTH;
    bool indexed = file->data[PNG_COLOUR_AT] == PNG_INDEXED;
    for (size_t at = 0; at < image_bytes(ours); at++) {
        const uint8_t *pixel = ours->pixels + at - at % RM_PIXEL_BYTES;
        bool may_be_stale = indexed && (pixel[0] | pixel[1] | pixel[2]) == 0;
        fuzz_require(may_be_stale || abs(ours->pixels[at] - theirs[at]) <= tolerance,
                     "stb_image finds other pixels");
    }
    stbi_image_free(theirs);
}

static void compress_and_read_back(struct arena *arena, rm_value image)
{
    rm_value options = value_table(arena);
    value_set(arena, options, "level", rm_number(PNG_LEVEL_QUICK));
    rm_value png = step_call(arena, "image.encode", VALUE_LIST(arena, image, options)).value;
    rm_value again = step_call(arena, "image.decode", VALUE_LIST(arena, png)).value;
    fuzz_require(again.type == RM_IMAGE && image_bytes(again.image) == image_bytes(image.image) &&
                     memcmp(again.image->pixels, image.image->pixels, image_bytes(image.image)) ==
                         0,
                 "the quick compressor changes the picture");
}

static void check_image(struct arena *arena, rm_value file, rm_value image)
{
    rm_value size = step_call(arena, "image.size", VALUE_LIST(arena, file)).value;
    fuzz_require(rm_get(size, "width").number == image.image->width &&
                     rm_get(size, "height").number == image.image->height,
                 "image.size disagrees with image.decode");
    bool is_png = memcmp(file.blob->data, "\x89PNG", 4) == 0;
    if (is_png && image.image->width * image.image->height <= MOST_COMPARED_PIXELS) {
        compare_with_stb(file.blob, image.image);
        compress_and_read_back(arena, image);
    }
}

/* Baking edits the document that it read, so the writer is a parser too. */
static void rewrite_gltf(struct arena *arena, rm_value file, rm_value motion)
{
    rm_value arguments = VALUE_LIST(arena, rm_get(motion, "bones"), value_table(arena), file);
    step_call(arena, "gltf.write", arguments);
}

void sequels_run(struct arena *arena, const char *reader, rm_value file, rm_value result)
{
    static const struct {
        const char *reader, *second_reader;
        void (*use)(struct arena *, rm_value file, rm_value result);
    } sequels[] = {{"pack.decode", .use = pose_pack},  {"image.decode", .use = check_image},
                   {"gltf.read", .use = rewrite_gltf}, {"aseprite.read", "aseprite.layers"},
                   {"psd.decode", "psd.merged"},       {"krita.decode", "krita.merged"},
                   {"ora.decode", "ora.merged"}};
    for (size_t i = 0; i < COUNT_OF(sequels); i++) {
        if (strcmp(sequels[i].reader, reader) != 0)
            continue;
        if (sequels[i].use)
            sequels[i].use(arena, file, result);
        else
            step_call(arena, sequels[i].second_reader, VALUE_LIST(arena, file));
    }
}
