#include "system/disk.h"

#include <ctype.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wctype.h>

void system_lock_file(int descriptor, bool shared)
{
    flock(descriptor, shared ? LOCK_SH : LOCK_EX);
}

int system_lock_folder(const char *path, bool shared)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        system_lock_file(folder, shared);
    return folder;
}

void system_unlock_folder(int lock)
{
    if (lock >= 0)
        close(lock);
}

bool system_name_matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

void system_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
}

char *system_fold_case(struct arena *arena, const char *text)
{
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    char *folded = arena_alloc(arena, 2 * strlen(text) + 1, 1),
         *end = folded; /* a letter may grow */
    for (wchar_t letter; *text;) {
        if (isascii(*text)) { /* most are, and the general way is ten times as slow */
            *end++ = (char)tolower(*text++);
            continue;
        }
        int length = mbtowc(&letter, text, MB_CUR_MAX);
        if (length > 0)
            end += wctomb(end, (wchar_t)towlower((wint_t)letter));
        else
            *end++ = *text;
        text += length > 0 ? length : 1;
    }
    uselocale(before);
    return folded;
}

const char *system_program_folders(void)
{
    return getenv("PATH") ? getenv("PATH") : "/usr/bin:/bin";
}

const char *system_next_folder(struct arena *arena, const char **list)
{
    const char *first = *list;
    if (!first)
        return NULL;
    size_t length = strcspn(first, ":");
    *list = first[length] == ':' ? first + length + 1 : NULL;
    return arena_copy(arena, first, length);
}
