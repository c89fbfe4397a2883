/* Compiles Lua files. Every job starts from a fresh state and loads the same files, so a process
 * keeps the bytecode of each file's latest text. */
#pragma once

#include <lua.h>

/* In Lua: compile(path, source) gives a function, or nil and the syntax error. */
int chunks_compile(lua_State *lua);

/* In Lua: recall(path) gives the function without reading the file, if that is unchanged. */
int chunks_recall(lua_State *lua);

/* A searcher for `require` that finds the modules of rigmill/ itself. */
int chunks_search_own_module(lua_State *lua);
