#include "lua/chunks.h"

#include <lauxlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/map.h"
#include "cache/stamps.h"
#include "disk/files.h"
#include "disk/places.h"
#include "worker/tracked.h"

#define MODULE_PREFIX "rigmill."

struct chunk {
    struct hash source;
    struct text bytecode;
};

static struct map chunks; /* by chunk name */

static int append_bytecode(lua_State *lua, const void *bytes, size_t size, void *text)
{
    (void)lua;
    text_append(text, bytes, size);
    return 0;
}

static bool load_again(lua_State *lua, const char *name, struct hash source)
{
    const struct chunk *chunk = map_find(&chunks, name);
    return chunk && !hash_is_missing(source) && hash_equal(source, chunk->source) &&
           luaL_loadbufferx(lua, chunk->bytecode.data, chunk->bytecode.size, name, "b") == 0;
}

/* Pushes the function, or an error message. */
static bool load(lua_State *lua, const char *name, const char *source, size_t size)
{
    struct hash hash = hash_of(source, size);
    if (load_again(lua, name, hash))
        return true;
    if (luaL_loadbufferx(lua, source, size, name, "t") != 0)
        return false;
    struct chunk *chunk = map_obtain(&chunks, name, sizeof *chunk);
    chunk->source = hash;
    chunk->bytecode.size = 0;
    lua_dump(lua, append_bytecode, &chunk->bytecode);
    return true;
}

int chunks_compile(lua_State *lua)
{
    size_t size;
    const char *source = luaL_checklstring(lua, 2, &size);
    if (load(lua, lua_pushfstring(lua, "@%s", luaL_checkstring(lua, 1)), source, size))
        return 1;
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
}

int chunks_recall(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1);
    const char *name = lua_pushfstring(lua, "@%s", path);
    return map_find(&chunks, name) && load_again(lua, name, tracked_look(INPUT_FILE, path));
}

/* These files are part of the host's identity, which is in every key, so they go untracked. */
int chunks_search_own_module(lua_State *lua)
{
    const char *module = luaL_checkstring(lua, 1);
    const char *stem = starts_with(module, MODULE_PREFIX) ? module + strlen(MODULE_PREFIX) : "init";
    const char *name = lua_pushfstring(lua, "@" STOCK_PREFIX "host/lua/rigmill/%s.lua", stem);

    struct arena arena = {0};
    struct text source = {0};
    const char *path = places_resolve(&arena, name + 1);
    bool loaded = map_find(&chunks, name) && load_again(lua, name, stamps_hash(path));
    int error = loaded ? 0 : file_read(path, &source);
    loaded = loaded || (!error && load(lua, name, source.data, source.size));
    text_free(&source);
    arena_free(&arena);
    if (error)
        return luaL_error(lua, "%s is missing from %s; install rigmill again", module,
                          places.stock);
    return loaded ? 1 : lua_error(lua);
}
