#include "lua/chunks.h"

#include <lauxlib.h>
#include <string.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/places.h"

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

/* Pushes the function, or an error message. */
static bool load(lua_State *lua, const char *name, const char *source, size_t size)
{
    struct chunk *chunk = map_obtain(&chunks, name, sizeof *chunk);
    struct hash hash = hash_of(source, size);
    if (hash_equal(hash, chunk->source))
        return luaL_loadbufferx(lua, chunk->bytecode.data, chunk->bytecode.size, name, "b") == 0;
    if (luaL_loadbufferx(lua, source, size, name, "t") != 0)
        return false;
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

/* These files are part of the host's identity, which is in every key, so reads go untracked. */
int chunks_search_own_module(lua_State *lua)
{
    const char *module = luaL_checkstring(lua, 1);
    const char *stem = starts_with(module, MODULE_PREFIX) ? module + strlen(MODULE_PREFIX) : "init";
    const char *name = lua_pushfstring(lua, "@" STOCK_PREFIX "host/lua/rigmill/%s.lua", stem);

    struct arena arena = {0};
    struct text source = {0};
    int error = file_read(places_resolve(&arena, name + 1), &source);
    bool loaded = !error && load(lua, name, source.data, source.size);
    text_free(&source);
    arena_free(&arena);
    if (error)
        return luaL_error(lua, "%s is missing from %s; install rigmill again", module,
                          places.stock);
    return loaded ? 1 : lua_error(lua);
}
