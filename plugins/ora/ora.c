/* OpenRaster: a ZIP of PNG files, and stack.xml, which lists them front to back. */
#include <math.h>

#include "lib/base/cursor.h"
#include "lib/document/archive.h"
#include "lib/document/document.h"
#include "lib/document/xml.h"
#include "lib/png/decode.h"

#define KIND "an OpenRaster file"

struct reader {
    struct document document;
    struct archive *archive;
};

static int read_place(rm_call *call, rm_value element, const char *axis)
{
    return (int)xml_number(call, element, axis, 0, IMAGE_PLACE_LIMIT);
}

static void read_pixels(struct reader *reader, rm_value layer, rm_value element)
{
    struct document *document = &reader->document;
    rm_call *call = document->call;
    rm_bytes file = archive_read(reader->archive, xml_text(element, "src", ""));
    if (!png_has_signature(file)) {
        document_set_problem(document, layer, "content that is not a PNG");
        return;
    }
    struct png_header header = png_open(call, file).header;
    document_reserve(document, (int64_t)header.width * header.height);
    document_set_pixels(document, layer, png_decode(call, file).image,
                        read_place(call, element, "x"), read_place(call, element, "y"));
}

static rm_value read_common(struct document *document, rm_value element, int depth)
{
    rm_call *call = document->call;
    rm_value layer = document_layer(document, xml_text(element, "name", ""), depth);
    double opacity = fmin(fmax(xml_number(call, element, "opacity", 1, INFINITY), 0), 1);
    rm_set(call, layer, "opacity", rm_number(round(opacity * UINT8_MAX)));
    rm_set(call, layer, "visible", rm_boolean(!xml_has(element, "visibility", "hidden")));
    bool atop = xml_has(element, "composite-op", "svg:src-atop");
    if (atop || xml_has(element, "alpha-preserve", "true"))
        rm_set(call, layer, "atop", rm_boolean(true));
    if (!atop)
        document_set_blend(document, layer, DOCUMENT_ORA,
                           xml_text(element, "composite-op", "svg:src-over"));
    return layer;
}

static void read_stack(struct reader *reader, rm_value stack, rm_value layers, int depth)
{
    rm_call *call = reader->document.call;
    for (size_t i = rm_count(stack); i-- > 0;) {
        rm_value element = rm_item(stack, i);
        rm_value layer = read_common(&reader->document, element, depth);
        if (xml_is(element, "stack")) {
            rm_set(call, layer, "layers", rm_new_table(call));
            if (xml_has(element, "isolation", "auto"))
                rm_set(call, layer, "passes", rm_boolean(true));
            read_stack(reader, element, rm_get(layer, "layers"), depth + 1);
        } else if (xml_is(element, "layer")) {
            read_pixels(reader, layer, element);
        } else {
            document_set_problem(&reader->document, layer, "a filter or text");
        }
        rm_push(call, layers, layer);
    }
}

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    struct archive *archive = archive_open(call, arguments[0], KIND);
    rm_value image = xml_parse(call, archive_read(archive, "stack.xml"));
    if (xml_child(image, "stack").type == RM_NIL)
        rm_fail(call, DAMAGED("its stack.xml holds no stack"));
    struct reader reader = {
        document_new(call, read_place(call, image, "w"), read_place(call, image, "h")), archive};
    read_stack(&reader, xml_child(image, "stack"), reader.document.layers, 0);
    return reader.document.value;
}

static rm_value merged(rm_call *call, const rm_value *arguments)
{
    return archive_merged_image(archive_open(call, arguments[0], KIND));
}

RM_PLUGIN("Reads OpenRaster files.", DOCUMENT_STEPS("An .ora file.", decode, merged));
