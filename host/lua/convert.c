#include "lua/convert.h"

#include <lauxlib.h>

#include "lua/buffers.h"

#define ARENA_METATABLE "rigmill.arena"

enum {
    STACK_PER_LEVEL = 8
};

static int collect_arena(lua_State *lua)
{
    arena_free(lua_touserdata(lua, 1));
    return 0;
}

struct arena *convert_push_arena(lua_State *lua)
{
    struct arena *arena = lua_newuserdata(lua, sizeof *arena);
    *arena = (struct arena){0};
    if (luaL_newmetatable(lua, ARENA_METATABLE)) {
        lua_pushcfunction(lua, collect_arena);
        lua_setfield(lua, -2, "__gc");
    }
    lua_setmetatable(lua, -2);
    return arena;
}

/* From Lua: each function reads the top of the stack and leaves it there. -------------------- */

static rm_value take(lua_State *lua, struct arena *arena, int depth);

static bool has_metatable(lua_State *lua, const char *name)
{
    if (!lua_getmetatable(lua, -1))
        return false;
    luaL_getmetatable(lua, name);
    bool same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return same;
}

static bool is_item_key(rm_value key, size_t count)
{
    return key.type == RM_NUMBER && key.number >= 1 && key.number <= (double)count &&
           key.number == (double)(size_t)key.number;
}

static rm_value take_plain_table(lua_State *lua, struct arena *arena, int depth)
{
    rm_value table = value_table(arena);
    for (int i = 1; lua_rawgeti(lua, -1, i), !lua_isnil(lua, -1); i++) {
        value_push(arena, table, take(lua, arena, depth + 1));
        lua_pop(lua, 1);
    }
    while (lua_next(lua, -2)) { /* the nil that ended the items starts the walk */
        lua_pushvalue(lua, -2);
        rm_value key = take(lua, arena, depth + 1);
        lua_pop(lua, 1);
        if (!(key.type & (RM_BOOLEAN | RM_NUMBER | RM_STRING)))
            luaL_error(lua, "a %s cannot be a key in a step's data; use a string or a number",
                       value_type_name(key.type));
        if (!is_item_key(key, rm_count(table)))
            value_add_field(arena, table, key, take(lua, arena, depth + 1));
        lua_pop(lua, 1);
    }
    value_sort_fields(table);
    return table;
}

static rm_value take_field(lua_State *lua, struct arena *arena, const char *key, rm_type type)
{
    lua_getfield(lua, -1, key);
    rm_value value = take(lua, arena, 0);
    lua_pop(lua, 1);
    if (value.type != (type == RM_FILE ? RM_STRING : RM_NUMBER))
        luaL_error(lua, "the %s of a %s was changed; leave it as it is", key,
                   value_type_name(type));
    return value_as(value, type);
}

static rm_value take_step(lua_State *lua, struct arena *arena, int depth)
{
    luaL_getmetafield(lua, -1, "describe");
    lua_pushvalue(lua, -2);
    lua_call(lua, 1, 1);
    rm_value description = take_plain_table(lua, arena, depth);
    lua_pop(lua, 1);
    return value_as(description, RM_STEP);
}

/* In Lua, a folded field's name has a zero byte before it. */
static rm_value take_folded_table(lua_State *lua, struct arena *arena, int depth)
{
    rm_value table = take_plain_table(lua, arena, depth);
    for (size_t i = 0; i < table.table->field_count; i++) {
        rm_field *field = &table.table->fields[i];
        if (field->key.type == RM_STRING && field->key.length > 0 && field->key.string[0] == '\0' &&
            field->value.type == RM_STRING) {
            field->key.string++;
            field->key.length--;
            field->value.type = VALUE_FOLDED;
        }
    }
    value_sort_fields(table);
    return table;
}

static rm_value take_table(lua_State *lua, struct arena *arena, int depth)
{
    if (depth > VALUE_DEPTH_LIMIT)
        luaL_error(lua, "a table holds itself, or nests more than %d deep; steps need plain data",
                   VALUE_DEPTH_LIMIT);
    luaL_checkstack(lua, STACK_PER_LEVEL, "tables nest too deep");
    if (!lua_getmetatable(lua, -1))
        return take_plain_table(lua, arena, depth);
    lua_pop(lua, 1);
    if (has_metatable(lua, FOLDED_METATABLE))
        return take_folded_table(lua, arena, depth);
    if (has_metatable(lua, FILE_METATABLE))
        return take_field(lua, arena, "path", RM_FILE);
    if (has_metatable(lua, STEP_METATABLE))
        return take_step(lua, arena, depth);
    return take_plain_table(lua, arena, depth);
}

static rm_value take(lua_State *lua, struct arena *arena, int depth)
{
    switch (lua_type(lua, -1)) {
    case LUA_TNIL:
        return rm_nil();
    case LUA_TBOOLEAN:
        return rm_boolean(lua_toboolean(lua, -1));
    case LUA_TNUMBER:
        return rm_number(lua_tonumber(lua, -1));
    case LUA_TSTRING:
        return value_string(arena, lua_tostring(lua, -1), lua_objlen(lua, -1));
    case LUA_TTABLE:
        return take_table(lua, arena, depth);
    default:
        break;
    }
    if (has_metatable(lua, FUTURE_METATABLE))
        return take_field(lua, arena, "future", VALUE_FUTURE);
    rm_value buffer = buffers_take(lua, -1, arena);
    if (buffer.type == RM_NIL)
        luaL_error(lua, "a %s cannot pass to or from a step; %s", luaL_typename(lua, -1),
                   lua_isfunction(lua, -1) ? "wrap it in rm.step" : "pass plain data");
    return buffer;
}

rm_value convert_from_lua(lua_State *lua, int index, struct arena *arena)
{
    lua_pushvalue(lua, index);
    rm_value value = take(lua, arena, 0);
    lua_pop(lua, 1);
    return value;
}

rm_value convert_from_stack(lua_State *lua, int first, int last, struct arena *arena)
{
    rm_value list = value_table(arena);
    for (int index = first; index <= last; index++)
        value_push(arena, list, convert_from_lua(lua, index, arena));
    return list;
}

/* To Lua ------------------------------------------------------------------------------------- */

static void push_table(lua_State *lua, const rm_table *table)
{
    luaL_checkstack(lua, STACK_PER_LEVEL, "tables nest too deep");
    lua_createtable(lua, (int)table->count, (int)table->field_count);
    for (size_t i = 0; i < table->count; i++) {
        convert_to_lua(lua, table->items[i]);
        lua_rawseti(lua, -2, (int)i + 1);
    }
    for (size_t i = 0; i < table->field_count; i++) {
        const rm_field *field = &table->fields[i];
        if (field->value.type == VALUE_FOLDED) {
            luaL_setmetatable(lua, FOLDED_METATABLE);
            lua_pushlstring(lua, "", 1);
            convert_to_lua(lua, field->key);
            lua_concat(lua, 2);
        } else {
            convert_to_lua(lua, field->key);
        }
        convert_to_lua(lua, field->value);
        lua_rawset(lua, -3);
    }
}

static void push_file(lua_State *lua, rm_value file)
{
    lua_createtable(lua, 0, 1);
    lua_pushlstring(lua, file.string, file.length);
    lua_setfield(lua, -2, "path");
    luaL_setmetatable(lua, FILE_METATABLE);
}

void convert_to_lua(lua_State *lua, rm_value value)
{
    if (value.type == RM_BOOLEAN)
        lua_pushboolean(lua, value.boolean);
    else if (value.type == RM_NUMBER)
        lua_pushnumber(lua, value.number);
    else if (value.type & (RM_STRING | VALUE_FOLDED))
        lua_pushlstring(lua, value.string, value.length);
    else if (value.type == RM_FILE)
        push_file(lua, value);
    else if (value.type & (RM_TABLE | RM_STEP))
        push_table(lua, value.table);
    else if (value.type & (RM_IMAGE | RM_BLOB))
        buffers_push(lua, value);
    else
        lua_pushnil(lua);
    if (value.type == RM_STEP)
        luaL_setmetatable(lua, STEP_METATABLE);
}
