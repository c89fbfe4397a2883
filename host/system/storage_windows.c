#include "system/storage.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/text.h"

#define SHARE_PREFIX SYSTEM_LONG_PREFIX "UNC"
#define EVERY_SHARE (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum {
    LONGEST_PLAIN_PATH = MAX_PATH - sizeof "FILENAME.EXT", /* of a folder that is to be made */
    FAR_OFFSET = 0x7fffffff                                /* its upper half */
};

static wchar_t *widen(struct arena *arena, const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = arena_alloc(arena, (size_t)size + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

static char *narrow(struct arena *arena, const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = arena_alloc(arena, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

size_t system_root_length(const char *path)
{
    if (isalpha((uint8_t)path[0]) && path[1] == ':')
        return strlen(path[2] == '/' ? "C:/" : "C:");
    if (!starts_with(path, "//"))
        return path[0] == '/';
    const char *end = path + strlen("//"); /* and past "server/share/" */
    for (int part = 0; part < 2; part++) {
        end += strcspn(end, "/");
        end += *end == '/';
    }
    return (size_t)(end - path);
}

const char *system_native_path(struct arena *arena, const char *path)
{
    const wchar_t *wide = widen(arena, path);
    DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    if (size == 0)
        return path;
    wchar_t *whole = arena_alloc(arena, size, sizeof *whole);
    DWORD length = GetFullPathNameW(wide, size, whole, NULL);
    const char *native = narrow(arena, whole);
    if (length < LONGEST_PLAIN_PATH || starts_with(native, SYSTEM_LONG_PREFIX))
        return native;
    return starts_with(native, "\\\\") ? arena_format(arena, SHARE_PREFIX "%s", native + 1)
                                       : arena_format(arena, SYSTEM_LONG_PREFIX "%s", native);
}

char *system_plain_path(struct arena *arena, const char *path)
{
    char *plain = arena_alloc(arena, strlen(path) + 1, 1);
    for (char *end = plain; *path; path++) {
        if (*path != '"') /* cmd leaves quotes in a variable, and no name can hold one */
            *end++ = (char)(*path == '\\' ? '/' : *path);
    }
    return plain;
}

static const wchar_t *native_wide(struct arena *arena, const char *path)
{
    return widen(arena, system_native_path(arena, path));
}

static HANDLE open_entry(const char *path, DWORD access)
{
    struct arena arena = {0};
    HANDLE entry = CreateFileW(native_wide(&arena, path), access, EVERY_SHARE, NULL, OPEN_EXISTING,
                               FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD error = GetLastError();
    arena_free(&arena);
    SetLastError(error);
    return entry;
}

/* A folder cannot be locked, so a mutex is named after it. That has no shared form. */
int system_lock_folder(const char *path, bool shared)
{
    (void)shared;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    HANDLE folder = open_entry(path, 0);
    if (folder == INVALID_HANDLE_VALUE)
        return -1;
    GetFileInformationByHandle(folder, &facts);
    CloseHandle(folder);
    struct arena arena = {0};
    const char *name =
        arena_format(&arena, "Global\\rigmill-%lx-%lx-%lx", facts.dwVolumeSerialNumber,
                     facts.nFileIndexHigh, facts.nFileIndexLow);
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    arena_free(&arena);
    if (!mutex)
        return -1;
    WaitForSingleObject(mutex, INFINITE);
    return HandleToLong(mutex);
}

void system_unlock_folder(int lock)
{
    if (lock < 0)
        return;
    ReleaseMutex(LongToHandle(lock));
    CloseHandle(LongToHandle(lock));
}

/* Nobody else may write a byte that is locked, so this one lies far past the end. */
void system_lock_file(int descriptor, bool shared)
{
    OVERLAPPED place = {.OffsetHigh = FAR_OFFSET};
    LockFileEx(uv_get_osfhandle(descriptor), shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

bool system_is_held(const char *path)
{
    HANDLE entry = open_entry(path, DELETE);
    if (entry == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(entry);
    return false;
}

static int move(const wchar_t *from, const wchar_t *to)
{
    bool is_moved = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
    return is_moved ? 0 : uv_translate_sys_error((int)GetLastError());
}

/* A file that anyone has open cannot be replaced. If they allow it, as rigmill's own readers do, it
 * can still be moved aside, and then goes once they have closed it. */
static int replace_open_file(const wchar_t *from, const wchar_t *to, const wchar_t *aside)
{
    int error = move(to, aside);
    if (error && error != UV_ENOENT) /* another writer may have moved it */
        return error;
    error = move(from, to);
    if (error) {
        move(aside, to);
        return error;
    }
    SetFileAttributesW(aside, FILE_ATTRIBUTE_NORMAL); /* a read-only file cannot be deleted */
    DeleteFileW(aside);
    return 0;
}

int system_replace(const char *from, const char *to)
{
    static unsigned count;
    struct arena arena = {0};
    const wchar_t *source = native_wide(&arena, from), *target = native_wide(&arena, to);
    int error = move(source, target);
    if (error == UV_EPERM && !(GetFileAttributesW(target) & FILE_ATTRIBUTE_DIRECTORY)) {
        const char *aside = arena_format(&arena, "%s-%u.old", from, count++);
        error = replace_open_file(source, target, native_wide(&arena, aside));
    }
    arena_free(&arena);
    return error;
}

void system_touch(const char *path)
{
    HANDLE entry = open_entry(path, FILE_WRITE_ATTRIBUTES);
    if (entry == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(entry, NULL, &now, &now);
    CloseHandle(entry);
}

char *system_fold_case(struct arena *arena, const char *text)
{
    wchar_t *wide = widen(arena, text);
    int size = (int)wcslen(wide);
    LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, wide, size, wide, size);
    return narrow(arena, wide);
}

const char *system_cache_folder(struct arena *arena)
{
    const char *local = getenv("LOCALAPPDATA");
    return arena_format(arena, "%s/rigmill/cache", system_plain_path(arena, local ? local : "."));
}

const char *system_program_folders(void)
{
    return getenv("PATH");
}
