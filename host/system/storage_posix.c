#include "system/storage.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>
#include <wctype.h>

size_t system_root_length(const char *path)
{
    return path[0] == '/';
}

const char *system_native_path(struct arena *arena, const char *path)
{
    (void)arena;
    return path;
}

char *system_plain_path(struct arena *arena, const char *path)
{
    return arena_string(arena, path);
}

const char *system_cache_folder(struct arena *arena)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (caches && caches[0] != '\0')
        return arena_format(arena, "%s/rigmill", caches);
    uv_passwd_t user;
    if ((!home || home[0] == '\0') && uv_os_get_passwd(&user) == 0) {
        home = arena_string(arena, user.homedir);
        uv_os_free_passwd(&user);
    }
    return arena_format(arena, "%s/.cache/rigmill", home ? home : ".");
}

bool system_is_held(const char *path)
{
    (void)path;
    return false;
}

int system_replace(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : uv_translate_sys_error(errno);
}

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
