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
    GROUND = 740
};

typedef struct viewer {
    SDL_Renderer *renderer;
    rig_pack *pack;
    SDL_Texture **pages;
    rig_matrix *bones;
    rig_quad *quads;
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

static void *allocate(const rig_pack *pack, rig_kind kind, size_t size)
{
    void *array = SDL_calloc((size_t)rig_count(pack, kind), size);
    require(array != NULL, "the pack", "there is too little memory");
    return array;
}

static void load(viewer *view, const char *path)
{
    rig_error error;
    size_t size;
    void *file = SDL_LoadFile(path, &size);
    require(file != NULL, path, SDL_GetError());
    require(rig_load(&view->pack, (rig_bytes){file, size}, &error) == RIG_OK, path, error.message);
    SDL_free(file);

    view->bones = allocate(view->pack, RIG_BONES, sizeof(rig_matrix));
    view->quads = allocate(view->pack, RIG_SLOTS, sizeof(rig_quad));
    view->pages = allocate(view->pack, RIG_PAGES, sizeof(SDL_Texture *));
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, rig_about(view->pack).pixel_art ? "0" : "1");
    for (int i = 0; i < rig_count(view->pack, RIG_PAGES); i++) {
        rig_bytes png = rig_page(view->pack, i).png;
        SDL_RWops *stream = SDL_RWFromConstMem(png.data, (int)png.size);
        view->pages[i] = IMG_LoadTexture_RW(view->renderer, stream, 1);
        require(view->pages[i] != NULL, path, SDL_GetError());
    }
}

/* SDL has no screen mode; adding is the nearest. */
static void draw_quad(const viewer *view, const rig_quad *quad)
{
    static const SDL_BlendMode modes[] = {SDL_BLENDMODE_BLEND, SDL_BLENDMODE_ADD, SDL_BLENDMODE_MUL,
                                          SDL_BLENDMODE_ADD};
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    const float *uv = quad->uv, *tint = quad->colour;
    const float corners_on_page[] = {uv[0], uv[1], uv[2], uv[1], uv[2], uv[3], uv[0], uv[3]};
    SDL_Color colour = {(Uint8)(tint[0] * UINT8_MAX), (Uint8)(tint[1] * UINT8_MAX),
                        (Uint8)(tint[2] * UINT8_MAX), (Uint8)(tint[3] * UINT8_MAX)};
    SDL_SetTextureBlendMode(view->pages[quad->page], modes[quad->blend]);
    SDL_RenderGeometryRaw(view->renderer, view->pages[quad->page], quad->corners,
                          sizeof(SDL_FPoint), &colour, 0, corners_on_page, sizeof(SDL_FPoint), 4,
                          triangles, SDL_arraysize(triangles), sizeof *triangles);
}

static void draw(viewer *view, float elapsed)
{
    const SDL_Color slate = {0x33, 0x44, 0x55, SDL_ALPHA_OPAQUE};
    rig_pose_desc *pose = &view->pose;
    pose->clip = rig_clip_at(view->pack, view->clip);
    pose->skin = rig_skin_at(view->pack, view->skin);
    pose->seconds = rig_clip_time(view->pack, pose->clip, pose->seconds + elapsed);
    rig_pose(view->pack, pose, view->bones);
    int count = rig_draw(view->pack, pose, view->bones, view->quads);

    SDL_SetRenderDrawColor(view->renderer, slate.r, slate.g, slate.b, slate.a);
    SDL_RenderClear(view->renderer);
    for (int i = 0; i < count; i++) {
        if (view->quads[i].page >= 0)
            draw_quad(view, &view->quads[i]);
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

    SDL_free(view.pages);
    SDL_free(view.quads);
    SDL_free(view.bones);
    rig_free(view.pack);
    SDL_Quit();
    return EXIT_SUCCESS;
}
