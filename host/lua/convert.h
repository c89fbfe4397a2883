/* Carries values between Lua and C. Files, steps and futures are Lua tables, known by their
 * metatables, which rigmill.native hands to the Lua module to fill. */
#pragma once

#include <lua.h>

#include "values/value.h"

#define FILE_METATABLE "rigmill.file"
#define STEP_METATABLE "rigmill.step"
#define FUTURE_METATABLE "rigmill.future"
#define FOLDED_METATABLE                                                                           \
    "rigmill.folded" /* of a table with folded fields; see rigmill/folds.lua                       \
                      */

/* Pushes an arena that the collector frees if an error unwinds the caller. */
struct arena *convert_push_arena(lua_State *lua);

/* Raises a Lua error for what is no value, such as a function. */
rm_value convert_from_lua(lua_State *lua, int index, struct arena *arena);

/* The stack from `first` to `last`, as a list that keeps its nils. */
rm_value convert_from_stack(lua_State *lua, int first, int last, struct arena *arena);

void convert_to_lua(lua_State *lua, rm_value value);
