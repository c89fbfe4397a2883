#include "cache/manifest.h"

#include <stdlib.h>
#include <string.h>

#include "cache/sight.h"
#include "disk/files.h"

#define OPENING "# rigmill wrote the files below"
#define HEADING OPENING ", and deletes them when they go stale.\n"

/* A backslash and a letter stand for the character at the same place in the other string. */
static const char plain[] = "\t\n\r\\", letters[] = "tnr\\";

void manifest_add(struct arena *arena, struct manifest *manifest, struct manifest_entry entry)
{
    manifest->entries = arena_grow(arena, manifest->entries, manifest->count, sizeof entry);
    manifest->entries[manifest->count++] = entry;
}

/* Cuts off what comes before the separator. After the last piece, `*rest` is NULL. */
static char *take_until(char **rest, char separator)
{
    char *piece = *rest;
    *rest = piece ? strchr(piece, separator) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return piece;
}

static const char *take_field(char **line)
{
    char *field = take_until(line, '\t');
    char *end = field;
    for (const char *next = field; next && *next; next++) {
        const char *letter = next[0] == '\\' && next[1] ? strchr(letters, *++next) : NULL;
        *end++ = *(letter ? &plain[letter - letters] : next);
    }
    if (end)
        *end = '\0';
    return field;
}

static const char *take_labelled(char **line)
{
    const char *field = take_field(line);
    const char *equals = field ? strchr(field, '=') : NULL;
    return equals ? equals + 1 : "";
}

static struct manifest_entry parse_line(char *line)
{
    struct manifest_entry entry;
    entry.hash = take_field(&line);
    entry.owner.project = take_field(&line);
    entry.target = take_field(&line);
    entry.path = take_field(&line);
    entry.owner.is_vague = !line;
    entry.owner.pipeline = take_labelled(&line);
    entry.owner.source = take_labelled(&line);
    entry.owner.name = take_labelled(&line);
    return entry;
}

static bool could_be_an_output(const char *path)
{
    return path && path_is_contained(path) && !starts_with(path, MARKER_NAME) &&
           !strstr(path, "/" MARKER_NAME);
}

struct manifest manifest_read(struct arena *arena, const char *path)
{
    struct text content = {0};
    if (entry_kind(path) == ENTRY_FILE)
        sight_read_text(path, &content);
    char *rest = arena_copy(arena, content.data, content.size);
    text_free(&content);
    struct manifest manifest = {.is_a_list = strstr(rest, OPENING) != NULL};
    for (char *line; (line = take_until(&rest, '\n'));) {
        struct manifest_entry entry = parse_line(line);
        if (could_be_an_output(entry.path))
            manifest_add(arena, &manifest, entry);
    }
    return manifest;
}

static void add_field(struct text *text, const char *before, const char *field)
{
    text_add(text, before);
    while (*field) {
        size_t length = strcspn(field, plain);
        text_append(text, field, length);
        field += length;
        if (*field)
            text_format(text, "\\%c", letters[strchr(plain, *field++) - plain]);
    }
}

static void add_line(struct text *text, const struct manifest_entry *entry)
{
    add_field(text, "", entry->hash);
    add_field(text, "\t", entry->owner.project);
    add_field(text, "\t", entry->target);
    add_field(text, "\t", entry->path);
    if (!entry->owner.is_vague) {
        add_field(text, "\tpipeline=", entry->owner.pipeline);
        add_field(text, "\tsource=", entry->owner.source);
        add_field(text, "\tname=", entry->owner.name);
    }
    text_add(text, "\n");
}

int owner_compare(const struct owner *left, const struct owner *right)
{
    int order = strcmp(left->project, right->project);
    order = order ? order : strcmp(left->pipeline, right->pipeline);
    order = order ? order : strcmp(left->source, right->source);
    order = order ? order : strcmp(left->name, right->name);
    return order ? order : left->is_vague - right->is_vague;
}

static int compare_entries(const void *left, const void *right)
{
    const struct manifest_entry *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    order = order ? order : owner_compare(&a->owner, &b->owner);
    order = order ? order : strcmp(a->target, b->target);
    return order ? order : strcmp(a->hash, b->hash);
}

static int replace(const char *path, const char *staged, const struct text *text)
{
    if (!staged)
        return file_replace(path, text->data, text->size);
    int error = file_write(staged, text->data, text->size);
    return error ? error : entry_move(staged, path);
}

int manifest_write(struct manifest *manifest, const char *path, const char *staged)
{
    struct text text = {0}, existing = {0};
    text_add(&text, HEADING);
    if (manifest->count > 0)
        qsort(manifest->entries, manifest->count, sizeof *manifest->entries, compare_entries);
    for (size_t i = 0; i < manifest->count; i++) {
        const struct manifest_entry *entry = &manifest->entries[i];
        if (i == 0 || compare_entries(entry - 1, entry) != 0)
            add_line(&text, entry);
    }
    bool same = sight_read_text(path, &existing) == 0 && strcmp(existing.data, text.data) == 0;
    int error = same ? 0 : replace(path, staged, &text);
    text_free(&existing);
    text_free(&text);
    return error;
}
