#include "outputs/manifest.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"

#define HEADING "# rigmill wrote the files below, and deletes them when they go stale.\n"

/* A backslash and a letter stand for the character at the same place in the other string. */
static const char plain[] = "\t\n\r\\", letters[] = "tnr\\";

void manifest_add(struct arena *arena, struct manifest *manifest, struct manifest_entry entry)
{
    manifest->entries = arena_grow(arena, manifest->entries, manifest->count, sizeof entry);
    manifest->entries[manifest->count++] = entry;
}

static const char *take_field(char **line)
{
    char *field = strsep(line, "\t\r");
    char *end = field;
    for (const char *next = field; next && *next; next++) {
        const char *letter = next[0] == '\\' && next[1] ? strchr(letters, *++next) : NULL;
        *end++ = *(letter ? &plain[letter - letters] : next);
    }
    if (end)
        *end = '\0';
    return field;
}

struct manifest manifest_read(struct arena *arena)
{
    struct manifest manifest = {0};
    struct text content = {0};
    file_read(path_join(arena, places.out, MARKER_NAME), &content);
    char *rest = arena_copy(arena, content.data, content.size);
    text_free(&content);
    for (char *line; (line = strsep(&rest, "\n"));) {
        struct manifest_entry entry;
        entry.hash = take_field(&line);
        entry.project = take_field(&line);
        entry.target = take_field(&line);
        entry.path = take_field(&line);
        if (entry.path && path_is_contained(entry.path))
            manifest_add(arena, &manifest, entry);
    }
    return manifest;
}

static void add_field(struct text *text, const char *field, const char *end)
{
    for (; *field; field++) {
        const char *special = strchr(plain, *field);
        if (special)
            text_format(text, "\\%c", letters[special - plain]);
        else
            text_append(text, field, 1);
    }
    text_add(text, end);
}

static int compare_entries(const void *left, const void *right)
{
    const struct manifest_entry *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    order = order ? order : strcmp(a->project, b->project);
    order = order ? order : strcmp(a->target, b->target);
    return order ? order : strcmp(a->hash, b->hash);
}

static int stage_and_replace(struct arena *arena, const char *path, const struct text *text)
{
    const char *staged = path_join(arena, places.out, STAGING_NAME "/list");
    int error = file_write(staged, text->data, text->size);
    return !error && rename(staged, path) != 0 ? errno : error;
}

int manifest_write(struct manifest *manifest)
{
    struct text text = {0}, existing = {0};
    text_add(&text, HEADING);
    if (manifest->count > 0)
        qsort(manifest->entries, manifest->count, sizeof *manifest->entries, compare_entries);
    for (size_t i = 0; i < manifest->count; i++) {
        const struct manifest_entry *entry = &manifest->entries[i];
        if (i > 0 && compare_entries(entry - 1, entry) == 0)
            continue;
        add_field(&text, entry->hash, "\t");
        add_field(&text, entry->project, "\t");
        add_field(&text, entry->target, "\t");
        add_field(&text, entry->path, "\n");
    }

    struct arena arena = {0};
    const char *path = path_join(&arena, places.out, MARKER_NAME);
    bool same = file_read(path, &existing) == 0 && strcmp(existing.data, text.data) == 0;
    int error = same ? 0 : stage_and_replace(&arena, path, &text);
    arena_free(&arena);
    text_free(&existing);
    text_free(&text);
    return error;
}
