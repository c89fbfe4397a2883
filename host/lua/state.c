#include "lua/state.h"

#include <lauxlib.h>
#include <lualib.h>

#include "lua/chunks.h"
#include "lua/convert.h"
#include "lua/heap.h"
#include "lua/native.h"

enum {
    FIRST_PAUSE_PERCENT = 40000 /* of an empty state, which makes a few megabytes */
};

struct run {
    struct arena *arena;
    rm_value request, outcome;
};

/* Leaves `require` two searchers: the preloaded modules, and rigmill's own files. */
static void set_searchers(lua_State *lua)
{
    lua_getglobal(lua, "package");
    lua_getfield(lua, -1, "loaders");
    lua_newtable(lua);
    lua_rawgeti(lua, -2, 1);
    lua_rawseti(lua, -2, 1);
    lua_pushcfunction(lua, chunks_search_own_module);
    lua_rawseti(lua, -2, 2);
    lua_setfield(lua, -3, "loaders");

    lua_getfield(lua, -2, "preload");
    lua_pushcfunction(lua, native_open);
    lua_setfield(lua, -2, "rigmill.native");
    lua_pop(lua, 3);
}

static int run_protected(lua_State *lua)
{
    struct run *run = lua_touserdata(lua, 1);
    luaL_openlibs(lua);
    set_searchers(lua);
    lua_getglobal(lua, "require");
    lua_pushliteral(lua, "rigmill.jobs");
    lua_call(lua, 1, 1);
    convert_to_lua(lua, run->request);
    lua_call(lua, 1, 1);
    run->outcome = convert_from_lua(lua, -1, run->arena);
    return 0;
}

/* Most jobs end before their garbage is worth a collection. */
static void put_off_first_collection(lua_State *lua)
{
    int pause = lua_gc(lua, LUA_GCSETPAUSE, FIRST_PAUSE_PERCENT);
    lua_gc(lua, LUA_GCRESTART, -1);
    lua_gc(lua, LUA_GCSETPAUSE, pause);
}

rm_value state_run(struct arena *arena, rm_value request)
{
    struct run run = {arena, request, value_table(arena)};
    struct heap heap = {0};
    lua_State *lua = lua_newstate(heap_allocate, &heap);
    if (!lua)
        lua = luaL_newstate(); /* a LuaJIT with 32-bit references takes no other allocator */
    if (!lua)
        memory_exhausted();
    put_off_first_collection(lua);
    if (lua_cpcall(lua, run_protected, &run) != 0) {
        const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "an error in Lua";
        if (strcmp(message, "not enough memory") == 0)
            memory_exhausted();
        rm_value failure = value_error(arena, "lua", arena_string(arena, message));
        value_set(arena, run.outcome, "failure", failure);
    }
    lua_close(lua);
    arena_free(&heap.arena);
    return run.outcome;
}
