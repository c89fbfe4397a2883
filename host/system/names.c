/* The part of storage.h that differs between systems only by a constant. */
#include <fnmatch.h>
#include <string.h>

#include "system/storage.h"

#ifdef _WIN32
#define LIST_SEPARATOR ";"
#else
#define LIST_SEPARATOR ":"
#endif

bool system_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

const char *system_next_folder(struct arena *arena, const char **list)
{
    const char *first = *list;
    if (!first)
        return NULL;
    size_t length = strcspn(first, LIST_SEPARATOR);
    *list = first[length] != '\0' ? first + length + 1 : NULL;
    return system_plain_path(arena, arena_copy(arena, first, length));
}
