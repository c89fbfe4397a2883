/* Draws each frame of a film once, and measures it while it is in the cache. */
#include "gaps.h"
#include "gauge.h"
#include "holes.h"
#include "islands.h"
#include "steps.h"
#include "strain.h"

enum {
    NOT_DRAWN = -1,
    SPARE_CELLS = 3 /* the first frame, for the wrap-around pair, and the latest two */
};

struct inspection {
    struct film film;
    struct view view;
    struct raster *raster;
    struct sheets sheets;    /* with no images unless they are wanted */
    struct islands *islands; /* NULL unless they are wanted */
    uint8_t *spare;
    uint16_t *owners;
    int *visible, *of_slot; /* pixels by owner and by slot */
    rm_value parts, lost;
};

static struct canvas canvas_for(struct inspection *inspection, int frame)
{
    if (inspection->sheets.images.type != RM_NIL)
        return film_cell(&inspection->sheets, frame);
    size_t stride = (size_t)inspection->view.width * RM_PIXEL_BYTES;
    size_t size = stride * (size_t)inspection->view.height;
    if (!inspection->spare)
        inspection->spare = rm_alloc(inspection->film.call, SPARE_CELLS, size);
    uint8_t *pixels = inspection->spare + size * (size_t)(frame == 0 ? 0 : 1 + frame % 2);
    return (struct canvas){memset(pixels, 0, size), stride};
}

static struct frame draw(struct inspection *inspection, int index)
{
    struct canvas canvas = canvas_for(inspection, index);
    canvas.owners = inspection->owners;
    film_seek(&inspection->film, index);
    struct image_box box = raster_draw(inspection->raster, &inspection->film.list, canvas);
    return (struct frame){canvas.pixels, canvas.stride, inspection->view.width,
                          inspection->view.height, box};
}

/* Whether a lone pixel of a quad is gone, with nothing in front to hide it. */
static bool is_lost(const struct inspection *inspection, struct frame frame, int quad,
                    const struct speck *speck)
{
    struct place place =
        shapes_place(&inspection->view, &inspection->film.list.shapes[quad].quad, speck);
    if (place.x < 1 || place.y < 1 || place.x >= frame.width - 1 || place.y >= frame.height - 1)
        return false;
    for (int y = place.y - 1; y <= place.y + 1; y++) {
        for (int x = place.x - 1; x <= place.x + 1; x++) {
            const uint8_t *pixel = gauge_pixel(frame, x, y);
            if (inspection->owners[(size_t)y * (size_t)frame.width + (size_t)x] > quad + 1 ||
                memcmp(pixel, speck->colour, RM_PIXEL_BYTES) == 0)
                return false;
        }
    }
    return true;
}

static void find_lost_specks(struct inspection *inspection, struct frame frame, int index)
{
    const struct film *film = &inspection->film;
    for (int i = 0; i < film->list.used.shapes; i++) {
        struct specks specks =
            shapes_specks(film->textures, &inspection->view, &film->list.shapes[i]);
        int lost = 0;
        for (int speck = 0; speck < specks.count; speck++)
            lost += is_lost(inspection, frame, i, &specks.items[speck]);
        if (lost == 0)
            continue;
        rm_value entry = rm_new_table(film->call);
        rm_set(film->call, entry, "frame", rm_number(index));
        rm_set(film->call, entry, "slot", rm_number(film->list.shapes[i].quad.slot + 1));
        rm_set(film->call, entry, "count", rm_number(lost));
        rm_push(film->call, inspection->lost, entry);
    }
}

/* It also clears the owners for the next frame. */
static void count_parts(struct inspection *inspection, struct image_box box)
{
    const struct film *film = &inspection->film;
    memset(inspection->visible, 0,
           (size_t)(film->list.used.shapes + 1) * sizeof *inspection->visible);
    for (int y = box.top; y < box.bottom; y++) {
        uint16_t *owners = inspection->owners + (size_t)y * (size_t)inspection->view.width;
        for (int x = box.left, start = x; x < box.right; start = x) {
            while (x < box.right && owners[x] == owners[start])
                x++;
            inspection->visible[owners[start]] += x - start;
        }
        memset(owners + box.left, 0, (size_t)(box.right - box.left) * sizeof *owners);
    }
    size_t slots = rm_count(inspection->parts);
    for (size_t slot = 0; slot < slots; slot++)
        inspection->of_slot[slot] = NOT_DRAWN;
    for (int i = 0; i < film->list.used.shapes; i++)
        if (shapes_shows(&film->list.shapes[i]))
            inspection->of_slot[film->list.shapes[i].quad.slot] = inspection->visible[i + 1];
    for (size_t slot = 0; slot < slots; slot++)
        rm_push(film->call, rm_item(inspection->parts, slot), rm_number(inspection->of_slot[slot]));
}

static rm_value measure_pixels(struct inspection *inspection)
{
    rm_call *call = inspection->film.call;
    rm_value frames = rm_new_table(call);
    struct frame first = {0}, previous = {0};
    for (int index = 0; index < inspection->film.frame_count; index++) {
        struct frame frame = draw(inspection, index);
        rm_value measures = gauge_frame(call, frame);
        if (index > 0)
            rm_set(call, measures, "change", rm_number(gauge_change(previous, frame)));
        else
            first = frame;
        rm_push(call, frames, measures);
        if (inspection->islands)
            islands_measure(inspection->islands, frame, inspection->owners, measures);
        find_lost_specks(inspection, frame, index);
        count_parts(inspection, frame.box);
        previous = frame;
    }
    rm_set(call, rm_item(frames, 0), "change", rm_number(gauge_change(previous, first)));
    return frames;
}

static void measure_poses(struct film *film, rm_value result)
{
    struct textures *textures = film->textures;
    rm_value open_joints = rm_new_table(film->call), open_holes = rm_new_table(film->call);
    struct scene whole = scene_at_rest(film, textures, NULL);
    struct scene rest = scene_at_rest(film, textures, film->desc.off);
    struct scene scene = scene_new(film, textures);
    struct gaps *gaps = gaps_new(film, &rest);
    struct holes *holes = holes_new(film, &whole);
    struct strain *strain = strain_new(film, whole.bones);
    rm_value flips = rm_new_table(film->call), stretches = rm_new_table(film->call);
    if (film->desc.clip)
        holes_forget_open(holes, &rest);
    for (int frame = 0; frame < film->frame_count; frame++) {
        film_seek(film, frame);
        scene_take(&scene, film);
        gaps_measure(gaps, &scene, frame, open_joints);
        holes_measure(holes, &scene, frame, open_holes);
        strain_measure(strain, frame, flips, stretches);
    }
    rm_set(film->call, result, "flips", flips);
    rm_set(film->call, result, "stretches", stretches);
    rm_set(film->call, result, "gaps", open_joints);
    rm_set(film->call, result, "holes", open_holes);
}

rm_value verify_film(rm_call *call, const rm_value *arguments)
{
    struct inspection inspection = {film_open(call, arguments[0], arguments[1])};
    struct view view = inspection.view = film_view(&inspection.film, arguments[2]);
    size_t slots = (size_t)rig_count(inspection.film.pack, RIG_SLOTS);
    if (rm_get(arguments[3], "sheets").boolean)
        inspection.sheets = film_sheets(&inspection.film, arguments[2]);
    if (rm_get(arguments[3], "islands").boolean)
        inspection.islands = islands_new(&inspection.film, view.width, view.height);
    inspection.raster = raster_new(inspection.film.textures, view, spans_fastest());
    inspection.owners = rm_alloc(call, (size_t)view.width * (size_t)view.height, sizeof(uint16_t));
    inspection.visible = rm_alloc(call, slots + 1, sizeof(int));
    inspection.of_slot = rm_alloc(call, slots, sizeof(int));
    inspection.lost = rm_new_table(call);
    inspection.parts = rm_new_table(call);
    for (size_t slot = 0; slot < slots; slot++)
        rm_push(call, inspection.parts, rm_new_table(call));

    rm_value result = rm_new_table(call);
    rm_set(call, result, "frames", measure_pixels(&inspection));
    rm_set(call, result, "parts", inspection.parts);
    rm_set(call, result, "lost", inspection.lost);
    rm_set(call, result, "sheets", inspection.sheets.images);
    if (rm_get(arguments[3], "openings").boolean)
        measure_poses(&inspection.film, result);
    return result;
}
