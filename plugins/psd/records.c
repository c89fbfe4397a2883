/* The layers: a record for each, back to front, and then the channels of each. A group is two
 * records, a divider below its layers and the group itself above them. */
#include <stdlib.h>

#include "lib/base/utf16.h"
#include "psd.h"

enum {
    SHORTEST_RECORD = 34
};

/* The ids of channels that are not colours. */
enum {
    TRANSPARENCY = -1,
    MASK = -2,
    PAINTED_MASK = -3 /* when MASK is that of a vector mask */
};

enum section {
    PLAIN,
    OPEN_GROUP,
    CLOSED_GROUP,
    DIVIDER
};

enum {
    LAYER_HIDDEN = 1 << 1,
    MASK_DISABLED = 1 << 1,
    MASK_FROM_VECTOR = 1 << 3,
    MASK_HAS_PARAMETERS = 1 << 4,
    VECTOR_MASK_DISABLED = 1 << 2
};

struct record {
    rm_value layer;
    struct image_box box, mask_box;
    struct {
        int id;
        size_t size;
    } channels[CHANNEL_LIMIT];
    size_t channel_count;
    enum section section;
    const char *blend;
    int opacity;
    bool has_mask, has_vector_mask, is_fill, has_colour, has_stroke;
    struct cursor vector_mask;
    uint8_t colour[RM_PIXEL_BYTES];
    uint8_t mask_outside, mask_flags;
};

static int take_place(struct cursor *cursor)
{
    int32_t place = (int32_t)cursor_big(cursor, LONG);
    if (place < -IMAGE_PLACE_LIMIT || place > IMAGE_PLACE_LIMIT)
        rm_fail(cursor->call, DAMAGED("a layer lies impossibly far from the canvas"));
    return place;
}

static struct image_box take_box(struct cursor *cursor)
{
    struct image_box box;
    box.top = take_place(cursor);
    box.left = take_place(cursor);
    box.bottom = take_place(cursor);
    box.right = take_place(cursor);
    return box;
}

static struct cursor take_sized(struct cursor *cursor)
{
    return cursor_part(cursor, cursor_big(cursor, LONG), "a layer's record");
}

static const char *take_blend(struct cursor *cursor)
{
    if (memcmp(cursor_take(cursor, KEY_BYTES), "8BIM", KEY_BYTES) != 0)
        rm_fail(cursor->call, DAMAGED("a layer's record has no signature"));
    return rm_copy_string(cursor->call, cursor_take(cursor, KEY_BYTES), KEY_BYTES).string;
}

static void read_mask(struct psd *psd, struct record *record, struct cursor mask)
{
    if (mask.rest.size == 0)
        return;
    record->mask_box = take_box(&mask);
    record->mask_outside = *cursor_take(&mask, 1);
    record->mask_flags = *cursor_take(&mask, 1);
    record->has_mask = !(record->mask_flags & MASK_DISABLED);
    if (record->has_mask && (record->mask_flags & MASK_HAS_PARAMETERS))
        document_set_problem(&psd->document, record->layer, "a mask with a density or a feather");
}

static void check_blend_ranges(struct psd *psd, const struct record *record, struct cursor ranges)
{
    const uint32_t whole_range = 0x0000FFFF; /* black from 0 to 0, white from 255 to 255 */
    while (ranges.rest.size >= sizeof whole_range)
        if (cursor_big(&ranges, sizeof whole_range) != whole_range)
            document_set_problem(&psd->document, record->layer, "a \"blend if\" range");
}

static void read_section(struct record *record, struct cursor data)
{
    record->section = cursor_big(&data, LONG);
    if (record->section > DIVIDER)
        rm_fail(data.call, DAMAGED("a layer is of an unknown kind"));
    if (data.rest.size > 0)
        record->blend = take_blend(&data);
}

/* A count, and that many units of UTF-16. */
static const char *take_name(struct cursor *cursor)
{
    size_t count = cursor_big(cursor, LONG);
    return utf16_decode(cursor_part(cursor, count * SHORT, "a layer's name"), cursor_big);
}

static void read_block(struct psd *psd, struct record *record, struct psd_block block)
{
    const char *problem = psd_block_problem(&block);
    if (problem) {
        document_set_problem(&psd->document, record->layer, problem);
    } else if (psd_key_in(block.key, "luni ")) {
        rm_set(block.data.call, record->layer, "name", rm_string(take_name(&block.data)));
    } else if (psd_key_in(block.key, "lsct lsdk ")) {
        read_section(record, block.data);
    } else if (psd_key_in(block.key, "iOpa ")) {
        record->opacity = blend_product(record->opacity, *cursor_take(&block.data, 1));
    } else if (psd_key_in(block.key, "vmsk vsms ")) {
        record->vector_mask = block.data;
        cursor_take(&block.data, LONG); /* its version */
        record->has_vector_mask = !(cursor_big(&block.data, LONG) & VECTOR_MASK_DISABLED);
    } else if (psd_key_in(block.key, "SoCo GdFl PtFl vscg ")) {
        record->is_fill = true;
        record->has_colour =
            psd_key_in(block.key, "SoCo ") && psd_block_colour(&block, record->colour);
        record->colour[ALPHA] = UINT8_MAX;
    } else if (psd_key_in(block.key, "vstk ")) {
        record->has_stroke = true;
    }
}

static void read_extra(struct psd *psd, struct record *record, struct cursor extra)
{
    read_mask(psd, record, take_sized(&extra));
    check_blend_ranges(psd, record, take_sized(&extra));
    size_t length = *cursor_take(&extra, 1);
    const char *name = rm_copy_string(extra.call, cursor_take(&extra, length), length).string;
    rm_set(extra.call, record->layer, "name", rm_string(name));
    for (struct psd_block block; psd_next_block(psd, &extra, &block);)
        read_block(psd, record, block);
}

static void read_record(struct psd *psd, struct cursor *info, struct record *record)
{
    rm_call *call = info->call;
    record->layer = document_layer(&psd->document, "", 0);
    record->box = take_box(info);
    record->channel_count = cursor_big(info, SHORT);
    if (record->channel_count > CHANNEL_LIMIT)
        rm_fail(call, DAMAGED("a layer has too many channels"));
    for (size_t i = 0; i < record->channel_count; i++) {
        record->channels[i].id = (int16_t)cursor_big(info, SHORT);
        record->channels[i].size = psd_take_length(info, psd->large);
    }
    record->blend = take_blend(info);
    record->opacity = *cursor_take(info, 1);
    if (*cursor_take(info, 1))
        rm_set(call, record->layer, "clipped", rm_boolean(true));
    rm_set(call, record->layer, "visible", rm_boolean(!(*cursor_take(info, 1) & LAYER_HIDDEN)));
    cursor_take(info, 1); /* filler */
    read_extra(psd, record, take_sized(info));

    rm_set(call, record->layer, "opacity", rm_number(record->opacity));
    if (strcmp(record->blend, "pass") == 0)
        rm_set(call, record->layer, "passes", rm_boolean(true));
    else
        document_set_blend(&psd->document, record->layer, DOCUMENT_PSD, record->blend);
}

/* Gives an empty cursor for a channel that the layer lacks. */
static struct cursor find_channel(const struct record *record, struct cursor data, int id)
{
    for (size_t i = 0; i < record->channel_count; i++) {
        struct cursor channel = cursor_part(&data, record->channels[i].size, "a layer's pixels");
        if (record->channels[i].id == id)
            return channel;
    }
    return (struct cursor){data.call, .what = "a layer's pixels"};
}

/* The first plane is unpacked before the image is made, which proves that the size is honest. */
static rm_image read_planes(struct psd *psd, struct image_box box, const struct cursor *channels,
                            int first, int last)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    images_check_size(psd->document.call, width, height);
    rm_image image = {0};
    for (int channel = first; channel <= last; channel++) {
        if (channel > first && !channels[channel].rest.data)
            continue;
        const uint8_t *plane = psd_unpack(psd, channels[channel], width, (size_t)height);
        if (channel == first) {
            image = document_scratch(&psd->document, box);
            images_fill(&image, (const uint8_t[RM_PIXEL_BYTES]){[ALPHA] = UINT8_MAX});
        }
        psd_spread(psd, plane, &image, channel);
    }
    return image;
}

static void read_pixels(struct psd *psd, const struct record *record, struct cursor data)
{
    struct cursor channels[RM_PIXEL_BYTES] = {[ALPHA] = find_channel(record, data, TRANSPARENCY)};
    for (int id = 0; id < (psd->mode == PSD_RGB ? COLOURS : 1); id++)
        channels[id] = find_channel(record, data, id);
    rm_image image = read_planes(psd, record->box, channels, 0, ALPHA);
    /* A fill's pixels are saved with its outline already applied. */
    if (record->has_vector_mask && !record->is_fill && !(record->mask_flags & MASK_FROM_VECTOR))
        psd_apply_path(psd, record->vector_mask, &image, record->box);
    document_set_pixels(&psd->document, record->layer, &image, record->box.left, record->box.top);
}

/* Without "Maximize Compatibility", a fill is saved with no pixels. */
static void draw_fill(struct psd *psd, const struct record *record)
{
    struct document *document = &psd->document;
    if (!record->has_colour || record->has_stroke) {
        document_set_problem(document, record->layer,
                             "a gradient, pattern or stroke without pixels");
        return;
    }
    rm_image image = document_scratch(document, document->canvas);
    images_fill(&image, record->colour);
    if (record->has_vector_mask)
        psd_apply_path(psd, record->vector_mask, &image, document->canvas);
    document_set_pixels(document, record->layer, &image, 0, 0);
}

static void read_mask_pixels(struct psd *psd, const struct record *record, struct cursor data)
{
    struct cursor channels[RM_PIXEL_BYTES] = {[ALPHA] = find_channel(record, data, MASK)};
    struct image_box box = record->mask_box;
    bool painted = !images_box_is_empty(box) && channels[ALPHA].rest.data;
    rm_image image = painted ? read_planes(psd, box, channels, ALPHA, ALPHA) : (rm_image){0};
    document_set_mask(&psd->document, record->layer, painted ? &image : NULL, box.left, box.top,
                      record->mask_outside);
}

static void read_channels(struct psd *psd, const struct record *record, struct cursor *info)
{
    struct cursor data = *info;
    for (size_t i = 0; i < record->channel_count; i++)
        cursor_part(info, record->channels[i].size, "a layer's pixels");

    bool is_rendered = record->mask_flags & MASK_FROM_VECTOR;
    if (!images_box_is_empty(record->box) && record->section == PLAIN)
        read_pixels(psd, record, data);
    else if (record->is_fill)
        draw_fill(psd, record);
    if (record->has_mask && !(record->is_fill && is_rendered))
        read_mask_pixels(psd, record, data);

    if (find_channel(record, data, PAINTED_MASK).rest.data)
        document_set_problem(&psd->document, record->layer, "both a painted and a vector mask");
    else if (record->has_vector_mask && record->section != PLAIN && !is_rendered)
        document_set_problem(&psd->document, record->layer, "a vector mask");
}

void psd_read_layers(struct psd *psd, struct cursor info)
{
    rm_call *call = info.call;
    size_t count = (size_t)abs((int16_t)cursor_big(&info, SHORT));
    cursor_require(&info, count * SHORTEST_RECORD);
    struct record *records = rm_alloc(call, count, sizeof *records);
    for (size_t i = 0; i < count; i++)
        read_record(psd, &info, &records[i]);

    rm_value lists[DOCUMENT_DEPTH_LIMIT + 1] = {psd->document.layers};
    int depth = 0;
    for (const struct record *record = records; record < records + count; record++) {
        read_channels(psd, record, &info);
        if (record->section == DIVIDER) {
            document_check_depth(call, ++depth);
            lists[depth] = rm_new_table(call);
            continue;
        }
        if (record->section == OPEN_GROUP || record->section == CLOSED_GROUP) {
            if (depth == 0)
                rm_fail(call, DAMAGED("a group has no beginning"));
            rm_set(call, record->layer, "layers", lists[depth--]);
        }
        rm_push(call, lists[depth], record->layer);
    }
    if (depth > 0)
        rm_fail(call, DAMAGED("a group has no end"));
}
