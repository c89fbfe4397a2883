#include "disk/paths.h"

#include <string.h>

#include "disk/descriptors.h"
#include "system/storage.h"

char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (path_is_absolute(path) || folder[0] == '\0')
        return arena_string(arena, path);
    size_t folder_length = strlen(folder), length = strlen(path);
    char *joined = arena_alloc(arena, folder_length + length + 2, 1);
    char *end = (char *)memcpy(joined, folder, folder_length + 1) + folder_length;
    if (path[0] != '\0' && end[-1] != '/')
        *end++ = '/';
    memcpy(end, path, length + 1);
    return joined;
}

char *path_parent(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    size_t root = system_root_length(path), length = slash ? (size_t)(slash - path) : 0;
    if (!slash && root == 0)
        return arena_string(arena, ".");
    return arena_copy(arena, path, length > root ? length : root);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_absolute(struct arena *arena, const char *path)
{
    struct request request = {0};
    bool exists = uv_fs_realpath(NULL, &request.call, request_path(&request, path), NULL) == 0;
    char *resolved = exists ? system_plain_path(arena, request.call.ptr) : NULL;
    request_finish(&request, 0);
    if (resolved)
        return resolved;
    if (strcmp(path, ".") == 0 || path_is_root(path)) /* some of Windows's drives resolve nothing */
        return system_plain_path(arena, system_native_path(arena, path));
    return path_join(arena, path_absolute(arena, path_parent(arena, path)), path_name(path));
}

char *path_link_target(struct arena *arena, const char *path)
{
    struct request request = {0};
    char *target = NULL;
    if (uv_fs_readlink(NULL, &request.call, request_path(&request, path), NULL) == 0)
        target = path_join(arena, path_absolute(arena, path_parent(arena, path)),
                           system_plain_path(arena, request.call.ptr));
    request_finish(&request, 0);
    return target;
}

bool path_is_absolute(const char *path)
{
    return system_root_length(path) > 0;
}

bool path_is_root(const char *path)
{
    return path_is_absolute(path) && path[system_root_length(path)] == '\0';
}

char *path_relative(struct arena *arena, const char *folder, const char *path)
{
    const char *from = arena_format(arena, "%s%s", folder, path_name(folder)[0] ? "/" : "");
    const char *to = arena_format(arena, "%s%s", path, path_name(path)[0] ? "/" : "");
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    if (shared == 0 || shared < system_root_length(path))
        return arena_string(arena, path);
    const char *way = to + shared;
    for (const char *rest = from + shared; (rest = strchr(rest, '/')); rest++)
        way = arena_format(arena, "../%s", way);
    return way[0] == '\0' ? arena_string(arena, ".") : arena_copy(arena, way, strlen(way) - 1);
}

bool path_is_contained(const char *path)
{
    if (strpbrk(path, SYSTEM_PATH_MARKS))
        return false;
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        bool only_dots = length <= 2 && strspn(part, ".") >= length;
        if (only_dots)
            return false;
        part += length;
        if (*part == '\0')
            return true;
    }
}
