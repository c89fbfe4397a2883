#include "lib/raster/packs.h"

#include <directions.h>
#include <libdeflate.h>
#include <pack.h>

#include "lib/base/bytes.h"

enum {
    MOST_LISTED = 40
};

static void release(void *pack)
{
    rig_free(pack);
}

static bool is_sound_page(const rig_chunk *chunk)
{
    return rig_chunk_is(chunk, RIG_PAGE_TAG) && chunk->encoding == RIG_PLAIN &&
           libdeflate_crc32(0, chunk->stored, chunk->size) == chunk->checksum;
}

/* Gives the pack with its sound pages emptied, and adds a rig_bytes to `pages` for each page. */
static rig_bytes take_pages_out(rig_bytes file, struct bytes *pages)
{
    static const char empty_page[RIG_CHUNK_HEADER_SIZE] = RIG_PAGE_TAG;
    struct bytes *rest = bytes_new(pages->call);
    rig_error error;
    rig_chunk_walk walk = rig_walk_start(file, &error);
    bytes_append(rest, file.data, file.size - walk.left);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);) {
        rig_bytes page = {is_sound_page(&chunk) ? chunk.stored : NULL, chunk.size};
        if (rig_chunk_is(&chunk, RIG_PAGE_TAG))
            bytes_append(pages, &page, sizeof page);
        if (page.data)
            bytes_append(rest, empty_page, sizeof empty_page);
        else
            bytes_append(rest, chunk.stored - RIG_CHUNK_HEADER_SIZE,
                         RIG_CHUNK_HEADER_SIZE + chunk.stored_size);
    }
    return error.status == RIG_OK ? (rig_bytes){rest->data, rest->size} : file;
}

/* Pages are nearly all of a pack, and rig_load would copy them. Here they stay where they are. */
const rig_pack *packs_open(rm_call *call, rm_value source)
{
    rm_bytes file = rm_read(call, source);
    struct bytes *taken = bytes_new(call);
    rig_pack *pack;
    rig_error error;
    if (rig_load(&pack, take_pages_out((rig_bytes){file.data, file.size}, taken), &error) != RIG_OK)
        rm_fail(call, "%s", error.message);
    rm_defer(call, release, pack);
    const rig_bytes *pages = (const rig_bytes *)taken->data;
    for (size_t i = 0; i < taken->size / sizeof *pages; i++)
        pack->pages[i] = pages[i].data ? pages[i] : pack->pages[i];
    return pack;
}

int packs_find(rm_call *call, const rig_pack *pack, rig_kind kind, rm_value name)
{
    static const char *const nouns[] = {"bone", "slot",  "clip", "skin", "variant",
                                        "mark", "image", "page", "tool"};
    int index = rig_find(pack, kind, rm_expect(call, name, RM_STRING, nouns[kind]).string);
    if (index >= 0)
        return index;
    const char *names = "none";
    for (int i = 0; i < rig_count(pack, kind) && i <= MOST_LISTED; i++) {
        const char *next = i < MOST_LISTED ? rig_name(pack, kind, i) : "...";
        names = i == 0 ? next : rm_format(call, "%s, %s", names, next);
    }
    rm_fail(call, "there is no %s \"%s\"; the pack has %s", nouns[kind], name.string, names);
}

static const uint8_t *switch_off(rm_call *call, const rig_pack *pack, rm_value options)
{
    rm_value variant = rm_get(options, "variant"), bones = rm_get(options, "off");
    if (variant.type == RM_NIL && rm_count(bones) == 0)
        return NULL;
    uint8_t *off = rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), 1);
    for (size_t i = 0; i < rm_count(bones); i++)
        off[packs_find(call, pack, RIG_BONES, rm_item(bones, i))] = 1;
    if (variant.type != RM_NIL)
        rig_select_variant(pack, packs_find(call, pack, RIG_VARIANTS, variant), off);
    return off;
}

static const rig_clip *clip_of(rm_call *call, const rig_pack *pack, rm_value options)
{
    rm_value name = rm_get(options, "clip");
    return name.type == RM_NIL ? NULL : rig_clip_at(pack, packs_find(call, pack, RIG_CLIPS, name));
}

/* One skin, or several as in "body+hair". */
static const rig_skin *skin_of(rm_call *call, const rig_pack *pack, rm_value name)
{
    const char *rest = rm_expect(call, name, RM_STRING, "skin").string;
    if (!strchr(rest, '+') || rig_find_skin(pack, rest))
        return rig_skin_at(pack, packs_find(call, pack, RIG_SKINS, name));
    const rig_skin *skins[RIG_OUTFIT_LIMIT];
    for (int count = 1; count <= RIG_OUTFIT_LIMIT; count++) {
        size_t length = strcspn(rest, "+");
        rm_value member = rm_copy_string(call, rest, length);
        skins[count - 1] = rig_skin_at(pack, packs_find(call, pack, RIG_SKINS, member));
        if (rest[length] == '\0')
            return rig_wear_skins(pack, rm_alloc(call, 1, sizeof(rig_outfit)), skins, count);
        rest += length + 1;
    }
    rm_fail(call, "at most %d skins can be worn at once; leave some out", RIG_OUTFIT_LIMIT);
}

static rig_layer_mode mode_of(rm_call *call, rm_value word)
{
    static const char *const words[] = {"replace", "keyed", "additive"};
    if (rm_expect(call, word, RM_STRING | RM_OPTIONAL, "a layer's mode").type == RM_NIL)
        return RIG_LAYER_REPLACE;
    for (rig_layer_mode mode = RIG_LAYER_REPLACE; mode <= RIG_LAYER_ADDITIVE; mode++) {
        if (strcmp(word.string, words[mode]) == 0)
            return mode;
    }
    rm_fail(call, "a layer's mode is \"%s\"; it must be replace, keyed or additive", word.string);
}

static const uint8_t *mask_of(rm_call *call, const rig_pack *pack, rm_value bones)
{
    if (rm_expect(call, bones, RM_TABLE | RM_OPTIONAL, "a layer's mask").type == RM_NIL)
        return NULL;
    uint8_t *mask = rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), 1);
    for (size_t i = 0; i < rm_count(bones); i++)
        rig_select_branch(pack, packs_find(call, pack, RIG_BONES, rm_item(bones, i)), 1, mask);
    return mask;
}

static rig_layer describe_layer(rm_call *call, const rig_pack *pack, rm_value options)
{
    rm_value weight = rm_get(rm_expect(call, options, RM_TABLE, "a layer"), "weight");
    rm_value time = rm_get(options, "time");
    rig_layer layer = {.clip = clip_of(call, pack, options), .weight = 1};
    if (time.type != RM_NIL)
        layer.seconds = (float)rm_expect(call, time, RM_NUMBER, "a layer's time").number;
    if (weight.type != RM_NIL)
        layer.weight = (float)rm_number_in(call, weight, 0, 1, "a layer's weight");
    layer.mode = mode_of(call, rm_get(options, "mode"));
    layer.mask = mask_of(call, pack, rm_get(options, "mask"));
    return layer;
}

rig_pose_desc packs_describe_pose(rm_call *call, const rig_pack *pack, rm_value options)
{
    rig_pose_desc desc = {.off = switch_off(call, pack, options)};
    rm_value skin = rm_get(options, "skin"), mirror = rm_get(options, "mirror");
    desc.clip = clip_of(call, pack, options);
    if (skin.type != RM_NIL)
        desc.skin = skin_of(call, pack, skin);
    if (mirror.type == RM_NUMBER && mirror.number != 1 && mirror.number != -1)
        rm_fail(call, "mirror is %.10g; it must be 1 or -1", mirror.number);
    bool is_mirrored =
        mirror.type == RM_NUMBER ? mirror.number < 0 : mirror.type == RM_BOOLEAN && mirror.boolean;
    desc.mirror = is_mirrored ? -1 : 1;

    rm_value listed = rm_get(options, "layers");
    rig_layer *layers = rm_alloc(call, rm_count(listed), sizeof *layers);
    for (size_t i = 0; i < rm_count(listed); i++)
        layers[desc.layer_count++] = describe_layer(call, pack, rm_item(listed, i));
    desc.layers = layers;
    return desc;
}

static rig_facing facing_of(rm_call *call, rm_value word)
{
    static const char *const words[] = {"down", "right", "up", "left"};
    for (rig_facing facing = RIG_FACING_DOWN; facing <= RIG_FACING_LEFT; facing++) {
        if (word.type == RM_NIL || strcmp(word.string, words[facing]) == 0)
            return facing;
    }
    rm_fail(call, "there is no facing \"%s\"; use down, right, up or left", word.string);
}

const rig_figure *packs_describe_figure(rm_call *call, const rig_pack *pack, rm_value options)
{
    rm_value facing = rm_get(options, "facing"), tool = rm_get(options, "tool");
    rm_value aim = rm_get(options, "aim");
    if (facing.type == RM_NIL && tool.type == RM_NIL && aim.type == RM_NIL)
        return NULL;
    rig_pose_desc desc = packs_describe_pose(call, pack, options);
    if (desc.layer_count > 0 || desc.mirror < 0)
        rm_fail(call,
                "a facing, a tool or an aim cannot go with layers or a mirror; leave one out");
    rig_figure *figure = rm_alloc(call, 1, sizeof *figure);
    *figure = (rig_figure){.skin = desc.skin, .clip = desc.clip, .off = desc.off};
    figure->facing = (int32_t)facing_of(call, facing);
    if (tool.type != RM_NIL)
        figure->tool = rig_tool_at(pack, packs_find(call, pack, RIG_TOOLS, tool));
    if (aim.type != RM_NIL) {
        directions way = directions_of(lanes_all((float)rm_number_in(call, aim, -360, 360, "aim")));
        float cosines[LANES], sines[LANES];
        lanes_store(cosines, way.cosine);
        lanes_store(sines, way.sine);
        figure->aim_x = cosines[0];
        figure->aim_y = sines[0];
    }
    return figure;
}

rig_triangles packs_new_triangles(rm_call *call, const rig_pack *pack)
{
    rig_room room = rig_triangles_room(pack);
    size_t vertices = (size_t)room.vertices;
    return (rig_triangles){room, .positions = rm_alloc(call, vertices, sizeof(float[2])),
                           .uvs = rm_alloc(call, vertices, sizeof(float[2])),
                           .indices = rm_alloc(call, (size_t)room.indices, sizeof(uint32_t)),
                           .shapes = rm_alloc(call, (size_t)room.shapes, sizeof(rig_shape))};
}

void packs_pose_triangles(rm_call *call, const rig_pack *pack, const rig_pose_desc *desc,
                          const rig_figure *figure, rig_matrix *bones, rig_triangles *list)
{
    int count;
    list->used = (rig_room){0};
    if (figure) {
        rig_figure now = *figure;
        now.seconds = desc->seconds;
        count = rig_draw_figure_triangles(pack, &now, bones, list);
    } else {
        rig_pose(pack, desc, bones);
        count = rig_draw_triangles(pack, desc, bones, list);
    }
    if (count < 0)
        rm_fail(call,
                "a pose is past the limit of %d vertices or %d indices; give what clips it a "
                "simpler outline",
                list->room.vertices, list->room.indices);
}
