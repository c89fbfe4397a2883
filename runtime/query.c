/* What a pack holds. A rig_clip, a rig_skin and a rig_tool are their rows. */
#include <string.h>

#include "pack.h"

static const rig_table_id table_of[] = {
    [RIG_BONES] = RIG_TABLE_bone,       [RIG_SLOTS] = RIG_TABLE_slot,
    [RIG_CLIPS] = RIG_TABLE_clip,       [RIG_SKINS] = RIG_TABLE_skin,
    [RIG_VARIANTS] = RIG_TABLE_variant, [RIG_MARKS] = RIG_TABLE_mark,
    [RIG_IMAGES] = RIG_TABLE_image,     [RIG_PAGES] = RIG_TABLE_page,
    [RIG_TOOLS] = RIG_TABLE_tool,       [RIG_MESHES] = RIG_TABLE_mesh,
    [RIG_STATES] = RIG_TABLE_state,     [RIG_PARAMETERS] = RIG_TABLE_parameter};

const char *rig_text(const rig_pack *pack, int32_t name)
{
    return name < 0 ? "" : pack->names[name];
}

int rig_count(const rig_pack *pack, rig_kind kind)
{
    return (unsigned)kind <= RIG_PARAMETERS ? pack->tables[table_of[kind]].count : 0;
}

static const void *row_at(const rig_pack *pack, rig_kind kind, int index)
{
    if (index < 0 || index >= rig_count(pack, kind))
        return NULL;
    rig_table_id id = table_of[kind];
    return (const char *)pack->tables[id].rows + (size_t)index * rig_schemas[id].row_size;
}

/* The name is the first cell of every row that has one. */
const char *rig_name(const rig_pack *pack, rig_kind kind, int index)
{
    const int32_t *name = kind == RIG_PAGES ? NULL : row_at(pack, kind, index);
    return name ? rig_text(pack, *name) : NULL;
}

int rig_find(const rig_pack *pack, rig_kind kind, const char *name)
{
    const char *candidate;
    for (int i = 0; name && (candidate = rig_name(pack, kind, i)); i++) {
        if (strcmp(candidate, name) == 0)
            return i;
    }
    return -1;
}

const rig_clip *rig_clip_at(const rig_pack *pack, int index)
{
    return row_at(pack, RIG_CLIPS, index);
}

const rig_skin *rig_skin_at(const rig_pack *pack, int index)
{
    return row_at(pack, RIG_SKINS, index);
}

const rig_tool *rig_tool_at(const rig_pack *pack, int index)
{
    return row_at(pack, RIG_TOOLS, index);
}

const rig_clip *rig_find_clip(const rig_pack *pack, const char *name)
{
    return rig_clip_at(pack, rig_find(pack, RIG_CLIPS, name));
}

const rig_skin *rig_find_skin(const rig_pack *pack, const char *name)
{
    return rig_skin_at(pack, rig_find(pack, RIG_SKINS, name));
}

const rig_tool *rig_find_tool(const rig_pack *pack, const char *name)
{
    return rig_tool_at(pack, rig_find(pack, RIG_TOOLS, name));
}

rig_pack_info rig_about(const rig_pack *pack)
{
    const rig_rig_row *rig = RIG_ROWS(pack, rig);
    return (rig_pack_info){.name = rig_text(pack, rig->name),
                           .version = (int)pack->version,
                           .pixel_art = rig->flags & RIG_FLAG_PIXEL_ART,
                           .ground_x = rig->ground_x,
                           .ground_y = rig->ground_y,
                           .shadow_width = rig->shadow_width,
                           .height = rig->height};
}

rig_clip_info rig_about_clip(const rig_pack *pack, const rig_clip *clip)
{
    const rig_clip_row *row = (const rig_clip_row *)clip;
    if (!row)
        return (rig_clip_info){.name = ""};
    return (rig_clip_info){
        rig_text(pack, row->name), row->duration, row->loop, row->frames, row->fps, row->stride};
}

rig_page_info rig_page(const rig_pack *pack, int index)
{
    const rig_page_row *page = row_at(pack, RIG_PAGES, index);
    return page ? (rig_page_info){pack->pages[index], page->width, page->height}
                : (rig_page_info){{NULL, 0}, 0, 0};
}

rig_bytes rig_page_map(const rig_pack *pack, int page, rig_map map)
{
    bool is_there = row_at(pack, RIG_PAGES, page) && (unsigned)map < RIG_MAP_KINDS;
    return is_there ? pack->maps[page][map] : (rig_bytes){NULL, 0};
}

rig_image_info rig_image(const rig_pack *pack, int index)
{
    const rig_image_row *row = row_at(pack, RIG_IMAGES, index);
    if (!row)
        return (rig_image_info){.page = -1};
    return (rig_image_info){row->page, row->x,   row->y,          row->width,      row->height,
                            row->left, row->top, row->full_width, row->full_height};
}

int rig_bone_parent(const rig_pack *pack, int bone)
{
    const rig_bone_row *row = row_at(pack, RIG_BONES, bone);
    return row ? row->parent : -1;
}

float rig_bone_length(const rig_pack *pack, int bone)
{
    const rig_bone_row *row = row_at(pack, RIG_BONES, bone);
    return row ? row->length : 0;
}

void rig_select_branch(const rig_pack *pack, int bone, uint8_t value, uint8_t *bytes)
{
    rig_span branch = row_at(pack, RIG_BONES, bone) ? pack->branches[bone] : (rig_span){0, 0};
    for (int32_t i = 0; i < branch.count; i++)
        bytes[pack->depth_first[branch.first + i]] = value;
}

void rig_select_variant(const rig_pack *pack, int variant, uint8_t *bytes)
{
    const rig_variant_row *row = row_at(pack, RIG_VARIANTS, variant);
    for (int32_t i = 0; row && i < row->offs.count; i++)
        bytes[RIG_ROWS(pack, off)[row->offs.first + i].bone] = 1;
}

float rig_frame_time(const rig_pack *pack, const rig_clip *clip, int frame)
{
    const rig_clip_row *row = (const rig_clip_row *)clip;
    if (!row || row->frames == 0 || frame < 0)
        return 0;
    rig_span keys = RIG_ROWS(pack, track)[row->tracks.first].keys;
    return frame < row->frames ? RIG_ROWS(pack, key)[keys.first + frame].time : row->duration;
}
