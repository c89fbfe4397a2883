#include "holes.h"

#include <math.h>
#include <sys/param.h>

#include "lib/base/numbers.h"

enum {
    GRID = 64,        /* a piece is looked at on no more than so many cells a side */
    LEAST_OVERLAP = 3 /* in pixels: a plug may reach this far past its hole, or a quarter of it */
};

/* A cell of a hole, in the pixels of the piece. */
struct cell {
    struct point at;
    int bone;
    const struct piece *plug;
};

struct hollow {
    const struct piece *piece;
    struct cell *cells;
    int count;
    int step, opaque_cells;
};

struct holes {
    rm_call *call;
    const rig_pack *pack;
    struct hollow *hollows;
    int count;
};

/* A row or a column of a piece's cells. */
struct line {
    const struct scene *scene;
    const struct piece *piece;
    int x, y, step_x, step_y, length;
};

static struct point point_on(const struct line *line, float place)
{
    return (struct point){(float)line->x + 0.5F + place * (float)line->step_x,
                          (float)line->y + 0.5F + place * (float)line->step_y};
}

static bool is_opaque(const struct line *line, int place)
{
    return piece_is_opaque(line->piece, line->x + place * line->step_x,
                           line->y + place * line->step_y);
}

static const struct piece *plug_at(const struct line *line, float place)
{
    struct point point = piece_place(line->piece, point_on(line, place));
    return scene_cover(line->scene, line->piece + 1, point);
}

static bool is_cut_out(const struct line *line, int from, int to)
{
    for (int place = from; place < to; place++)
        if (!plug_at(line, (float)place))
            return false;
    float overlap =
        fmaxf((float)(to - from) / 4, LEAST_OVERLAP / (float)(line->step_x + line->step_y));
    return plug_at(line, (float)from - 1 - overlap) != plug_at(line, (float)from) &&
           plug_at(line, (float)to + overlap) != plug_at(line, (float)to - 1);
}

/* `plugs` has an entry for each cell of the line, `apart` from one another. */
static void mark_line(const struct line *line, const struct piece **plugs, size_t apart)
{
    for (int place = 0, last_opaque = -1; place < line->length; place++) {
        if (!is_opaque(line, place))
            continue;
        int from = last_opaque + 1;
        if (from > 0 && from < place && is_cut_out(line, from, place))
            for (; from < place; from++)
                plugs[(size_t)from * apart] = plug_at(line, (float)from);
        last_opaque = place;
    }
}

static struct hollow find_hollow(rm_call *call, const struct scene *rest, const struct piece *piece)
{
    int width = piece->source.width, height = piece->source.height;
    int step = (MAX(width, height) + GRID - 1) / GRID;
    int columns = (width + step - 1) / step, rows = (height + step - 1) / step;
    const struct piece *plugs[GRID * GRID] = {0};
    for (int y = 0; y < rows; y++)
        mark_line(&(struct line){rest, piece, 0, y * step, step, 0, columns},
                  &plugs[(size_t)y * GRID], 1);
    for (int x = 0; x < columns; x++)
        mark_line(&(struct line){rest, piece, x * step, 0, 0, step, rows}, &plugs[x], GRID);

    struct hollow hollow = {.piece = piece, .step = step};
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            hollow.opaque_cells += piece_is_opaque(piece, x * step, y * step);
            if (!plugs[y * GRID + x])
                continue;
            if (!hollow.cells)
                hollow.cells = rm_alloc(call, (size_t)rows * (size_t)columns, sizeof(struct cell));
            struct point at = {(float)(x * step) + 0.5F, (float)(y * step) + 0.5F};
            hollow.cells[hollow.count++] = (struct cell){
                at,
                piece_bone_near(rest->textures->pack, plugs[y * GRID + x], piece_place(piece, at)),
                plugs[y * GRID + x]};
        }
    }
    return hollow;
}

struct holes *holes_new(const struct film *film, const struct scene *rest)
{
    struct holes *holes = rm_alloc(film->call, 1, sizeof *holes);
    *holes = (struct holes){film->call, film->pack};
    holes->hollows = rm_alloc(film->call, (size_t)rest->count, sizeof *holes->hollows);
    for (int i = 0; i < rest->count; i++) {
        holes->hollows[holes->count] = find_hollow(film->call, rest, &rest->pieces[i]);
        holes->count += holes->hollows[holes->count].count > 0;
    }
    return holes;
}

/* What lies behind a piece does not mend a hole in it, unless that is its own plug, which a new
 * draw order has put there. */
static bool is_open(const struct scene *scene, const struct piece *piece, struct cell cell)
{
    struct point point = piece_place(piece, cell.at);
    const struct piece *plug = scene_find(scene, cell.plug);
    return !isnan(point.x) && !(plug && piece_covers(plug, point)) &&
           !scene_cover(scene, piece + 1, point);
}

void holes_forget_open(struct holes *holes, const struct scene *scene)
{
    for (struct hollow *hollow = holes->hollows; hollow < holes->hollows + holes->count; hollow++) {
        const struct piece *piece = scene_find(scene, hollow->piece);
        int kept = 0;
        for (int i = 0; piece && i < hollow->count; i++)
            if (!is_open(scene, piece, hollow->cells[i]))
                hollow->cells[kept++] = hollow->cells[i];
        hollow->count = kept;
    }
}

void holes_measure(const struct holes *holes, const struct scene *scene, int frame, rm_value found)
{
    rm_call *call = holes->call;
    for (int index = 0; index < holes->count; index++) {
        const struct hollow *hollow = &holes->hollows[index];
        const struct piece *piece = scene_find(scene, hollow->piece);
        int open = 0;
        int bone = 0,
            votes = 0; /* the bone that covered most, by Boyer and Moore's majority vote */
        for (int i = 0; piece && i < hollow->count; i++) {
            if (!is_open(scene, piece, hollow->cells[i]))
                continue;
            open++;
            bone = votes == 0 ? hollow->cells[i].bone : bone;
            votes += bone == hollow->cells[i].bone ? 1 : -1;
        }
        if (open == 0)
            continue;
        rm_value hole = rm_new_table(call);
        rm_set(call, hole, "frame", rm_number(frame));
        rm_set(call, hole, "bone", rm_string(rig_name(holes->pack, RIG_BONES, bone)));
        rm_set(call, hole, "slot", rm_string(rig_name(holes->pack, RIG_SLOTS, piece->slot)));
        rm_set(call, hole, "share", rm_number((double)open / hollow->opaque_cells));
        rm_set(call, hole, "pixels", rm_number(open * hollow->step * hollow->step));
        rm_push(call, found, hole);
    }
}
