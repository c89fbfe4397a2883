#include "outputs/saves.h"

#include "disk/files.h"
#include "outputs/commit.h"
#include "outputs/mark.h"
#include "system/storage.h"

/* Beside the files that cannot carry a mark. Unlike an output folder's list, it hides nothing. */
#define LIST_NAME MARKER_NAME "-saved"

struct save {
    rm_value request;
    struct spot spot;
    const char *bytes;
    size_t size;
    bool is_due, is_edited;
};

struct spot saves_spot(struct arena *arena, const char *base, const char *path, const char *folder)
{
    const char *typed =
        folder ? folder : arena_copy(arena, path, strlen(path) - strlen(path_name(path)));
    const char *real = path_absolute(arena, path_join(arena, base, typed[0] != '\0' ? typed : "."));
    return spot_in(arena, real, typed, folder ? path : path_name(path));
}

static bool is_kind(const struct save *save, const char *kind)
{
    return value_is(rm_get(save->request, "kind"), kind);
}

static const char *list_path(struct arena *arena, const struct save *save)
{
    return path_join(arena, path_parent(arena, save->spot.absolute), LIST_NAME);
}

static enum origin origin_by_list(struct arena *arena, const struct save *save, struct sight sight)
{
    struct manifest list = manifest_read(arena, list_path(arena, save));
    struct line_end_twins twins = sight_twins(save->spot.absolute);
    enum origin origin = ORIGIN_USER;
    for (size_t i = 0; i < list.count; i++) {
        const char *hash = list.entries[i].hash;
        if (strcmp(list.entries[i].path, path_name(save->spot.path)) != 0)
            continue;
        if (strcmp(hash, hash_name(sight.hash).text) == 0 ||
            (!hash_is_missing(twins.lf) && strcmp(hash, hash_name(twins.lf).text) == 0))
            return ORIGIN_OURS;
        origin = ORIGIN_EDITED;
    }
    return origin;
}

static int add_to_list(struct arena *arena, const struct save *save)
{
    const char *path = list_path(arena, save), *name = path_name(save->spot.path);
    int lock = system_lock_folder(path_parent(arena, path), false);
    struct manifest old = manifest_read(arena, path), next = {0};
    for (size_t i = 0; i < old.count; i++) {
        if (strcmp(old.entries[i].path, name) != 0)
            manifest_add(arena, &next, old.entries[i]);
    }
    struct hash_name hash = hash_name(hash_of(save->bytes, save->size));
    manifest_add(arena, &next,
                 (struct manifest_entry){hash.text, "", name, {"", "", "", "", true}});
    int error = manifest_write(&next, path, NULL);
    system_unlock_folder(lock);
    return error;
}

/* An empty file, such as mktemp makes, holds nobody's work. */
static enum origin origin_of_output(struct arena *arena, const struct save *save,
                                    struct sight sight)
{
    struct text file = {0};
    if (file_read(save->spot.absolute, &file) != 0)
        return ORIGIN_USER;
    enum origin origin = file.size == 0 ? ORIGIN_OURS : mark_read(&file);
    const char *sign = value_text(rm_get(save->request, "sign"), NULL);
    if (origin != ORIGIN_OURS) {
        enum origin listed = origin_by_list(arena, save, sight);
        origin = listed == ORIGIN_USER ? origin : listed;
    }
    if (origin == ORIGIN_USER && sign && strstr(file.data, sign))
        origin = ORIGIN_EDITED;
    text_free(&file);
    return origin;
}

static enum origin origin_of(struct guard *guard, const struct save *save, struct sight sight)
{
    if (is_kind(save, "rewrite"))
        return guard_is_input(guard, &save->spot, sight) ? ORIGIN_REWRITE : ORIGIN_USER;
    if (!is_kind(save, "renewal"))
        return origin_of_output(&guard->build->arena, save, sight);
    rm_value before = rm_get(save->request, "before");
    bool is_as_seen =
        before.type == RM_STRING && hash_equal(sight.hash, hash_of(before.string, before.length));
    return is_as_seen ? ORIGIN_OURS : ORIGIN_USER;
}

/* False if the cache has lost it. */
static bool load_content(struct save *save)
{
    rm_value content = rm_get(save->request, "content");
    if (content.type == RM_STRING) {
        save->bytes = content.string;
        save->size = content.length;
        return true;
    }
    if (!buffer_load(buffer_of(content)))
        return false;
    save->bytes = (const char *)content.blob->data;
    save->size = content.blob->size;
    return true;
}

static struct text final_bytes(const struct save *save)
{
    struct text text = {0};
    text_append(&text, save->bytes, save->size);
    if (is_kind(save, "picture"))
        mark_add(&text);
    return text;
}

/* A picture that is the same but for its mark is right as well. */
static bool is_right(const struct save *save, struct sight sight)
{
    if (hash_is_missing(sight.hash))
        return false;
    struct text marked = final_bytes(save);
    struct hash plain = hash_of(save->bytes, save->size);
    bool is_same =
        hash_equal(sight.hash, plain) || hash_equal(sight.hash, hash_of(marked.data, marked.size));
    text_free(&marked);
    return is_same || twins_include(sight_twins(save->spot.absolute), plain);
}

static void fail(struct build *build, const struct save *save, const char *code,
                 const char *message)
{
    guard_report(&build->arena, build->findings, "error", code,
                 spot_shown(&build->arena, &save->spot), message);
}

/* False if it has added an error. */
static bool review(struct guard *guard, struct save *save)
{
    struct build *build = guard->build;
    if (!load_content(save)) {
        fail(build, save, LOST_BUFFER_CODE, LOST_BUFFER_MESSAGE);
        return false;
    }
    struct sight sight = sight_of(save->spot.absolute);
    save->is_due = !is_right(save, sight);
    if (!save->is_due)
        return true;
    if (build->settings->check) {
        fail(build, save, "stale", "it is missing or out of date; run the command without --check");
        return false;
    }
    if (sight.kind == ENTRY_FOLDER) {
        fail(build, save, "output", commit_cannot_write(&build->arena, UV_EISDIR));
        return false;
    }
    enum origin origin = origin_of(guard, save, sight);
    save->is_edited = origin == ORIGIN_EDITED;
    guard_judge(guard, &save->spot, sight, origin);
    return true;
}

static bool write_save(struct guard *guard, const struct save *save)
{
    struct arena *arena = &guard->build->arena;
    struct text text = final_bytes(save);
    int error = save->is_edited ? guard_keep(guard, &save->spot) : 0;
    if (!error)
        error = file_replace(save->spot.absolute, text.data, text.size);
    if (!error && is_kind(save, "output"))
        error = add_to_list(arena, save);
    if (error)
        fail(guard->build, save, "output", commit_cannot_write(arena, error));
    text_free(&text);
    return !error;
}

void saves_commit(struct build *build)
{
    rm_value requests = rm_get(build->project.value, "saves");
    struct save *saves = arena_alloc(&build->arena, rm_count(requests), sizeof *saves);
    struct guard guard = {build};
    bool is_well = true;
    for (size_t i = 0; i < rm_count(requests) && is_well; i++) {
        rm_value request = rm_item(requests, i);
        saves[i].request = request;
        saves[i].spot = saves_spot(&build->arena, places.project, rm_get(request, "path").string,
                                   value_text(rm_get(request, "folder"), NULL));
        is_well = review(&guard, &saves[i]);
    }
    is_well = is_well && guard_agrees(&guard);
    for (size_t i = 0; i < rm_count(requests) && is_well; i++)
        is_well = !saves[i].is_due || write_save(&guard, &saves[i]);
    if (!is_well)
        build->project.value = rm_nil();
    guard_free(&guard);
}
