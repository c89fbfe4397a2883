/* The module rigmill.native: the mechanism under the Lua API. rigmill/native.lua documents it. */
#pragma once

#include <lua.h>

int native_open(lua_State *lua);
