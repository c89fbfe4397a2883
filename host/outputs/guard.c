#include "outputs/guard.h"

#include "disk/files.h"

enum {
    MOST_NAMED = 10
};

struct spot spot_in(struct arena *arena, const char *folder, const char *typed_folder,
                    const char *path)
{
    return (struct spot){folder, typed_folder, path, path_join(arena, folder, path)};
}

const char *spot_shown(struct arena *arena, const struct spot *spot)
{
    return path_join(arena, spot->typed_folder, spot->path);
}

bool spot_stays_inside(struct arena *arena, const struct spot *spot)
{
    const char *parent = path_parent(arena, spot->absolute);
    const char *real = path_absolute(arena, parent);
    if (strcmp(real, parent) == 0)
        return true;
    const char *way = path_relative(arena, spot->folder, real);
    return strcmp(way, ".") == 0 || (path_is_contained(way) && !strstr(way, MARKER_NAME));
}

void guard_free(struct guard *guard)
{
    map_free(&guard->inputs);
}

/* Only an input with the same bytes can be the same file, which spares a look at all the others. */
static void index_inputs(struct guard *guard)
{
    struct arena *arena = &guard->build->arena;
    const struct map *seen = &guard->build->seen.states;
    for (size_t i = 0; i < seen->count; i++) {
        const char *name = seen->entries[i].key;
        if (name[0] != INPUT_FILE && name[0] != INPUT_PROGRAM)
            continue;
        struct hash_name key = hash_name(hash_load(seen->entries[i].record));
        rm_value *names = map_obtain(&guard->inputs, key.text, sizeof *names);
        if (names->type == RM_NIL)
            *names = value_table(arena);
        value_push(arena, *names, rm_string(name + 1));
    }
}

rm_value guard_inputs_with(struct guard *guard, struct hash hash)
{
    if (guard->inputs.count == 0)
        index_inputs(guard);
    const rm_value *names = map_find(&guard->inputs, hash_name(hash).text);
    return names ? *names : rm_nil();
}

bool guard_is_input(struct guard *guard, const struct spot *spot, struct sight sight)
{
    if (hash_is_missing(sight.hash))
        return false;
    rm_value names = guard_inputs_with(guard, sight.hash);
    for (size_t i = 0; i < rm_count(names); i++) {
        const char *input = places_resolve(&guard->build->arena, rm_item(names, i).string);
        if (entries_are_one(input, spot->absolute))
            return true;
    }
    return false;
}

/* REFUSAL_COUNT if there is none. */
static enum refusal find_refusal(struct guard *guard, const struct spot *spot, struct sight sight,
                                 enum origin origin)
{
    struct arena *arena = &guard->build->arena;
    if (origin != ORIGIN_REWRITE && guard_is_input(guard, spot, sight))
        return REFUSAL_INPUT;
    if (!spot_stays_inside(arena, spot))
        return REFUSAL_LINK;
    if (sight.kind == ENTRY_SPECIAL || sight.kind == ENTRY_LINK)
        return REFUSAL_SPECIAL;
    if (sight.kind != ENTRY_FILE || guard->build->settings->force)
        return REFUSAL_COUNT;
    if (origin == ORIGIN_RIVAL)
        return REFUSAL_RIVAL;
    return origin == ORIGIN_USER ? REFUSAL_USER : REFUSAL_COUNT;
}

void guard_refuse(struct guard *guard, const struct spot *spot, enum refusal refusal)
{
    struct arena *arena = &guard->build->arena;
    if (guard->refused[refusal].type == RM_NIL)
        guard->refused[refusal] = value_table(arena);
    value_push(arena, guard->refused[refusal], rm_string(spot_shown(arena, spot)));
    /* So that `watch` builds again once the file is out of the way. */
    inputs_state(&guard->build->seen, input_name(arena, INPUT_FILE, spot->absolute));
}

void guard_judge(struct guard *guard, const struct spot *spot, struct sight sight,
                 enum origin origin)
{
    enum refusal refusal = find_refusal(guard, spot, sight, origin);
    if (refusal != REFUSAL_COUNT)
        guard_refuse(guard, spot, refusal);
}

static const char *explain(struct guard *guard, enum refusal refusal)
{
    switch (refusal) {
    case REFUSAL_INPUT:
        return guard->build->settings->builds
                   ? "it is a source of this build, and would be overwritten; choose another --out"
                   : "it is an input of this command, and would be overwritten; write elsewhere";
    case REFUSAL_LINK:
        return "it would be written through a link that leaves the output folder; remove the link";
    case REFUSAL_SPECIAL:
        return "it is not a regular file, but a link, a pipe or a device; move it away";
    case REFUSAL_TWICE:
        return "it is an output too; give --depfile another name";
    case REFUSAL_RIVAL:
        return arena_format(&guard->build->arena,
                            "another build wrote it (%s); give one of the two another name or "
                            "--out, or take it over with --force",
                            guard->rival);
    default:
        return "rigmill did not write it, and would replace it; move it away, or give --force";
    }
}

bool guard_agrees(struct guard *guard)
{
    struct arena *arena = &guard->build->arena;
    bool agrees = true;
    for (enum refusal refusal = 0; refusal < REFUSAL_COUNT; refusal++) {
        rm_value paths = guard->refused[refusal];
        if (rm_count(paths) == 0)
            continue;
        const char *message = explain(guard, refusal);
        if (rm_count(paths) > 1)
            message = arena_format(arena, "%s. The same goes for %s", message,
                                   guard_name_some(arena, paths, 1));
        guard_report(arena, guard->build->findings, "error", "output", rm_item(paths, 0).string,
                     message);
        agrees = false;
    }
    return agrees;
}

/* No link is followed here: the folder may have come with a download. */
static bool is_free(struct arena *arena, const struct spot *spot)
{
    if (entry_kind(spot->absolute) != ENTRY_NONE)
        return false;
    for (const char *above = path_parent(arena, spot->path); strcmp(above, ".") != 0;
         above = path_parent(arena, above)) {
        enum entry_kind kind = entry_kind(path_join(arena, spot->folder, above));
        if (kind != ENTRY_NONE && kind != ENTRY_FOLDER)
            return false;
    }
    return true;
}

int guard_keep(struct guard *guard, const struct spot *spot)
{
    struct arena *arena = &guard->build->arena;
    enum entry_kind kind = entry_kind(path_join(arena, spot->folder, KEPT_NAME));
    if (kind != ENTRY_NONE && kind != ENTRY_FOLDER)
        return UV_ENOTDIR;
    const char *path = path_join(arena, KEPT_NAME, spot->path);
    struct spot kept = spot_in(arena, spot->folder, spot->typed_folder, path);
    for (size_t copy = 2; !is_free(arena, &kept); copy++) {
        path = arena_format(arena, KEPT_NAME "/%zu/%s", copy, spot->path);
        kept = spot_in(arena, spot->folder, spot->typed_folder, path);
    }
    int error = entry_move(spot->absolute, kept.absolute);
    if (!error)
        guard_report(arena, guard->build->findings, "warning", "kept", spot_shown(arena, spot),
                     arena_format(arena, "it was edited since rigmill wrote it, so it is now %s",
                                  spot_shown(arena, &kept)));
    return error;
}

void guard_report(struct arena *arena, rm_value findings, const char *severity, const char *code,
                  const char *file, const char *message)
{
    rm_value finding = value_error(arena, code, message);
    value_set(arena, finding, "severity", rm_string(severity));
    value_set(arena, finding, "file", rm_string(file));
    value_push(arena, findings, finding);
}

const char *guard_name_some(struct arena *arena, rm_value paths, size_t first)
{
    const char *names = rm_item(paths, first).string;
    for (size_t i = first + 1; i < rm_count(paths); i++) {
        if (i == first + MOST_NAMED)
            return arena_format(arena, "%s and %zu more", names, rm_count(paths) - i);
        names = arena_format(arena, "%s, %s", names, rm_item(paths, i).string);
    }
    return names;
}
