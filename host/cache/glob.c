#include "cache/glob.h"

#include <stdlib.h>
#include <string.h>

#include "cache/hiding.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"

/* The folders being read, innermost first. A link back to one of them is a loop. */
struct ancestry {
    const struct ancestry *parent;
    uint64_t device, inode;
};

struct walk {
    struct glob glob;
    folder_observer *observe;
    bool is_probe;      /* for holds_art */
    bool everything;    /* for glob_folder */
    size_t enough;      /* while it is not 0, the walk stops at this many paths */
    struct map outputs; /* the paths of those that it came across */
};

/* One part of the pattern, tried in one folder. */
struct position {
    const char *folder;
    const char *part;
    const char *rest; /* the parts after it, or NULL */
    const struct ancestry *ancestry;
};

static void match(struct walk *walk, const char *folder, const char *pattern,
                  const struct ancestry *ancestry);

static bool is_leftover(const char *name)
{
    static const char *const patterns[] = {".*",           "*~",
                                           "#*#",          "~$*",
                                           "__MACOSX",     "*.tmp",
                                           "*.swp",        "*.bak",
                                           "*.part",       "*.crdownload",
                                           "*.tmp.*",      "*-autosave.kra",
                                           "node_modules", "*.test.*.golden.*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (system_name_matches(patterns[i], name))
            return true;
    }
    return false;
}

static bool has_enough(const struct walk *walk)
{
    return walk->enough > 0 && walk->glob.count >= walk->enough;
}

static bool is_skipped(const struct walk *walk, const char *name)
{
    if (!walk->everything)
        return is_leftover(name) || strcmp(name, CHOICES_FILE) == 0;
    return starts_with(name, MARKER_NAME);
}

/* What a link leads to can come and go with no change in the link's own folder. */
static enum entry_kind kind_at(struct walk *walk, const char *path, int *error)
{
    const char *absolute = places_resolve(&walk->glob.arena, path);
    if (walk->observe && path_link_target(&walk->glob.arena, absolute))
        walk->observe(absolute);
    uv_stat_t status;
    *error = entry_status(absolute, &status);
    return *error ? ENTRY_NONE : entry_kind_of(&status);
}

static void pass_over(struct glob *glob, const char *path, int error)
{
    glob->omissions =
        arena_grow(&glob->arena, glob->omissions, glob->omission_count, sizeof *glob->omissions);
    glob->omissions[glob->omission_count++] = (struct omission){path, error};
}

static void add_path(struct glob *glob, const char *path)
{
    glob->paths = arena_grow(&glob->arena, glob->paths, glob->count, sizeof *glob->paths);
    glob->paths[glob->count++] = path;
}

/* Whether a pattern finds, in an output folder, files that look like art and are not outputs.
 * Before the first build, any file there counts. */
static bool holds_art(const char *folder, const char *pattern, const struct ancestry *ancestry)
{
    struct walk probe = {.is_probe = true};
    bool is_listed = hiding_has_list(folder), found = false;
    if (!hiding_read(folder, &probe.outputs))
        match(&probe, folder, pattern, ancestry);
    for (size_t i = 0; i < probe.glob.count && !found; i++)
        found = !is_listed || hiding_looks_like_art(probe.glob.paths[i]);
    map_free(&probe.outputs);
    arena_free(&probe.glob.arena);
    return found;
}

/* A build reads nothing in its own output folder, and says so if that leaves art out. */
static void pass_over_output(struct walk *walk, const char *folder, const char *pattern,
                             const struct ancestry *ancestry)
{
    if (holds_art(folder, pattern, ancestry))
        pass_over(&walk->glob, folder, UV_EEXIST);
}

/* A pattern that names another build's output folder means those outputs, unless the folder is one
 * of this project's art that a build was pointed at. */
static void hide_outputs_among_art(struct walk *walk, const char *folder)
{
    bool is_in_project = folder[0] == '\0' || path_is_contained(folder);
    if (is_in_project && hiding_has_list(folder) && holds_art(folder, "**", NULL))
        hiding_read(folder, &walk->outputs);
}

/* These come and go as rigmill works, so a listing that held them would never come to rest. */
static bool is_rigmills_own(struct arena *arena, const char *absolute)
{
    const char *real = path_absolute(arena, absolute);
    return strcmp(real, places.out) == 0 || strcmp(real, places.cache) == 0;
}

static void descend(struct walk *walk, const char *folder, const char *pattern,
                    const struct ancestry *ancestry)
{
    struct arena *arena = &walk->glob.arena;
    const char *absolute = places_resolve(arena, folder);
    if (walk->everything && is_rigmills_own(arena, absolute))
        return;
    if (strcmp(absolute, places.out) == 0)
        pass_over_output(walk, folder, pattern, ancestry);
    else if (!hiding_read(folder, &walk->outputs))
        match(walk, folder, pattern, ancestry);
}

/* Which file is found first depends on the disk, so nothing of the search may show in the result.
 */
static void add_if_it_holds_a_file(struct walk *walk, const char *folder,
                                   const struct ancestry *ancestry)
{
    struct glob before = walk->glob;
    walk->enough = before.count + 1;
    descend(walk, folder, "**", ancestry);
    if (has_enough(walk)) {
        walk->glob.paths[before.count] = folder;
        walk->glob.omission_count = before.omission_count;
    }
    walk->enough = 0;
}

static void match_entry(struct walk *walk, struct position at, const struct entry *entry)
{
    bool any_depth = strcmp(at.part, "**") == 0;
    bool matches = any_depth || system_name_matches(at.part, entry->name);
    if (!matches || is_skipped(walk, entry->name))
        return;

    struct arena *arena = &walk->glob.arena;
    const char *path = path_join(arena, at.folder, entry->name);
    if (at.folder[0] == '\0' && starts_with(path, STOCK_PREFIX)) {
        pass_over(&walk->glob, path,
                  UV_EINVAL); /* or it would lead to rigmill's files, and beyond */
        return;
    }
    int error = 0;
    enum entry_kind kind = entry->kind == ENTRY_LINK ? kind_at(walk, path, &error) : entry->kind;
    if (error)
        pass_over(&walk->glob, path, error);
    if (kind == ENTRY_FILE && !at.rest && !map_find(&walk->outputs, path))
        add_path(&walk->glob, path);
    if (kind != ENTRY_FOLDER || !(at.rest || any_depth))
        return;
    const char *deeper = any_depth ? path_join(arena, "**", at.rest ? at.rest : "") : at.rest;
    if (deeper[0] == '\0')
        add_if_it_holds_a_file(walk, path, at.ancestry);
    else
        descend(walk, path, deeper, at.ancestry);
}

static bool is_loop(const struct ancestry *ancestry)
{
    for (const struct ancestry *above = ancestry->parent; above; above = above->parent) {
        if (above->device == ancestry->device && above->inode == ancestry->inode)
            return true;
    }
    return false;
}

static void match_wildcard(struct walk *walk, struct position at)
{
    const char *absolute = places_resolve(&walk->glob.arena, at.folder);
    struct entries entries = entries_in(&walk->glob.arena, absolute);
    if (entries.error && entries.error != UV_ENOENT && entries.error != UV_ENOTDIR)
        pass_over(&walk->glob, at.folder, entries.error);
    if (entries.error)
        return;
    if (!at.ancestry && !walk->is_probe)
        hide_outputs_among_art(walk, at.folder);
    walk->glob.searches_out |= strcmp(absolute, places.out) == 0;
    uv_stat_t status;
    entry_status(absolute, &status);
    struct ancestry here = {at.ancestry, status.st_dev, status.st_ino};
    if (!is_loop(&here)) {
        if (walk->everything)
            add_path(&walk->glob, arena_format(&walk->glob.arena, "%s/", at.folder));
        if (at.rest && strcmp(at.part, "**") == 0)
            match(walk, at.folder, at.rest, at.ancestry);
        at.ancestry = &here;
        for (size_t i = 0; i < entries.count && !has_enough(walk); i++)
            match_entry(walk, at, &entries.items[i]);
    }
}

/* Takes the backslashes out of a part, unless it holds a wildcard. */
static const char *plain_name(struct arena *arena, const char *part)
{
    char *name = arena_string(arena, part);
    char *end = name;
    for (; *part; part++) {
        if (strchr("*?[", *part))
            return NULL;
        if (*part == '\\' && part[1] != '\0')
            part++;
        *end++ = *part;
    }
    *end = '\0';
    return name;
}

static void match(struct walk *walk, const char *folder, const char *pattern,
                  const struct ancestry *ancestry)
{
    struct arena *arena = &walk->glob.arena;
    size_t length = strcspn(pattern, "/");
    struct position at = {folder, arena_copy(arena, pattern, length),
                          pattern[length] == '/' ? pattern + length + 1 : NULL, ancestry};
    const char *name = plain_name(arena, at.part);
    if (walk->observe && !(name && at.rest))
        walk->observe(places_resolve(arena, folder));
    if (!name) {
        match_wildcard(walk, at);
        return;
    }

    const char *path = strcmp(name, ".") == 0 ? folder : path_join(arena, folder, name);
    int error;
    if (at.rest)
        match(walk, path, at.rest, ancestry);
    else if (kind_at(walk, path, &error) == ENTRY_FILE)
        add_path(&walk->glob, path);
}

static int compare_paths(const void *left, const void *right)
{
    return natural_compare(*(const char *const *)left, *(const char *const *)right);
}

static int compare_omissions(const void *left, const void *right)
{
    const struct omission *a = left, *b = right;
    int order = natural_compare(a->path, b->path);
    return order ? order : a->error - b->error;
}

/* Folders are read in no fixed order. */
static void sort_without_repeats(struct glob *glob)
{
    if (glob->omission_count > 0)
        qsort(glob->omissions, glob->omission_count, sizeof *glob->omissions, compare_omissions);
    if (glob->count == 0)
        return;
    qsort(glob->paths, glob->count, sizeof *glob->paths, compare_paths);
    size_t kept = 1;
    for (size_t i = 1; i < glob->count; i++) {
        if (strcmp(glob->paths[i], glob->paths[kept - 1]) != 0)
            glob->paths[kept++] = glob->paths[i];
    }
    glob->count = kept;
}

struct glob glob_run(const char *pattern, folder_observer *observe)
{
    struct walk walk = {.observe = observe};
    size_t root = system_root_length(pattern);
    match(&walk, arena_copy(&walk.glob.arena, pattern, root), pattern + root, NULL);
    map_free(&walk.outputs);
    sort_without_repeats(&walk.glob);
    return walk.glob;
}

struct glob glob_folder(const char *folder, folder_observer *observe)
{
    struct walk walk = {.observe = observe, .everything = true, .enough = FOLDER_ENTRY_LIMIT + 1};
    match(&walk, folder, "**", NULL);
    map_free(&walk.outputs);
    sort_without_repeats(&walk.glob);
    return walk.glob;
}

struct hash glob_hash(const struct glob *glob)
{
    struct hash hash = {{glob->searches_out}};
    for (size_t i = 0; i < glob->omission_count; i++) {
        const struct omission *omission = &glob->omissions[i];
        hash = hash_join(hash, hash_of(&omission->error, sizeof omission->error));
        hash = hash_join(hash, hash_of_string(omission->path));
    }
    for (size_t i = 0; i < glob->count; i++)
        hash = hash_join(hash, hash_of_string(glob->paths[i]));
    return hash;
}
