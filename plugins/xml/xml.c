/* Gives Lua the XML reader that the ora and krita plugins use. */
#include "lib/document/xml.h"

static rm_value decode(rm_call *call, const rm_value *arguments)
{
    return xml_parse(call, rm_read(call, arguments[0]));
}

RM_PLUGIN("Reads XML.",
          {"decode", "Parses XML. Only an element with no children keeps its text.",
           "the root: { name, line, attributes, text? }, with its children as its list", decode,
           RM_PARAMETERS({"source", RM_READABLE, "A file, or the text itself."})});
