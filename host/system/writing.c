#include "system/writing.h"

#include <ctype.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wctype.h>

int system_lock_folder(const char *path, bool shared)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        flock(folder, shared ? LOCK_SH : LOCK_EX);
    return folder;
}

void system_unlock_folder(int lock)
{
    if (lock >= 0)
        close(lock);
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
