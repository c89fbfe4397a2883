#include "system/writing.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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
