#include "lib/document/xml.h"

#include <ctype.h>
#include <expat.h>
#include <math.h>
#include <stdlib.h>

#include "lib/base/bytes.h"
#include "lib/base/members.h"
#include "lib/base/signature.h"

enum {
    DEPTH_LIMIT = 100,
    SIZE_LIMIT = 64 << 20
};

/* A step that fails is unwound through Expat, which is then only freed. */
struct reader {
    rm_call *call;
    XML_Parser parser;
    rm_value open[DEPTH_LIMIT + 1]; /* the document, and the elements not yet closed */
    int depth;
    size_t lines_skipped;
    struct bytes *text; /* since the last tag */
};

static size_t line_of(const struct reader *reader)
{
    return reader->lines_skipped + XML_GetCurrentLineNumber(reader->parser);
}

static rm_value copy(rm_call *call, const char *text)
{
    return rm_copy_string(call, text, strlen(text));
}

static void open_element(void *user, const char *name, const char **pairs)
{
    struct reader *reader = user;
    rm_call *call = reader->call;
    if (reader->depth == DEPTH_LIMIT)
        rm_fail(call, "its XML nests more than %d deep; flatten it", DEPTH_LIMIT);
    rm_value element = rm_new_table(call), attributes = rm_new_table(call);
    struct members members = {call};
    for (; *pairs; pairs += 2)
        members_add(&members, copy(call, pairs[0]).string, copy(call, pairs[1]));
    members_set_all(&members, attributes);
    rm_set(call, element, "name", copy(call, name));
    rm_set(call, element, "line", rm_number((double)line_of(reader)));
    rm_set(call, element, "attributes", attributes);
    rm_push(call, reader->open[reader->depth], element);
    reader->open[++reader->depth] = element;
    reader->text->size = 0;
}

static void add_text(void *user, const char *text, int length)
{
    bytes_append(((struct reader *)user)->text, text, (size_t)length);
}

static void close_element(void *user, const char *name)
{
    (void)name;
    struct reader *reader = user;
    rm_value element = reader->open[reader->depth--];
    if (rm_count(element) == 0 && reader->text->size > 0)
        rm_set(reader->call, element, "text",
               rm_copy_string(reader->call, reader->text->data, reader->text->size));
}

static void release(void *parser)
{
    XML_ParserFree(parser);
}

rm_value xml_parse(rm_call *call, rm_bytes text)
{
    signature_check_present(call, text, "XML");
    if (text.size > SIZE_LIMIT)
        rm_fail(call, "its XML is past the limit of %d bytes; split it", SIZE_LIMIT);
    struct reader reader = {
        call, XML_ParserCreate(NULL), {rm_new_table(call)}, .text = bytes_new(call)};
    if (!reader.parser)
        rm_fail(call, "out of memory; raise --memory");
    rm_defer(call, release, reader.parser);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);

    /* The standard allows no blank before the declaration, but people leave them. */
    text = signature_skip_mark(text);
    size_t blanks = 0;
    while (blanks < text.size && isspace(text.data[blanks]))
        reader.lines_skipped += text.data[blanks++] == '\n';
    const char *start = blanks < text.size ? (const char *)text.data + blanks : "";
    if (XML_Parse(reader.parser, start, (int)(text.size - blanks), true) != XML_STATUS_OK)
        rm_fail(call, "it is not valid XML at line %zu: %s; mend it or export it again",
                line_of(&reader), XML_ErrorString(XML_GetErrorCode(reader.parser)));
    return rm_item(reader.open[0], 0);
}

bool xml_is(rm_value element, const char *name)
{
    return strcmp(rm_get(element, "name").string, name) == 0;
}

rm_value xml_child(rm_value element, const char *name)
{
    for (size_t i = 0; i < rm_count(element); i++)
        if (xml_is(rm_item(element, i), name))
            return rm_item(element, i);
    return rm_nil();
}

const char *xml_text(rm_value element, const char *attribute, const char *fallback)
{
    rm_value text = rm_get(rm_get(element, "attributes"), attribute);
    return text.type == RM_STRING ? text.string : fallback;
}

bool xml_has(rm_value element, const char *attribute, const char *text)
{
    return strcmp(xml_text(element, attribute, ""), text) == 0;
}

double xml_number(rm_call *call, rm_value element, const char *attribute, double fallback,
                  double magnitude_limit)
{
    const char *text = xml_text(element, attribute, NULL);
    if (!text)
        return fallback;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(fabs(number) <= magnitude_limit))
        rm_fail(call,
                "line %.0f of its XML has %s=\"%s\", which is not a usable number; save it again",
                rm_get(element, "line").number, attribute, text);
    return number;
}
