#include "cache/inputs.h"

#include <stdlib.h>

#include "cache/stamps.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"
#include "system/system.h"

char *input_name(struct arena *arena, enum input_kind kind, const char *subject)
{
    size_t size = strlen(subject) + 1;
    char *name = arena_alloc(arena, size + 1, 1);
    name[0] = (char)kind;
    memcpy(name + 1, subject, size);
    return name;
}

bool input_is_listing(const char *name)
{
    return name[0] == INPUT_GLOB || name[0] == INPUT_FOLDER;
}

const char *input_find_program(struct arena *arena, const char *program)
{
    if (strpbrk(program, "/" SYSTEM_PATH_MARKS))
        return system_program_at(arena, places_resolve(arena, program));
    for (const char *rest = system_program_folders(), *folder;
         (folder = system_next_folder(arena, &rest));) {
        const char *path = places_resolve(arena, path_join(arena, folder, program));
        const char *found = system_program_at(arena, path);
        if (found)
            return found;
    }
    return NULL;
}

static struct hash look_at_file(struct arena *arena, const char *path, folder_observer *observe)
{
    if (observe)
        observe(path_link_target(arena, path) ? path : path_parent(arena, path));
    return stamps_hash(path);
}

struct hash input_look(const char *name, folder_observer *observe)
{
    const char *subject = name + 1;
    struct arena arena = {0};
    struct hash state = {{0}};
    if (name[0] == INPUT_FILE) {
        state = look_at_file(&arena, places_resolve(&arena, subject), observe);
    } else if (input_is_listing(name)) {
        struct glob glob = (name[0] == INPUT_GLOB ? glob_run : glob_folder)(subject, observe);
        state = glob_hash(&glob);
        arena_free(&glob.arena);
    } else if (name[0] == INPUT_PROGRAM) {
        const char *path = input_find_program(&arena, subject);
        state = path ? look_at_file(&arena, path, observe) : state;
    } else if (name[0] == INPUT_VARIABLE) {
        const char *value = getenv(subject);
        state = value ? hash_of_string(value) : state;
    }
    arena_free(&arena);
    return state;
}

void inputs_add(struct inputs *inputs, const char *name, struct hash state)
{
    size_t count = inputs->states.count;
    struct hash *known = map_obtain(&inputs->states, name, sizeof state);
    if (inputs->states.count > count)
        *known = state;
    inputs->torn |= !hash_equal(*known, state);
}

void inputs_merge(struct inputs *inputs, const struct inputs *others)
{
    for (size_t i = 0; i < others->states.count; i++) {
        struct map_entry entry = others->states.entries[i];
        inputs_add(inputs, entry.key, *(struct hash *)entry.record);
    }
    inputs->torn |= others->torn;
}

void inputs_free(struct inputs *inputs)
{
    map_free(&inputs->states);
    inputs->torn = false;
}

struct hash inputs_state(struct inputs *seen, const char *name)
{
    const struct hash *known = map_find(&seen->states, name);
    if (known)
        return *known;
    struct hash state = input_look(name, NULL);
    inputs_add(seen, name, state);
    return state;
}
