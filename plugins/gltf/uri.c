/* What a glTF file refers to: bytes in base64, or a file that must lie within the project. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "document.h"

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

/* Undoes %20 and its kind, and turns the backslashes of Windows tools. */
static const char *decode_path(rm_call *call, const char *uri)
{
    char *path = rm_alloc(call, strlen(uri) + 1, 1);
    for (char *out = path; *uri; uri++, out++) {
        *out = *uri;
        if (*uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2])) {
            *out = (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        }
        if (*out == '\\')
            *out = '/';
    }
    return path;
}

/* How many folders down a path leads from `depth`, or -1 if it ever climbs out. */
static int descend(int depth, const char *path)
{
    if (*path == '/')
        return -1;
    for (const char *slash; depth >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
        if (strncmp(path, "../", 3) == 0)
            depth--;
        else if (slash > path && strncmp(path, "./", 2) != 0)
            depth++;
    }
    return depth;
}

rm_bytes gltf_load_uri(const struct gltf *document, const char *uri)
{
    rm_call *call = document->call;
    const char *comma = strchr(uri, ',');
    if (strncmp(uri, "data:", strlen("data:")) == 0 && comma)
        return decode_base64(call, comma + 1);
    if (!document->path)
        rm_fail(call, "it refers to \"%s\"; pass it as a file, so that that can be found", uri);

    /* A document that is itself outside the project may reach only into its own folder. */
    const char *relative = decode_path(call, uri), *slash = strrchr(document->path, '/');
    int depth = descend(0, document->path);
    if (strchr(relative, ':') || descend(depth < 0 ? 0 : depth, relative) < 0)
        rm_fail(call,
                "it refers to \"%s\", which leaves the project; put that file beside it, "
                "or export a .glb",
                uri);
    int folder_length = slash ? (int)(slash + 1 - document->path) : 0;
    const char *path = rm_format(call, "%.*s%s", folder_length, document->path, relative);
    rm_bytes bytes;
    if (!rm_try_read(call, path, &bytes))
        rm_fail(call, "it needs \"%s\", which is missing; copy it too, or export a .glb", path);
    return bytes;
}
