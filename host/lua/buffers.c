#include "lua/buffers.h"

#include <lauxlib.h>
#include <math.h>

#include "lua/convert.h"
#include "values/buffer.h"

#define IMAGE_METATABLE "rigmill.image"
#define BLOB_METATABLE "rigmill.blob"

/* The collector cannot see the weight of buffers, so it is run when they have grown by this. */
#define COLLECTION_STEP (64 * MEBIBYTE)

enum {
    ALPHA = 3,
    OPAQUE = 255,
    FIRST_LEVEL = 4 /* among the arguments of image:set */
};

struct handle {
    struct buffer *buffer;
    bool exposed; /* Lua holds a pointer to the pixels, so they can change at any time */
};

static void collect_if_heavy(lua_State *lua)
{
    static size_t weight_after_collection;
    if (buffer_bytes_in_use() < weight_after_collection)
        weight_after_collection = buffer_bytes_in_use();
    if (buffer_bytes_in_use() > weight_after_collection + COLLECTION_STEP) {
        lua_gc(lua, LUA_GCCOLLECT, 0);
        weight_after_collection = buffer_bytes_in_use();
    }
}

void buffers_push(lua_State *lua, rm_value value)
{
    collect_if_heavy(lua);
    struct handle *handle = lua_newuserdata(lua, sizeof *handle);
    *handle = (struct handle){.buffer = buffer_of(value)};
    handle->buffer->references++;
    luaL_setmetatable(lua, value.type == RM_IMAGE ? IMAGE_METATABLE : BLOB_METATABLE);
}

static struct handle *test_handle(lua_State *lua, int index)
{
    struct handle *handle = luaL_testudata(lua, index, IMAGE_METATABLE);
    return handle ? handle : luaL_testudata(lua, index, BLOB_METATABLE);
}

rm_value buffers_take(lua_State *lua, int index, struct arena *arena)
{
    const struct handle *handle = test_handle(lua, index);
    if (!handle)
        return rm_nil();
    struct buffer *buffer = handle->buffer;
    if (!handle->exposed)
        return buffer_share(arena, buffer);
    rm_value copy = buffer_new(arena, buffer->blob.size, buffer->image.width, buffer->image.height);
    memcpy(copy.image->pixels, buffer->image.pixels, buffer->blob.size);
    return copy;
}

static struct handle *load(lua_State *lua, struct handle *handle)
{
    if (!buffer_load(handle->buffer)) {
        convert_to_lua(lua,
                       value_error(convert_push_arena(lua), LOST_BUFFER_CODE, LOST_BUFFER_MESSAGE));
        lua_error(lua);
    }
    return handle;
}

static rm_image *check_image(lua_State *lua, int index)
{
    return &load(lua, luaL_checkudata(lua, index, IMAGE_METATABLE))->buffer->image;
}

static rm_image *check_writable_image(lua_State *lua)
{
    struct handle *handle = load(lua, luaL_checkudata(lua, 1, IMAGE_METATABLE));
    handle->buffer = buffer_for_writing(handle->buffer);
    return &handle->buffer->image;
}

/* NULL outside the image. */
static uint8_t *pixel_at(const rm_image *image, double x, double y)
{
    if (!(x >= 0 && y >= 0 && x < image->width && y < image->height))
        return NULL;
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * RM_PIXEL_BYTES;
}

static int image_get(lua_State *lua)
{
    const rm_image *image = check_image(lua, 1);
    const uint8_t *pixel = pixel_at(image, luaL_checknumber(lua, 2), luaL_checknumber(lua, 3));
    for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
        lua_pushinteger(lua, pixel ? pixel[channel] : 0);
    return RM_PIXEL_BYTES;
}

/* It is rounded first, so that a sum which comes to 255.0000001 is no error. */
static uint8_t check_level(lua_State *lua, int channel)
{
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    int index = FIRST_LEVEL + channel;
    double given =
        channel == ALPHA ? luaL_optnumber(lua, index, OPAQUE) : luaL_checknumber(lua, index);
    double level = round(given);
    if (!(level >= 0 && level <= OPAQUE))
        return (uint8_t)luaL_error(lua, "%s is %f, but a level runs from 0 to 255; clamp it first",
                                   names[channel], given);
    return (uint8_t)level;
}

static int image_set(lua_State *lua)
{
    const rm_image *image = check_writable_image(lua);
    double x = luaL_checknumber(lua, 2), y = luaL_checknumber(lua, 3);
    uint8_t *pixel = pixel_at(image, x, y);
    if (!pixel)
        return luaL_error(lua, "pixel %f, %f is outside the %dx%d image; pixels count from 0", x, y,
                          image->width, image->height);
    uint8_t levels[RM_PIXEL_BYTES];
    for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
        levels[channel] = check_level(lua, channel);
    memcpy(pixel, levels, sizeof levels);
    return 0;
}

static void blend_over(uint8_t *below, const uint8_t *above)
{
    unsigned upper = above[ALPHA] * OPAQUE, lower = below[ALPHA] * (OPAQUE - above[ALPHA]);
    unsigned total = upper + lower;
    if (upper == 0)
        return;
    for (int channel = 0; channel < ALPHA; channel++)
        below[channel] =
            (uint8_t)((above[channel] * upper + below[channel] * lower + total / 2) / total);
    below[ALPHA] = (uint8_t)((total + OPAQUE / 2) / OPAQUE);
}

static int image_paste(lua_State *lua)
{
    static const char *const modes[] = {"over", "replace", NULL};
    double left = floor(luaL_optnumber(lua, 3, 0)), top = floor(luaL_optnumber(lua, 4, 0));
    bool replace = luaL_checkoption(lua, 5, "over", modes) == 1;
    check_image(lua, 2);
    if (!isfinite(left) || !isfinite(top))
        return luaL_error(lua, "%f, %f is no place to paste at", left, top);
    /* Holding the source makes the write below copy it first, should it be the target too. */
    struct arena *arena = convert_push_arena(lua);
    const rm_image *source = buffers_take(lua, 2, arena).image;
    const rm_image *target = check_writable_image(lua);
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x++) {
            uint8_t *below = pixel_at(target, left + x, top + y);
            if (below && replace)
                memcpy(below, pixel_at(source, x, y), RM_PIXEL_BYTES);
            else if (below)
                blend_over(below, pixel_at(source, x, y));
        }
    }
    arena_free(arena);
    lua_settop(lua, 1);
    return 1;
}

static int image_copy(lua_State *lua)
{
    luaL_checkudata(lua, 1, IMAGE_METATABLE);
    struct arena *arena = convert_push_arena(lua);
    buffers_push(lua, buffers_take(lua, 1, arena));
    arena_free(arena);
    return 1;
}

/* The registry keeps the image, and so the pointer, alive for the rest of the job. */
static int image_address(lua_State *lua)
{
    uint8_t *pixels = check_writable_image(lua)->pixels;
    ((struct handle *)lua_touserdata(lua, 1))->exposed = true;
    lua_settop(lua, 1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, LUA_REGISTRYINDEX);
    lua_pushlightuserdata(lua, pixels);
    return 1;
}

static int handle_bytes(lua_State *lua)
{
    struct handle *handle = test_handle(lua, 1);
    if (!handle)
        return luaL_typerror(lua, 1, "image or blob");
    const rm_blob *blob = &load(lua, handle)->buffer->blob;
    lua_pushlstring(lua, (const char *)blob->data, blob->size);
    return 1;
}

/* The table of methods is its upvalue. */
static int handle_index(lua_State *lua)
{
    const struct buffer *buffer = ((struct handle *)lua_touserdata(lua, 1))->buffer;
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (strcmp(key, "width") == 0)
        lua_pushinteger(lua, buffer->image.width);
    else if (strcmp(key, "height") == 0)
        lua_pushinteger(lua, buffer->image.height);
    else if (strcmp(key, "size") == 0)
        lua_pushnumber(lua, (double)buffer->blob.size);
    else
        lua_gettable(lua, lua_upvalueindex(1));
    return 1;
}

static int handle_describe(lua_State *lua)
{
    const struct buffer *buffer = ((struct handle *)lua_touserdata(lua, 1))->buffer;
    if (buffer->image.width > 0)
        lua_pushfstring(lua, "an image of %dx%d", buffer->image.width, buffer->image.height);
    else
        lua_pushfstring(lua, "%f bytes", (double)buffer->blob.size);
    return 1;
}

static int handle_collect(lua_State *lua)
{
    buffer_release(((struct handle *)lua_touserdata(lua, 1))->buffer);
    return 0;
}

static void define(lua_State *lua, const char *metatable, const char *kind, const luaL_Reg *methods)
{
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    luaL_newmetatable(lua, metatable);
    lua_pushvalue(lua, -2);
    lua_pushcclosure(lua, handle_index, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, handle_describe);
    lua_setfield(lua, -2, "__tostring");
    lua_pushcfunction(lua, handle_collect);
    lua_setfield(lua, -2, "__gc");
    lua_pushstring(lua, kind); /* what getmetatable gives, and so how Lua tells the kind */
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
    lua_setfield(lua, -2, kind);
}

void buffers_open(lua_State *lua)
{
    static const luaL_Reg image_methods[] = {
        {"get", image_get},   {"set", image_set},      {"paste", image_paste},
        {"copy", image_copy}, {"bytes", handle_bytes}, {"address", image_address},
        {NULL, NULL}};
    static const luaL_Reg blob_methods[] = {{"bytes", handle_bytes}, {NULL, NULL}};
    define(lua, IMAGE_METATABLE, "image", image_methods);
    define(lua, BLOB_METATABLE, "blob", blob_methods);
}
