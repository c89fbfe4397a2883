#include "outputs/depfile.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/places.h"

/* The absolute paths of the build's files, and of the folders in which a new file would count. */
static struct map dependencies;

static void add_dependency(const char *path)
{
    if (path_exists(path) && !strchr(path, '\n'))
        map_obtain(&dependencies, path, 1);
}

static void add_input(struct arena *arena, const char *name)
{
    if (name[0] == INPUT_FILE) {
        add_dependency(places_resolve(arena, name + 1));
    } else if (input_is_listing(name)) {
        input_look(name, add_dependency);
    } else if (name[0] == INPUT_PROGRAM) {
        const char *program = input_find_program(arena, name + 1);
        add_dependency(program ? program : "");
    }
}

static void add_escaped(struct text *text, const char *before, const char *path)
{
    text_add(text, before);
    for (; *path; path++) {
        if (strchr(" #:$", *path))
            text_add(text, *path == '$' ? "$" : "\\");
        text_append(text, path, 1);
    }
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct map_entry *)left)->key, ((const struct map_entry *)right)->key);
}

int depfile_write(const struct build *build, const char *path)
{
    struct arena arena = {0};
    struct text text = {0};
    add_dependency(places.program);
    for (size_t i = 0; i < build->seen.states.count; i++)
        add_input(&arena, build->seen.states.entries[i].key);
    /* They were seen in whatever order the workers ran. Nothing is looked up after this. */
    if (dependencies.count > 0)
        qsort(dependencies.entries, dependencies.count, sizeof *dependencies.entries,
              compare_paths);

    for (size_t i = 0; i < rm_count(build->outputs); i++) {
        const char *output = rm_item(build->outputs, i).string;
        add_escaped(&text, i > 0 ? " " : "", path_join(&arena, build->settings->out, output));
    }
    text_add(&text, ":");
    for (size_t i = 0; i < dependencies.count; i++)
        add_escaped(&text, " \\\n  ", dependencies.entries[i].key);
    /* With a rule of its own, a source that is deleted does not stop Make. */
    for (size_t i = 0; i < dependencies.count; i++) {
        add_escaped(&text, "\n", dependencies.entries[i].key);
        text_add(&text, ":");
    }
    text_add(&text, "\n");

    int error = file_save(path, text.data, text.size);
    map_free(&dependencies);
    text_free(&text);
    arena_free(&arena);
    return error;
}
