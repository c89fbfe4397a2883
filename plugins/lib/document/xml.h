/* Reads XML through Expat. An element is { name, line, attributes, text? }, with its children as
 * its list; only one that has no children keeps its text. The call owns it all. A plugin that uses
 * this links "expat". */
#pragma once

#include <rigmill_plugin.h>

/* Gives the root. */
rm_value xml_parse(rm_call *call, rm_bytes text);

bool xml_is(rm_value element, const char *name);

/* The first of that name, or nil. `element` may be nil. */
rm_value xml_child(rm_value element, const char *name);

const char *xml_text(rm_value element, const char *attribute, const char *fallback);
bool xml_has(rm_value element, const char *attribute, const char *text);

/* Fails on an attribute that is there but is no number, or is too far from 0. */
double xml_number(rm_call *call, rm_value element, const char *attribute, double fallback,
                  double magnitude_limit);
