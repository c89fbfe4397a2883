/* What a glTF file refers to: bytes in base64, or a file that must lie within the project. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "document.h"
#include "lib/base/references.h"

enum {
    BITS_PER_DIGIT = 6
};

static rm_bytes decode_base64(rm_call *call, const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int8_t worth[UINT8_MAX + 1];
    memset(worth, -1, sizeof worth);
    for (size_t i = 0; digits[i]; i++)
        worth[(uint8_t)digits[i]] = (int8_t)i;

    uint8_t *data = rm_alloc(call, strlen(text) + 1, 1);
    size_t size = 0;
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; text++) {
        if (worth[(uint8_t)*text] < 0)
            rm_fail(call, "its embedded data is not base64; export it again");
        bits = bits << BITS_PER_DIGIT | (uint32_t)worth[(uint8_t)*text];
        held += BITS_PER_DIGIT;
        if (held >= CHAR_BIT) {
            held -= CHAR_BIT;
            data[size++] = (uint8_t)(bits >> held);
        }
    }
    return (rm_bytes){data, size};
}

/* Undoes %20 and its kind. */
static const char *decode_path(rm_call *call, const char *uri)
{
    char *path = rm_alloc(call, strlen(uri) + 1, 1);
    for (char *out = path; *uri; uri++, out++) {
        *out = *uri;
        if (*uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            *out = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        }
    }
    return path;
}

rm_bytes gltf_load_uri(const struct gltf *document, const char *uri)
{
    rm_call *call = document->call;
    const char *comma = strchr(uri, ',');
    if (strncmp(uri, "data:", strlen("data:")) == 0 && comma)
        return decode_base64(call, comma + 1);
    if (!document->path)
        rm_fail(call, "it refers to \"%s\"; pass it as a file, so that that can be found", uri);

    const char *path = reference_resolve(call, document->path, decode_path(call, uri));
    if (!path)
        rm_fail(call,
                "it refers to \"%s\", which leaves the project; put that file beside it, "
                "or export a .glb",
                uri);
    rm_bytes bytes;
    if (!rm_try_read(call, path, &bytes))
        rm_fail(call, "it needs \"%s\", which is missing; copy it too, or export a .glb", path);
    return bytes;
}
