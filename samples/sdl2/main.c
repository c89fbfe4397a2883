/* Plays a pack in an SDL2 window. Space shows the next clip and Tab the next skin, and the arrows
 * turn the character. Given a third argument, it saves the pose at half a second to that PNG file
 * and ends.
 *
 *     ./viewer out/duelist.rigpack walk
 */
#include <SDL.h>
#include <SDL_image.h>
#include <rigpack.h>

enum {
    SIDE = 800,
    GROUND = 740,
    ALPHA = 3,
    CHANNELS = 4
};

typedef struct page {
    SDL_Surface *pixels;
    SDL_Texture *texture;
    SDL_Texture *retouched; /* made when it is first needed */
} page;

typedef struct viewer {
    SDL_Renderer *renderer;
    rig_pack *pack;
    page *pages;
    rig_matrix *bones;
    rig_triangles list;
    rig_pose_desc pose;
    int clip, skin;
} viewer;

static void require(int condition, const char *subject, const char *problem)
{
    if (!condition) {
        SDL_Log("%s: %s", subject, problem);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(int count, size_t size)
{
    void *array = SDL_calloc((size_t)count, size);
    require(array != NULL, "the pack", "there is too little memory");
    return array;
}

static page load_page(SDL_Renderer *renderer, rig_bytes png, const char *path)
{
    SDL_Surface *decoded = IMG_Load_RW(SDL_RWFromConstMem(png.data, (int)png.size), 1);
    require(decoded != NULL, path, SDL_GetError());
    page loaded = {SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0)};
    SDL_FreeSurface(decoded);
    loaded.texture = SDL_CreateTextureFromSurface(renderer, loaded.pixels);
    require(loaded.texture != NULL, path, SDL_GetError());
    return loaded;
}

static void load(viewer *view, const char *path)
{
    rig_error error;
    size_t size;
    void *file = SDL_LoadFile(path, &size);
    require(file != NULL, path, SDL_GetError());
    require(rig_load(&view->pack, (rig_bytes){file, size}, &error) == RIG_OK, path, error.message);
    SDL_free(file);

    rig_room room = rig_triangles_room(view->pack);
    view->list = (rig_triangles){room, .positions = allocate(room.vertices, sizeof(SDL_FPoint)),
                                 .uvs = allocate(room.vertices, sizeof(SDL_FPoint)),
                                 .indices = allocate(room.indices, sizeof(uint32_t)),
                                 .shapes = allocate(room.shapes, sizeof(rig_shape))};
    view->bones = allocate(rig_count(view->pack, RIG_BONES), sizeof(rig_matrix));
    view->pages = allocate(rig_count(view->pack, RIG_PAGES), sizeof(page));
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, rig_about(view->pack).pixel_art ? "0" : "1");
    for (int i = 0; i < rig_count(view->pack, RIG_PAGES); i++)
        view->pages[i] = load_page(view->renderer, rig_page(view->pack, i).png, path);
}

static SDL_BlendMode mode_of(int blend)
{
    static const SDL_BlendMode stock[] = {SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD,
                                          SDL_BLENDMODE_MUL};
    if (blend != RIG_BLEND_SCREEN)
        return stock[blend];
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                      SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO,
                                      SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

static SDL_bool needs_premultiplying(const rig_shape *shape)
{
    return shape->quad.blend == RIG_BLEND_MULTIPLY || shape->quad.blend == RIG_BLEND_SCREEN;
}

static void retouch_pixel(const rig_shape *shape, const Uint8 *from, Uint8 *to)
{
    const float *colour = shape->quad.colour;
    float alpha = (float)from[ALPHA] * colour[ALPHA];
    float share = needs_premultiplying(shape) ? alpha / UINT8_MAX : 1;
    for (int i = 0; i < ALPHA; i++)
        to[i] = (Uint8)(share * ((float)from[i] * colour[i] +
                                 (float)(UINT8_MAX - from[i]) * shape->dark[i]));
    to[ALPHA] = (Uint8)alpha;
}

/* SDL has no shaders, so what its blend modes cannot do is done to a copy of the picture. */
static SDL_Texture *retouch(const viewer *view, const rig_shape *shape)
{
    page *sheet = &view->pages[shape->quad.page];
    const SDL_Surface *pixels = sheet->pixels;
    if (!sheet->retouched)
        sheet->retouched = SDL_CreateTexture(view->renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, pixels->w, pixels->h);
    rig_image_info image = rig_image(view->pack, shape->quad.image);
    SDL_Rect filtered = {image.x - 1, image.y - 1, image.width + 2, image.height + 2}, box;
    SDL_IntersectRect(&filtered, &pixels->clip_rect, &box);
    void *copy;
    int pitch;
    require(SDL_LockTexture(sheet->retouched, &box, &copy, &pitch) == 0, "SDL", SDL_GetError());
    for (ptrdiff_t y = 0; y < box.h; y++) {
        const Uint8 *row = (const Uint8 *)pixels->pixels + (box.y + y) * pixels->pitch;
        for (ptrdiff_t x = 0; x < box.w; x++)
            retouch_pixel(shape, row + (box.x + x) * CHANNELS,
                          (Uint8 *)copy + y * pitch + x * CHANNELS);
    }
    SDL_UnlockTexture(sheet->retouched);
    return sheet->retouched;
}

static void draw_shape(const viewer *view, const rig_shape *shape)
{
    const rig_triangles *list = &view->list;
    const float *tint = shape->quad.colour;
    SDL_Texture *texture = view->pages[shape->quad.page].texture;
    SDL_Color colour = {(Uint8)(tint[0] * UINT8_MAX), (Uint8)(tint[1] * UINT8_MAX),
                        (Uint8)(tint[2] * UINT8_MAX), (Uint8)(tint[3] * UINT8_MAX)};
    if (needs_premultiplying(shape) || shape->dark[0] + shape->dark[1] + shape->dark[2] > 0) {
        texture = retouch(view, shape);
        colour = (SDL_Color){UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    }
    require(SDL_SetTextureBlendMode(texture, mode_of(shape->quad.blend)) == 0, "SDL",
            "this renderer lacks a blend mode that the pack uses; choose an accelerated one");
    int status = SDL_RenderGeometryRaw(view->renderer, texture, list->positions, sizeof(SDL_FPoint),
                                       &colour, 0, list->uvs, sizeof(SDL_FPoint),
                                       list->used.vertices, list->indices + shape->first_index,
                                       shape->index_count, sizeof(uint32_t));
    require(status == 0, "SDL", SDL_GetError());
}

static void draw(viewer *view, float elapsed)
{
    const SDL_Color slate = {0x33, 0x44, 0x55, SDL_ALPHA_OPAQUE};
    rig_pose_desc *pose = &view->pose;
    pose->clip = rig_clip_at(view->pack, view->clip);
    pose->skin = rig_skin_at(view->pack, view->skin);
    pose->seconds = rig_clip_time(view->pack, pose->clip, pose->seconds + elapsed);
    rig_pose(view->pack, pose, view->bones);
    rig_triangles *list = &view->list;
    list->used = (rig_room){0};
    int count = rig_draw_triangles(view->pack, pose, view->bones, list);
    require(count >= 0, "the pack", "a pose has too many triangles");
    for (int i = 0; i < 2 * list->used.vertices; i++) /* SDL refuses any that is off the page */
        list->uvs[i] = SDL_clamp(list->uvs[i], 0, 1);

    SDL_SetRenderDrawColor(view->renderer, slate.r, slate.g, slate.b, slate.a);
    SDL_RenderClear(view->renderer);
    for (int i = 0; i < count; i++) {
        if (list->shapes[i].index_count > 0)
            draw_shape(view, &list->shapes[i]);
    }
}

static void press(viewer *view, SDL_Keycode key)
{
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        view->pose.mirror = key == SDLK_LEFT ? -1 : 1;
    } else if (key == SDLK_TAB) {
        view->skin = (view->skin + 1) % rig_count(view->pack, RIG_SKINS);
    } else if (key == SDLK_SPACE && rig_count(view->pack, RIG_CLIPS) > 0) {
        view->clip = (view->clip + 1) % rig_count(view->pack, RIG_CLIPS);
        view->pose.seconds = 0;
    }
}

static void play(viewer *view)
{
    for (Uint64 then = SDL_GetTicks64(); !SDL_QuitRequested();) {
        for (SDL_Event event;
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_WINDOWEVENT, SDL_LASTEVENT) > 0;)
            press(view, event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN);
        Uint64 now = SDL_GetTicks64();
        draw(view, (float)(now - then) / 1000);
        SDL_RenderPresent(view->renderer);
        then = now;
    }
}

static void save(viewer *view, const char *path)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 0, SDL_PIXELFORMAT_RGB24);
    require(picture != NULL, path, SDL_GetError());
    draw(view, 0.5F);
    SDL_RenderReadPixels(view->renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels,
                         picture->pitch);
    require(IMG_SavePNG(picture, path) == 0, path, SDL_GetError());
    SDL_FreeSurface(picture);
}

static void unload(viewer *view)
{
    for (int i = 0; i < rig_count(view->pack, RIG_PAGES); i++)
        SDL_FreeSurface(view->pages[i].pixels);
    SDL_free(view->pages);
    SDL_free(view->list.positions);
    SDL_free(view->list.uvs);
    SDL_free(view->list.indices);
    SDL_free(view->list.shapes);
    SDL_free(view->bones);
    rig_free(view->pack);
}

int main(int count, char **arguments)
{
    require(count >= 2 && count <= 4, "usage", "viewer PACK [CLIP [PICTURE.png]]");
    viewer view = {.pose = {.x = SIDE / 2.0F, .y = GROUND}};
    SDL_Window *window;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    require(SDL_CreateWindowAndRenderer(SIDE, SIDE, 0, &window, &view.renderer) == 0, "SDL",
            SDL_GetError());
    load(&view, arguments[1]);
    rig_pack_info about = rig_about(view.pack);
    if (about.pixel_art && about.height > 0) /* enlarged by whole steps, to half the window */
        view.pose.scale = SDL_max(1, SDL_floorf(SIDE / 2.0F / about.height));
    view.clip = count > 2 ? rig_find(view.pack, RIG_CLIPS, arguments[2]) : 0;
    require(view.clip >= 0, arguments[2], "there is no such clip; `rigmill inspect` lists them");

    if (count == 4)
        save(&view, arguments[3]);
    else
        play(&view);

    unload(&view);
    SDL_Quit();
    return EXIT_SUCCESS;
}
