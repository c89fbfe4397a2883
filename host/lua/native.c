#include "lua/native.h"

#include <lauxlib.h>
#include <utf8.h>

#include "base/version.h"
#include "disk/files.h"
#include "disk/places.h"
#include "lua/buffers.h"
#include "lua/chunks.h"
#include "lua/convert.h"
#include "system/storage.h"
#include "values/buffer.h"
#include "values/codec.h"
#include "values/json.h"
#include "worker/call.h"
#include "worker/declarations.h"
#include "worker/link.h"
#include "worker/plugins.h"
#include "worker/program.h"
#include "worker/tracked.h"

/* Each function here maps a list of values to one value; `enter` does all the talking to Lua. */
struct native {
    struct arena *arena;
    rm_value arguments;
    const char *problem; /* if set, Lua gets nil and this */
};

typedef rm_value native_function(struct native *native);

static const char *text_argument(struct native *native, size_t index)
{
    return value_text(rm_item(native->arguments, index), "");
}

static rm_value take_text(struct native *native, struct text *text)
{
    rm_value string = value_string(native->arena, text->data, text->size);
    text_free(text);
    return string;
}

static rm_value native_read(struct native *native)
{
    struct text content = {0};
    int error = tracked_read(text_argument(native, 0), &content);
    native->problem = error ? file_error(error) : NULL;
    return take_text(native, &content);
}

static rm_value native_look(struct native *native)
{
    enum input_kind kind = (enum input_kind)text_argument(native, 0)[0];
    struct hash state = tracked_look(kind, text_argument(native, 1));
    return hash_is_missing(state) ? rm_nil()
                                  : rm_string(arena_string(native->arena, hash_name(state).text));
}

static const char *why_passed_over(int error)
{
    if (error == UV_EEXIST)
        return "it is the output folder, so this build reads nothing in it; if it holds art, give "
               "--out a folder of its own";
    if (error == UV_EINVAL)
        return "paths that begin with " STOCK_PREFIX " are rigmill's own; rename it";
    return error == UV_ENOENT ? "it is a link to nothing; mend or remove it" : file_error(error);
}

static rm_value omissions_of(struct arena *arena, const struct glob *glob)
{
    rm_value list = value_table(arena);
    for (size_t i = 0; i < glob->omission_count; i++) {
        rm_value omission = value_table(arena);
        value_set(arena, omission, "path", rm_string(arena_string(arena, glob->omissions[i].path)));
        value_set(arena, omission, "cause", rm_string(why_passed_over(glob->omissions[i].error)));
        value_push(arena, list, omission);
    }
    return list;
}

static rm_value native_glob(struct native *native)
{
    struct glob glob = tracked_glob(text_argument(native, 0));
    rm_value files = value_table(native->arena);
    for (size_t i = 0; i < glob.count; i++) {
        rm_value path = rm_string(arena_string(native->arena, glob.paths[i]));
        value_push(native->arena, files, value_as(path, RM_FILE));
    }
    rm_value result = value_table(native->arena);
    value_set(native->arena, result, "files", files);
    value_set(native->arena, result, "searches_out", rm_boolean(glob.searches_out));
    value_set(native->arena, result, "omissions", omissions_of(native->arena, &glob));
    arena_free(&glob.arena);
    return result;
}

static rm_value native_list_folder(struct native *native)
{
    struct glob glob = tracked_folder(text_argument(native, 0));
    rm_value paths = value_table(native->arena);
    for (size_t i = 0; i < glob.count; i++)
        value_push(native->arena, paths, rm_string(arena_string(native->arena, glob.paths[i])));
    if (glob.count > FOLDER_ENTRY_LIMIT)
        native->problem = arena_format(native->arena,
                                       "it holds more than %d files, which are too many to track; "
                                       "give the program only the folder that it needs",
                                       FOLDER_ENTRY_LIMIT);
    arena_free(&glob.arena);
    return paths;
}

static rm_value native_peek(struct native *native)
{
    struct text content = {0};
    int error = file_read(places_resolve(native->arena, text_argument(native, 0)), &content);
    native->problem = error ? file_error(error) : NULL;
    return take_text(native, &content);
}

/* Only the host writes among the user's files, through its guard. */
static rm_value native_dump(struct native *native)
{
    const char *name = path_name(text_argument(native, 0));
    const char *path = arena_format(native->arena, "%s/store/dumps/%s", places.cache, name);
    rm_value content = rm_item(native->arguments, 1);
    int error = file_replace(path, value_text(content, ""), content.length);
    if (error)
        native->problem = arena_format(native->arena, "%s: %s", path, file_error(error));
    return rm_string(path);
}

static rm_value native_absolute(struct native *native)
{
    const char *path = places_resolve(native->arena, text_argument(native, 0));
    return rm_string(path_absolute(native->arena, path));
}

static rm_value native_root(struct native *native)
{
    const char *path = text_argument(native, 0);
    return value_string(native->arena, path, system_root_length(path));
}

static rm_value native_is_folder(struct native *native)
{
    return rm_boolean(folder_exists(places_resolve(native->arena, text_argument(native, 0))));
}

static rm_value native_blob(struct native *native)
{
    rm_value string = rm_item(native->arguments, 0);
    rm_value blob = buffer_new(native->arena, string.length, 0, 0);
    memcpy(blob.blob->data, value_text(string, ""), string.length);
    return blob;
}

static rm_value native_hash(struct native *native)
{
    codec_unfold(native->arena, &native->arguments);
    struct hash_name name = hash_name(codec_hash(native->arguments));
    return rm_string(arena_string(native->arena, name.text));
}

static bool stop_walking(rm_value *value, void *context)
{
    (void)value, (void)context;
    return false;
}

/* Nil for what holds anything that the host must see, to track it or to keep it in the cache. */
static rm_value native_fold(struct native *native)
{
    rm_value table = rm_item(native->arguments, 0);
    unsigned seen = RM_FILE | RM_IMAGE | RM_BLOB | RM_STEP | VALUE_FUTURE;
    if (!value_walk(&table, seen, stop_walking, NULL))
        return rm_nil();
    struct text bytes = {0};
    codec_encode(&bytes, table);
    return take_text(native, &bytes);
}

static rm_value native_unfold(struct native *native)
{
    rm_value table;
    size_t size = rm_item(native->arguments, 0).length;
    return codec_decode(native->arena, text_argument(native, 0), size, &table) ? table : rm_nil();
}

static rm_value native_count_folded(struct native *native)
{
    size_t size = rm_item(native->arguments, 0).length;
    return rm_number((double)codec_count_items(text_argument(native, 0), size));
}

/* Getting this far is the check. */
static rm_value native_check_data(struct native *native)
{
    (void)native;
    return rm_nil();
}

static bool refuse_in_json(rm_value *value, void *context)
{
    struct native *native = context;
    native->problem = arena_format(
        native->arena,
        "JSON can hold no %s; write that as a file of its own, and put its path in the table",
        value_type_name(value->type));
    return false;
}

static rm_value native_json(struct native *native)
{
    rm_value value = rm_item(native->arguments, 0);
    if (!value_walk(&value, RM_IMAGE | RM_BLOB | RM_STEP, refuse_in_json, native))
        return rm_nil();
    codec_unfold(native->arena, &value);
    struct text text = {0};
    json_write(&text, value, (int)rm_item(native->arguments, 1).number);
    return take_text(native, &text);
}

static rm_value native_suggest(struct native *native)
{
    struct suggestion suggestion = {.typed = text_argument(native, 0)};
    rm_value candidates = rm_item(native->arguments, 1);
    for (size_t i = 0; i < rm_count(candidates); i++)
        suggestion_offer(&suggestion, value_text(rm_item(candidates, i), ""));
    return suggestion.best ? rm_string(suggestion.best) : rm_nil();
}

static rm_value native_natural_less(struct native *native)
{
    return rm_boolean(natural_compare(text_argument(native, 0), text_argument(native, 1)) < 0);
}

static rm_value arguments_from(struct native *native, size_t first)
{
    const rm_table *all = native->arguments.table;
    return value_list(native->arena, all->items + first, all->count - first);
}

static rm_value native_call(struct native *native)
{
    return call_step(native->arena, text_argument(native, 0), text_argument(native, 1),
                     arguments_from(native, 2));
}

static bool has_sound_name(rm_value *file, void *context)
{
    *(const char **)context = file->string;
    return utf8_is_valid(file->string);
}

/* Gives true, or the path of a file whose name is not UTF-8. */
static rm_value native_submit(struct native *native)
{
    const char *path = NULL;
    if (!value_walk(&native->arguments, RM_FILE, has_sound_name, (void *)&path))
        return rm_string(path);
    native->problem = buffers_store(native->arena, native->arguments);
    if (!native->problem)
        link_send(VALUE_LIST(native->arena, rm_number(MESSAGE_CALL), rm_item(native->arguments, 0),
                             arguments_from(native, 2), rm_item(native->arguments, 1)));
    return rm_boolean(true);
}

static rm_value native_wait(struct native *native)
{
    link_send(VALUE_LIST(native->arena, rm_number(MESSAGE_WAIT), rm_item(native->arguments, 0)));
    return link_receive(native->arena);
}

static rm_value native_preview(struct native *native)
{
    link_send(VALUE_LIST(native->arena, rm_number(MESSAGE_PREVIEW), rm_item(native->arguments, 0),
                         rm_item(native->arguments, 1)));
    return link_receive(native->arena);
}

static rm_value native_search_path(struct native *native)
{
    return tracked_search_path(native->arena);
}

static rm_value native_plugins(struct native *native)
{
    return plugins_list(native->arena);
}

static rm_value native_describe(struct native *native)
{
    struct plugin_lookup found = plugins_find(native->arena, text_argument(native, 0));
    native->problem = found.problem;
    return found.plugin ? declarations_describe(native->arena, found.plugin) : rm_nil();
}

static rm_value native_execute(struct native *native)
{
    return program_run(native->arena, rm_item(native->arguments, 0));
}

static const struct {
    const char *name;
    native_function *function;
} functions[] = {
    {"read", native_read},
    {"look", native_look},
    {"glob", native_glob},
    {"list_folder", native_list_folder},
    {"peek", native_peek},
    {"dump", native_dump},
    {"absolute", native_absolute},
    {"root", native_root},
    {"is_folder", native_is_folder},
    {"new_blob", native_blob},
    {"hash", native_hash},
    {"fold", native_fold},
    {"unfold", native_unfold},
    {"count_folded", native_count_folded},
    {"check_data", native_check_data},
    {"json", native_json},
    {"suggest", native_suggest},
    {"natural_less", native_natural_less},
    {"call", native_call},
    {"submit", native_submit},
    {"wait", native_wait},
    {"preview", native_preview},
    {"search_path", native_search_path},
    {"plugins", native_plugins},
    {"describe", native_describe},
    {"execute", native_execute},
};

static int enter(lua_State *lua)
{
    int count = lua_gettop(lua);
    struct native native = {.arena = convert_push_arena(lua)};
    native.arguments = convert_from_stack(lua, 1, count, native.arena);
    rm_value result = functions[lua_tointeger(lua, lua_upvalueindex(1))].function(&native);
    convert_to_lua(lua, native.problem ? rm_nil() : result);
    if (native.problem)
        lua_pushstring(lua, native.problem);
    arena_free(native.arena);
    link_note(""); /* only now has a plugin step's clearing up run too */
    return native.problem ? 2 : 1;
}

static void set_string(lua_State *lua, const char *key, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void set_metatable(lua_State *lua, const char *key, const char *name)
{
    luaL_newmetatable(lua, name);
    lua_setfield(lua, -2, key);
}

int native_open(lua_State *lua)
{
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, enter, 1);
        lua_setfield(lua, -2, functions[i].name);
    }
    lua_pushcfunction(lua, chunks_compile);
    lua_setfield(lua, -2, "compile");
    lua_pushcfunction(lua, chunks_recall);
    lua_setfield(lua, -2, "recall");
    set_metatable(lua, "file_metatable", FILE_METATABLE);
    set_metatable(lua, "step_metatable", STEP_METATABLE);
    set_metatable(lua, "future_metatable", FUTURE_METATABLE);
    set_metatable(lua, "folded_metatable", FOLDED_METATABLE);
    set_string(lua, "version", RIGMILL_VERSION);
    set_string(lua, "project", places.project);
    buffers_open(lua);
    return 1;
}
