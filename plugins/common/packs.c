#include "common/packs.h"

enum {
    MOST_LISTED = 40
};

static void release(void *pack)
{
    rig_free(pack);
}

const rig_pack *packs_open(rm_call *call, rm_value source)
{
    rm_bytes file = rm_read(call, source);
    rig_pack *pack;
    rig_error error;
    if (rig_load(&pack, (rig_bytes){file.data, file.size}, &error) != RIG_OK)
        rm_fail(call, "%s", error.message);
    rm_defer(call, release, pack);
    return pack;
}

int packs_find(rm_call *call, const rig_pack *pack, rig_kind kind, rm_value name)
{
    static const char *const nouns[] = {"bone",    "slot", "clip",  "skin",
                                        "variant", "mark", "image", "page"};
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

rig_pose_desc packs_describe_pose(rm_call *call, const rig_pack *pack, rm_value options)
{
    rig_pose_desc desc = {.off = switch_off(call, pack, options)};
    rm_value clip = rm_get(options, "clip"), skin = rm_get(options, "skin");
    if (clip.type != RM_NIL)
        desc.clip = rig_clip_at(pack, packs_find(call, pack, RIG_CLIPS, clip));
    if (skin.type != RM_NIL)
        desc.skin = rig_skin_at(pack, packs_find(call, pack, RIG_SKINS, skin));
    return desc;
}
