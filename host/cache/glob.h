/* Finds files by pattern. `*`, `?` and `[a-z]` match within a name, a backslash makes the next
 * character plain, and a part that is `**` matches any run of folders. Wildcards ignore letter
 * case, and never match hidden files, editors' leftovers or what cache/hiding.h hides. A slash
 * after the last wildcard finds folders instead: those that hold a file, at any depth. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"

/* A folder or a link that wildcards passed over. */
struct omission {
    const char *path;
    int error; /* why; UV_EEXIST for the output folder, UV_EINVAL for a name like ours */
};

struct glob {
    struct arena arena; /* owns the paths; the caller frees it */
    const char **paths; /* as pipelines write them, in natural order */
    size_t count;
    struct omission *omissions; /* likewise in order */
    size_t omission_count;
    bool searches_out; /* the pattern names the output folder itself */
};

/* Told the absolute path of each folder that matters, before it is read, and of each link. */
typedef void folder_observer(const char *path);

/* `observe` may be NULL. */
struct glob glob_run(const char *pattern, folder_observer *observe);

enum {
    FOLDER_ENTRY_LIMIT = 100000
};

/* What another program could find in a folder: the folder itself and all within it, hidden or not,
 * but for what rigmill wrote. Folders end in a slash. It stops once it is past the limit. */
struct glob glob_folder(const char *folder, folder_observer *observe);

struct hash glob_hash(const struct glob *glob);
