/* The five sections of a file: header, palette, resources, layers, and the merged picture. */
#include "psd.h"

#include <limits.h>

#include "lib/base/signature.h"

#define SIGNATURE "8BPS"

enum {
    PALETTE_COLOURS = 256,
    ROUNDING_SLACK = 2
};

enum version {
    VERSION_PSD = 1,
    VERSION_PSB
};

/* The ids of resources. */
enum {
    TRANSPARENT_INDEX = 1047,
    VERSION_INFO = 1057
};

struct file {
    struct psd psd;
    struct cursor palette, resources, layers, merged;
    bool merged_has_alpha;
};

static void check_colours(rm_call *call, uint32_t mode, uint32_t depth)
{
    static const char *const names[] = {"bitmap", [4] = "CMYK", [7] = "multichannel", "duotone",
                                        "Lab"};
    if (mode < PSD_GREY || mode > PSD_RGB)
        rm_fail(call, "its colour mode is %s; choose Image > Mode > RGB Color and save it again",
                mode < sizeof names / sizeof *names && names[mode] ? names[mode] : "unknown");
    if (depth != CHAR_BIT && depth != 2 * CHAR_BIT)
        rm_fail(call, "it has %u bits a channel; choose 8 or 16 under Image > Mode", depth);
}

static struct psd read_header(struct cursor *cursor)
{
    signature_expect(cursor->call, cursor->rest, 0, SIGNATURE, "a Photoshop file");
    cursor_take(cursor, strlen(SIGNATURE));
    uint32_t version = cursor_big(cursor, SHORT);
    cursor_take(cursor, 6); /* reserved */
    uint32_t channels = cursor_big(cursor, SHORT);
    uint32_t height = cursor_big(cursor, LONG);
    uint32_t width = cursor_big(cursor, LONG);
    uint32_t depth = cursor_big(cursor, SHORT);
    uint32_t mode = cursor_big(cursor, SHORT);
    check_colours(cursor->call, mode, depth);
    if (version < VERSION_PSD || version > VERSION_PSB ||
        channels < (mode == PSD_RGB ? COLOURS : 1) || channels > CHANNEL_LIMIT)
        rm_fail(cursor->call, DAMAGED("its header is not valid"));
    return (struct psd){.document = document_new(cursor->call, width, height),
                        .large = version == VERSION_PSB,
                        .mode = mode,
                        .channel_count = (int)channels,
                        .sample_bytes = depth / CHAR_BIT,
                        .planes = bytes_new(cursor->call)};
}

/* The layers of a 16-bit file are not in their usual place, but in a block after it. */
static void find_layers(struct file *file, struct cursor section)
{
    if (section.rest.size == 0)
        return;
    file->layers = cursor_part(&section, psd_take_length(&section, file->psd.large), "its layers");
    if (section.rest.size >= sizeof(uint32_t) &&
        !psd_key_in((const char *)section.rest.data, "8BIM "))
        cursor_take(&section, cursor_big(&section, LONG)); /* how masks are shown */
    struct psd_block block;
    while (file->layers.rest.size == 0 && psd_next_block(&file->psd, &section, &block)) {
        file->merged_has_alpha |= psd_key_in(block.key, "Mt16 Mtrn ");
        if (psd_key_in(block.key, "Lr16 Layr "))
            file->layers = block.data;
    }
    /* A negative number of layers says so. */
    file->merged_has_alpha |= file->layers.rest.size > 0 && file->layers.rest.data[0] > INT8_MAX;
}

static struct file open_file(rm_call *call, rm_value source)
{
    struct cursor cursor = {call, rm_read(call, source), "its header"};
    struct file file = {read_header(&cursor)};
    file.palette = cursor_part(&cursor, cursor_big(&cursor, LONG), "its palette");
    file.resources = cursor_part(&cursor, cursor_big(&cursor, LONG), "its resources");
    find_layers(&file,
                cursor_part(&cursor, psd_take_length(&cursor, file.psd.large), "its layers"));
    file.merged = (struct cursor){call, cursor.rest, "its merged picture"};
    return file;
}

/* Empty if there is none. Names and contents are padded to even lengths. */
static struct cursor find_resource(struct cursor resources, uint32_t id)
{
    while (resources.rest.size > 0) {
        cursor_take(&resources, KEY_BYTES);
        uint32_t found = cursor_big(&resources, SHORT);
        size_t name_length = *cursor_take(&resources, 1);
        cursor_take(&resources, name_length | 1);
        struct cursor content = cursor_part(&resources, cursor_big(&resources, LONG), "a resource");
        if (found == id)
            return content;
        if (content.rest.size % 2 == 1 && resources.rest.size > 0)
            cursor_take(&resources, 1);
    }
    return resources;
}

static void apply_palette(struct file file, const rm_image *image)
{
    const uint8_t *palette = cursor_take(&file.palette, (size_t)COLOURS * PALETTE_COLOURS);
    struct cursor resource = find_resource(file.resources, TRANSPARENT_INDEX);
    int transparent = resource.rest.size > 0 ? (int)cursor_big(&resource, SHORT) : -1;
    uint8_t *end = images_at(image, 0, image->height);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += RM_PIXEL_BYTES) {
        pixel[ALPHA] = pixel[0] == transparent ? 0 : pixel[ALPHA];
        for (int channel = 0; channel < COLOURS; channel++)
            pixel[channel] = palette[channel * PALETTE_COLOURS + pixel[channel]];
    }
}

/* Photoshop gives the merged picture the colours that it would have over white; Krita does not. */
static bool is_over_white(const rm_image *image)
{
    const uint8_t *end = images_at(image, 0, image->height);
    for (const uint8_t *pixel = image->pixels; pixel < end; pixel += RM_PIXEL_BYTES)
        for (int channel = 0; channel < COLOURS && pixel[ALPHA] > 0; channel++)
            if (pixel[channel] + ROUNDING_SLACK < UINT8_MAX - pixel[ALPHA])
                return false;
    return true;
}

static void remove_white(const rm_image *image)
{
    uint8_t *end = images_at(image, 0, image->height);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += RM_PIXEL_BYTES) {
        int alpha = pixel[ALPHA];
        for (int channel = 0; channel < COLOURS && alpha < UINT8_MAX; channel++) {
            int shown = pixel[channel] - (UINT8_MAX - alpha);
            pixel[channel] = (uint8_t)(shown > 0 ? (shown * UINT8_MAX + alpha / 2) / alpha : 0);
        }
    }
}

static rm_value read_merged(struct file *file)
{
    struct psd *psd = &file->psd;
    int width = psd->document.canvas.right, height = psd->document.canvas.bottom;
    size_t plane_size = (size_t)width * (size_t)height;
    const uint8_t *planes =
        psd_unpack(psd, file->merged, width, (size_t)height * (size_t)psd->channel_count);
    rm_value image = rm_new_image(psd->document.call, width, height);
    images_fill(image.image, (const uint8_t[RM_PIXEL_BYTES]){[ALPHA] = UINT8_MAX});
    int colours = psd->mode == PSD_RGB ? COLOURS : 1;
    for (int channel = 0; channel < colours; channel++, planes += plane_size)
        psd_spread(psd, planes, image.image, channel);
    if (psd->mode == PSD_INDEXED) {
        apply_palette(*file, image.image);
    } else if (file->merged_has_alpha && psd->channel_count > colours) {
        psd_spread(psd, planes, image.image, ALPHA);
        if (is_over_white(image.image))
            remove_white(image.image);
    }
    return image;
}

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    struct file file = open_file(call, arguments[0]);
    struct document *document = &file.psd.document;
    if (file.layers.rest.size > 0 && file.psd.mode != PSD_INDEXED)
        psd_read_layers(&file.psd, file.layers);
    if (rm_count(document->layers) > 0) {
        /* It comes last, so only it can tell that the file is whole. */
        psd_check_whole(&file.psd, file.merged);
        return document->value;
    }
    rm_value layer = document_layer(document, "Background", 0);
    document_set_pixels(document, layer, read_merged(&file).image, 0, 0);
    rm_push(call, document->layers, layer);
    return document->value;
}

/* Without "Maximize Compatibility", Photoshop saves a blank in its place. */
static rm_value merged(rm_call *call, const rm_value *arguments)
{
    struct file file = open_file(call, arguments[0]);
    struct cursor info = find_resource(file.resources, VERSION_INFO);
    if (info.rest.size == 0)
        return read_merged(&file);
    cursor_take(&info, LONG); /* its version */
    bool is_real = *cursor_take(&info, 1);
    return is_real ? read_merged(&file) : rm_nil();
}

RM_PLUGIN("Reads Photoshop files.", DOCUMENT_STEPS("A .psd or .psb file.", decode, merged));
