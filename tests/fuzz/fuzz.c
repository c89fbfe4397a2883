/* One libFuzzer program for every parser; FUZZ_READER says which. A refusal is the right answer to
 * bad input. A crash, a hang, a leak, an error inside Lua or a failed comparison is a finding.
 *
 *     FUZZ_READER=psd.decode   a plugin's step that takes bytes
 *     FUZZ_READER=values       the host's codec
 *     FUZZ_READER=marks        what tells a picture or a depfile of rigmill's from the user's
 *
 * With FUZZ_FOLDER set, the input is written there as a file, and FUZZ_READER is its name:
 *
 *     FUZZ_READER=.rigmill     the list of outputs
 *     FUZZ_READER=secret       a URL for the server, which must not give away this file
 *     FUZZ_READER=joints.json  a reader in readers.lua */
#include <stdlib.h>

#include "cache/manifest.h"
#include "checksums.h"
#include "cli/worker.h"
#include "disk/files.h"
#include "disk/places.h"
#include "outputs/depfile.h"
#include "outputs/mark.h"
#include "sequels.h"
#include "serve/folder.h"
#include "support/steps.h"
#include "values/codec.h"
#include "values/json.h"
#include "worker/tracked.h"

#define LUA_READERS "tests/fuzz/readers.lua"
#define SECRET "secret"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_in_plugin(struct arena *arena, const char *reader, rm_value file)
{
    struct step_result result = step_call(arena, reader, VALUE_LIST(arena, file));
    if (!result.failure)
        sequels_run(arena, reader, file, result.value);
}

static void read_value(struct arena *arena, const rm_blob *content)
{
    rm_value value;
    if (!codec_decode(arena, content->data, content->size, &value))
        return;
    struct text json = {0};
    json_write(&json, value, 0);
    text_free(&json);
}

static void read_marks(const rm_blob *content)
{
    struct text file = {0};
    text_append(&file, content->data, content->size);
    depfile_is_ours(file.data);
    mark_read(&file);
    if (mark_add(&file)) {
        fuzz_require(mark_read(&file) == ORIGIN_OURS, "a mark is not found again");
        file.data[file.size - 1] ^= 1;
        fuzz_require(mark_read(&file) == ORIGIN_EDITED, "an edit is not noticed");
    }
    text_free(&file);
}

static void read_manifest(struct arena *arena)
{
    const char *list = path_join(arena, places.out, MARKER_NAME);
    struct manifest first = manifest_read(arena, list);
    fuzz_require(manifest_write(&first, list, NULL) == 0, "the list cannot be written");
    struct manifest again = manifest_read(arena, list);
    size_t at = 0;
    for (size_t i = 0; i < first.count; i++) {
        const char *path = first.entries[i].path;
        fuzz_require(path[0] != '/' && !strstr(arena_format(arena, "/%s/", path), "/../"),
                     "a listed path leaves the output folder");
        while (at < again.count && strcmp(again.entries[at].path, path) != 0)
            at++;
        fuzz_require(at < again.count, "a path is lost by writing the list again");
    }
}

/* The folder that is served lies beside the secret, and holds a file too. */
static void read_url(struct arena *arena, const rm_blob *content)
{
    const char *url = arena_copy(arena, content->data, content->size), *folder = places.out;
    places.out = path_join(arena, folder, "served");
    file_write(path_join(arena, places.out, "report/index.html"), "page", strlen("page"));
    file_write(path_join(arena, folder, SECRET), SECRET, strlen(SECRET));
    const char *real = folder_resolve(arena, url + (url[0] == '/'));
    fuzz_require(!real || strcmp(real, path_absolute(arena, path_join(arena, folder, SECRET))) != 0,
                 "a file outside the output folder is served");
    places.out = folder;
}

static void read_in_lua(struct arena *arena, const char *path)
{
    rm_value step = value_table(arena), request = value_table(arena);
    value_set(arena, step, "file", rm_string(LUA_READERS));
    value_set(arena, step, "name", rm_string("read"));
    value_set(arena, step, "ordinal", rm_number(1));
    value_set(arena, request, "kind", rm_string("step"));
    value_set(arena, request, "step", value_as(step, RM_STEP));
    value_set(arena, request, "arguments", VALUE_LIST(arena, value_as(rm_string(path), RM_FILE)));
    rm_value failure = rm_get(worker_run(arena, request), "failure");
    tracked_reset();
    rm_value code = rm_get(failure, "code");
    fuzz_require(!value_is(code, "lua") && !value_is(code, "argument"),
                 value_text(rm_get(failure, "message"), ""));
}

static void read_as_file(struct arena *arena, const char *name, const rm_blob *content)
{
    const char *path = path_join(arena, places.out, name);
    file_write(path, content->data, content->size);
    if (strcmp(name, MARKER_NAME) == 0)
        read_manifest(arena);
    else
        read_in_lua(arena, path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *reader = getenv("FUZZ_READER"), *folder = getenv("FUZZ_FOLDER");
    if (!reader)
        abort();
    if (!places.project)
        places_set(".", "build/unused-cache", folder ? folder : "");
    struct arena arena = {0};
    rm_value file = blob_of(&arena, data, size);
    checksums_mend(file.blob);
    if (strcmp(reader, SECRET) == 0)
        read_url(&arena, file.blob);
    else if (folder)
        read_as_file(&arena, reader, file.blob);
    else if (strcmp(reader, "values") == 0)
        read_value(&arena, file.blob);
    else if (strcmp(reader, "marks") == 0)
        read_marks(file.blob);
    else
        read_in_plugin(&arena, reader, file);
    arena_free(&arena);
    return 0;
}
