/* Krita: a ZIP with a file of tiles for each layer, and maindoc.xml, which lists them front to
 * back. */
#include <math.h>

#include "lib/base/cursor.h"
#include "lib/document/archive.h"
#include "lib/document/xml.h"
#include "tiles.h"

#define KIND "a Krita file"
#define LAYERS_FOLDER "/layers/"
#define LINEAR_PROFILE "g10" /* in a profile's name: a gamma of 1.0 */

static const struct colour_space MASK_SPACE = {"ALPHA", 1, 1, {0, 0, 0, 0}};
static const struct colour_space SPACES[] = {
    {"RGBA", 4, 1, {2, 1, 0, 3}},    {"RGBA16", 4, 2, {2, 1, 0, 3}},
    {"GRAYA", 2, 1, {0, 0, 0, 1}},   {"GRAYAU16", 2, 2, {0, 0, 0, 1}},
    {"GRAYA16", 2, 2, {0, 0, 0, 1}}, /* its name in older files */
};

struct reader {
    struct document document;
    struct archive *archive;
    const char *folder; /* of the layers' files */
};

static int read_place(rm_call *call, rm_value element, const char *axis)
{
    return (int)xml_number(call, element, axis, 0, IMAGE_PLACE_LIMIT);
}

static const struct colour_space *find_space(rm_call *call, rm_value element)
{
    const char *name = xml_text(element, "colorspacename", "RGBA");
    for (size_t i = 0; i < sizeof SPACES / sizeof *SPACES; i++)
        if (strcmp(SPACES[i].name, name) == 0)
            return &SPACES[i];
    rm_fail(call, "its colour space is %s; convert the image to RGB with 8 bits a channel", name);
}

static void read_pixels(struct reader *reader, rm_value layer, rm_value element, bool is_mask)
{
    struct document *document = &reader->document;
    rm_call *call = document->call;
    const struct colour_space *space = is_mask ? &MASK_SPACE : find_space(call, element);
    struct tiles tiles = {space, read_place(call, element, "x"), read_place(call, element, "y")};
    const char *path = rm_format(call, "%s%s%s", reader->folder, xml_text(element, "filename", ""),
                                 is_mask ? ".pixelselection" : "");
    const char *background_path = rm_format(call, "%s.defaultpixel", path);
    if (archive_has(reader->archive, background_path)) {
        rm_bytes background = archive_read(reader->archive, background_path);
        if (background.size == space->samples * space->sample_bytes)
            tiles_convert_pixel(space, background.data, 1, tiles.background);
    }
    rm_image image;
    struct image_box box;
    bool drawn = tiles_read(document, &tiles, archive_read(reader->archive, path), &image, &box);
    if (is_mask)
        document_set_mask(document, layer, drawn ? &image : NULL, box.left, box.top, 0);
    else if (drawn)
        document_set_pixels(document, layer, &image, box.left, box.top);
}

static void read_masks(struct reader *reader, rm_value layer, rm_value masks)
{
    for (size_t i = 0; i < rm_count(masks); i++) {
        rm_value mask = rm_item(masks, i);
        if (xml_has(mask, "visible", "0") || xml_has(mask, "nodetype", "selectionmask"))
            continue;
        if (!xml_has(mask, "nodetype", "transparencymask"))
            document_set_problem(&reader->document, layer, "a filter, transform or colourise mask");
        else if (rm_get(layer, "mask").type != RM_NIL)
            document_set_problem(&reader->document, layer, "more than one transparency mask");
        else
            read_pixels(reader, layer, mask, true);
    }
}

static rm_value read_common(struct document *document, rm_value element, int depth)
{
    rm_call *call = document->call;
    rm_value layer = document_layer(document, xml_text(element, "name", ""), depth);
    double opacity = xml_number(call, element, "opacity", UINT8_MAX, UINT8_MAX);
    rm_set(call, layer, "opacity", rm_number(round(fmax(opacity, 0))));
    rm_set(call, layer, "visible", rm_boolean(!xml_has(element, "visible", "0")));
    const char *mode = xml_text(element, "compositeop", "normal");
    if (strcmp(mode, "linear_dodge") == 0)
        mode = "add";
    document_set_blend(document, layer, DOCUMENT_KRITA, mode);

    /* A digit for each channel, alpha last. To switch alpha off is to inherit it. */
    const char *off = strchr(xml_text(element, "channelflags", ""), '0');
    if (off && off[1] == '\0')
        rm_set(call, layer, "atop", rm_boolean(true));
    else if (off)
        document_set_problem(document, layer, "a colour channel switched off");
    if (xml_text(element, "layerstyle", NULL))
        document_set_problem(document, layer, "a layer style");
    if (xml_text(element, "keyframes", NULL))
        document_set_problem(document, layer, "an animation");
    return layer;
}

static void read_layers(struct reader *reader, rm_value parent, rm_value layers, int depth)
{
    rm_call *call = reader->document.call;
    rm_value list = xml_child(parent, "layers");
    for (size_t i = rm_count(list); i-- > 0;) {
        rm_value element = rm_item(list, i);
        if (xml_has(element, "nodetype", "referenceimages"))
            continue;
        rm_value layer = read_common(&reader->document, element, depth);
        if (xml_has(element, "nodetype", "grouplayer")) {
            rm_set(call, layer, "layers", rm_new_table(call));
            if (xml_has(element, "passthrough", "1"))
                rm_set(call, layer, "passes", rm_boolean(true));
            read_layers(reader, element, rm_get(layer, "layers"), depth + 1);
        } else if (xml_has(element, "nodetype", "paintlayer")) {
            read_pixels(reader, layer, element, false);
        } else {
            document_set_problem(&reader->document, layer,
                                 "vector, filter, fill or linked content");
        }
        read_masks(reader, layer, xml_child(element, "masks"));
        rm_push(call, layers, layer);
    }
}

/* The folder is named after the image, in an encoding that varies, so it is looked for. */
static const char *find_folder(rm_call *call, const struct archive *archive)
{
    const char *name = archive_find(archive, LAYERS_FOLDER);
    if (!name)
        return "";
    size_t length = (size_t)(strstr(name, LAYERS_FOLDER) - name) + strlen(LAYERS_FOLDER);
    return rm_copy_string(call, name, length).string;
}

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    struct archive *archive = archive_open(call, arguments[0], KIND);
    rm_value image = xml_child(xml_parse(call, archive_read(archive, "maindoc.xml")), "IMAGE");
    if (xml_child(image, "layers").type == RM_NIL)
        rm_fail(call, DAMAGED("its maindoc.xml lists no layers"));
    find_space(call, image);
    if (strstr(xml_text(image, "profile", ""), LINEAR_PROFILE))
        rm_finding(call, "warning", "layer",
                   "its colour profile is linear but is read as sRGB, so it comes out darker; "
                   "convert the image to an sRGB profile");
    struct reader reader = {
        document_new(call, read_place(call, image, "width"), read_place(call, image, "height")),
        archive, find_folder(call, archive)};
    read_layers(&reader, image, reader.document.layers, 0);
    return reader.document.value;
}

static rm_value merged(rm_call *call, const rm_value *arguments)
{
    return archive_merged_image(archive_open(call, arguments[0], KIND));
}

RM_PLUGIN("Reads Krita files.", DOCUMENT_STEPS("A .kra file.", decode, merged));
