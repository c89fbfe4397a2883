#include "lib/base/references.h"

#include <ctype.h>

/* The host takes a path that begins so for one of rigmill's own files. */
#define STOCK_PREFIX "rigmill:"

/* From the root or a drive, or an address. */
static bool is_absolute(const char *path)
{
    bool has_drive = isalpha((uint8_t)path[0]) && path[1] == ':';
    return path[0] == '/' || path[0] == '\\' || has_drive || strstr(path, "://");
}

/* Follows `path` from `result`, which is empty or ends in a slash, and leaves a slash at its end.
 * False if it climbs above the start of `result`. */
static bool follow(char *result, const char *path, const char *separators)
{
    size_t size = strlen(result);
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, separators);
        if (length == 2 && strncmp(path, "..", length) == 0) {
            if (size == 0)
                return false;
            do
                size--;
            while (size > 0 && result[size - 1] != '/');
        } else if (length > 1 || (length == 1 && *path != '.')) {
            memcpy(result + size, path, length);
            size += length;
            result[size++] = '/';
        }
        result[size] = '\0';
    }
    return true;
}

const char *reference_resolve(rm_call *call, const char *holder, const char *written)
{
    const char *slash = strrchr(holder, '/');
    const char *folder = rm_format(call, "%.*s", slash ? (int)(slash + 1 - holder) : 0, holder);
    char *inner = rm_alloc(call, strlen(folder) + strlen(written) + sizeof "/", 1);
    bool is_in_project = !is_absolute(folder) && !strstr(rm_format(call, "/%s", folder), "/../");
    if (is_in_project)
        follow(inner, folder, "/");
    if (is_absolute(written) || !follow(inner, written, "/\\"))
        return NULL;
    if (inner[0] != '\0')
        inner[strlen(inner) - 1] = '\0';
    const char *path = rm_format(call, "%s%s", is_in_project ? "" : folder, inner);
    return strncmp(path, STOCK_PREFIX, strlen(STOCK_PREFIX)) == 0 ? NULL : path;
}
