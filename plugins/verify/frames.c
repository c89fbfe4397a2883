/* Draws each frame of a film once, and measures it while it is in the cache. */
#include "gaps.h"
#include "gauge.h"
#include "holes.h"
#include "steps.h"

enum {
    NOT_DRAWN = -1,
    SPARE_CELLS = 3 /* the first frame, for the wrap-around pair, and the latest two */
};

struct session {
    struct film film;
    struct view view;
    struct raster *raster;
    struct sheets sheets; /* with no images unless they are wanted */
    uint8_t *spare;
    uint16_t *owners;
    int *visible, *of_slot; /* pixels by owner and by slot */
    rm_value parts, lost;
};

static struct canvas canvas_for(struct session *session, int frame)
{
    if (session->sheets.images.type != RM_NIL)
        return film_cell(&session->sheets, frame);
    size_t stride = (size_t)session->view.width * RM_PIXEL_BYTES;
    size_t size = stride * (size_t)session->view.height;
    if (!session->spare)
        session->spare = rm_alloc(session->film.call, SPARE_CELLS, size);
    uint8_t *pixels = session->spare + size * (size_t)(frame == 0 ? 0 : 1 + frame % 2);
    return (struct canvas){memset(pixels, 0, size), stride};
}

static struct frame draw(struct session *session, int index)
{
    struct canvas canvas = canvas_for(session, index);
    canvas.owners = session->owners;
    film_seek(&session->film, index);
    struct image_box box =
        raster_draw(session->raster, session->film.quads, session->film.quad_count, canvas);
    return (struct frame){canvas.pixels, canvas.stride, session->view.width, session->view.height,
                          box};
}

/* Whether a lone pixel of a quad is gone, with nothing in front to hide it. */
static bool is_lost(const struct session *session, struct frame frame, int quad,
                    const struct speck *speck)
{
    struct place place = raster_place(session->raster, &session->film.quads[quad], speck);
    if (place.x < 1 || place.y < 1 || place.x >= frame.width - 1 || place.y >= frame.height - 1)
        return false;
    for (int y = place.y - 1; y <= place.y + 1; y++) {
        for (int x = place.x - 1; x <= place.x + 1; x++) {
            const uint8_t *pixel = gauge_pixel(frame, x, y);
            if (session->owners[(size_t)y * (size_t)frame.width + (size_t)x] > quad + 1 ||
                memcmp(pixel, speck->colour, RM_PIXEL_BYTES) == 0)
                return false;
        }
    }
    return true;
}

static void find_lost_specks(struct session *session, struct frame frame, int index)
{
    const struct film *film = &session->film;
    for (int i = 0; i < film->quad_count; i++) {
        struct specks specks = raster_specks(session->raster, &film->quads[i]);
        int lost = 0;
        for (int speck = 0; speck < specks.count; speck++)
            lost += is_lost(session, frame, i, &specks.items[speck]);
        if (lost == 0)
            continue;
        rm_value entry = rm_new_table(film->call);
        rm_set(film->call, entry, "frame", rm_number(index));
        rm_set(film->call, entry, "slot", rm_number(film->quads[i].slot + 1));
        rm_set(film->call, entry, "count", rm_number(lost));
        rm_push(film->call, session->lost, entry);
    }
}

/* It also clears the owners for the next frame. */
static void count_parts(struct session *session, struct image_box box)
{
    const struct film *film = &session->film;
    memset(session->visible, 0, (size_t)(film->quad_count + 1) * sizeof *session->visible);
    for (int y = box.top; y < box.bottom; y++) {
        uint16_t *owners = session->owners + (size_t)y * (size_t)session->view.width;
        for (int x = box.left, start = x; x < box.right; start = x) {
            while (x < box.right && owners[x] == owners[start])
                x++;
            session->visible[owners[start]] += x - start;
        }
        memset(owners + box.left, 0, (size_t)(box.right - box.left) * sizeof *owners);
    }
    size_t slots = rm_count(session->parts);
    for (size_t slot = 0; slot < slots; slot++)
        session->of_slot[slot] = NOT_DRAWN;
    for (int i = 0; i < film->quad_count; i++)
        if (raster_shows(&film->quads[i]))
            session->of_slot[film->quads[i].slot] = session->visible[i + 1];
    for (size_t slot = 0; slot < slots; slot++)
        rm_push(film->call, rm_item(session->parts, slot), rm_number(session->of_slot[slot]));
}

static rm_value measure_pixels(struct session *session)
{
    rm_call *call = session->film.call;
    rm_value frames = rm_new_table(call);
    struct frame first = {0}, previous = {0};
    for (int index = 0; index < session->film.frame_count; index++) {
        struct frame frame = draw(session, index);
        rm_value measures = gauge_frame(call, frame);
        if (index > 0)
            rm_set(call, measures, "change", rm_number(gauge_change(previous, frame)));
        else
            first = frame;
        rm_push(call, frames, measures);
        find_lost_specks(session, frame, index);
        count_parts(session, frame.box);
        previous = frame;
    }
    rm_set(call, rm_item(frames, 0), "change", rm_number(gauge_change(previous, first)));
    return frames;
}

static void measure_openings(struct film *film, struct textures *textures, rm_value result)
{
    rm_value open_joints = rm_new_table(film->call), open_holes = rm_new_table(film->call);
    struct scene whole = scene_at_rest(film, textures, NULL);
    struct scene rest = scene_at_rest(film, textures, film->desc.off);
    struct scene scene = scene_new(film, textures);
    struct gaps *gaps = gaps_new(film, &rest);
    struct holes *holes = holes_new(film, &whole);
    if (film->desc.clip)
        holes_forget_open(holes, &rest);
    for (int frame = 0; frame < film->frame_count; frame++) {
        film_seek(film, frame);
        scene_take(&scene, film);
        gaps_measure(gaps, &scene, frame, open_joints);
        holes_measure(holes, &scene, frame, open_holes);
    }
    rm_set(film->call, result, "gaps", open_joints);
    rm_set(film->call, result, "holes", open_holes);
}

rm_value verify_film(rm_call *call, const rm_value *arguments)
{
    struct session session = {film_open(call, arguments[0], arguments[1])};
    struct view view = session.view = film_view(&session.film, arguments[2]);
    size_t slots = (size_t)rig_count(session.film.pack, RIG_SLOTS);
    if (rm_get(arguments[3], "sheets").boolean)
        session.sheets = film_sheets(&session.film, arguments[2]);
    struct textures *textures = textures_new(call, session.film.pack);
    session.raster = raster_new(textures, view, spans_fastest());
    session.owners = rm_alloc(call, (size_t)view.width * (size_t)view.height, sizeof(uint16_t));
    session.visible = rm_alloc(call, slots + 1, sizeof(int));
    session.of_slot = rm_alloc(call, slots, sizeof(int));
    session.lost = rm_new_table(call);
    session.parts = rm_new_table(call);
    for (size_t slot = 0; slot < slots; slot++)
        rm_push(call, session.parts, rm_new_table(call));

    rm_value result = rm_new_table(call);
    rm_set(call, result, "frames", measure_pixels(&session));
    rm_set(call, result, "parts", session.parts);
    rm_set(call, result, "lost", session.lost);
    rm_set(call, result, "sheets", session.sheets.images);
    if (rm_get(arguments[3], "openings").boolean)
        measure_openings(&session.film, textures, result);
    return result;
}
