/* Images and blobs in Lua: small handles to buffers, so that pixels stay out of the Lua heap.
 * Handles share a buffer until one of them writes to it. */
#pragma once

#include <lua.h>

#include "values/value.h"

/* Sets `image` and `blob`, their tables of methods, in the table on top of the stack. */
void buffers_open(lua_State *lua);

void buffers_push(lua_State *lua, rm_value value);

/* Nil if the Lua value is neither an image nor a blob. */
rm_value buffers_take(lua_State *lua, int index, struct arena *arena);
