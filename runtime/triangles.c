/* The draw list as triangles. Each slot adds its own vertices, and then its triangles; if it is
 * clipped, those have further vertices of their own. */
#include "clipping.h"
#include "draw.h"
#include "meshes.h"

/* One character, on its way into a list. */
typedef struct listing {
    const rig_pack *pack;
    const rig_pose_desc *desc;
    const rig_matrix *bones;
    rig_triangles *list;
    bool is_plain; /* the caller wants positions alone */
    bool is_full;
    int32_t clips_until; /* the last slot that `outline` clips, or -1 */
    rig_outline outline;
} listing;

static const rig_triangle_row quad_triangles[] = {{0, 1, 2}, {0, 2, 3}};

static bool has_room(listing *out, int32_t vertices, int32_t indices)
{
    const rig_triangles *list = out->list;
    out->is_full |= vertices > list->room.vertices - list->used.vertices ||
                    (indices > 0 && indices > list->room.indices - list->used.indices);
    return !out->is_full;
}

static void put_quad_uvs(const rig_quad *quad, float *uvs)
{
    lanes box = lanes_load(quad->uv);
    lanes_store(uvs, lanes_pick(box, 0, 1, 2, 1));
    lanes_store(uvs + LANES, lanes_pick(box, 2, 3, 0, 3));
}

/* The part's matrix takes a vertex's u and v to pixels of the untrimmed image. */
static void put_mesh_uvs(const rig_pack *pack, const rig_part_row *part, float *uvs)
{
    const rig_image_row *image = &RIG_ROWS(pack, image)[part->image];
    rig_page_row page = image->page < 0 ? (rig_page_row){1, 1} : RIG_ROWS(pack, page)[image->page];
    float left = part->x + (float)(image->x - image->left);
    float top = part->y + (float)(image->y - image->top);
    rig_span span = RIG_ROWS(pack, mesh)[part->mesh].vertices;
    const rig_vertex_row *vertex = RIG_ROWS(pack, vertex) + span.first;
    for (int32_t i = 0; i < span.count; i++, vertex++) {
        *uvs++ = (part->a * vertex->u + part->b * vertex->v + left) / (float)page.width;
        *uvs++ = (part->c * vertex->u + part->d * vertex->v + top) / (float)page.height;
    }
}

static void fill(float *array, int32_t from, int32_t to, const float *four)
{
    for (ptrdiff_t i = from; array && i < to; i++)
        lanes_store(array + i * LANES, lanes_load(four));
}

static rig_corner corner_of(const rig_triangles *list, ptrdiff_t vertex)
{
    const float *place = list->positions + 2 * vertex;
    if (!list->uvs)
        return (rig_corner){place[0], place[1], 0, 0};
    return (rig_corner){place[0], place[1], list->uvs[2 * vertex], list->uvs[2 * vertex + 1]};
}

static void put_triangle(rig_triangles *list, int32_t first, int32_t second, int32_t third)
{
    uint32_t *index = list->indices + list->used.indices;
    index[0] = (uint32_t)first;
    index[1] = (uint32_t)second;
    index[2] = (uint32_t)third;
    list->used.indices += RIG_CORNERS;
}

static void put_polygon(rig_triangles *list, const rig_corner *polygon, int count)
{
    int32_t first = list->used.vertices;
    for (ptrdiff_t i = 0; i < count; i++) {
        memcpy(list->positions + 2 * (first + i), &polygon[i].x, sizeof(float[2]));
        if (list->uvs)
            memcpy(list->uvs + 2 * (first + i), &polygon[i].u, sizeof(float[2]));
    }
    for (int i = 2; i < count; i++)
        put_triangle(list, first, first + i - 1, first + i);
    list->used.vertices += count;
}

static void put_clipped(listing *out, const rig_corner *triangle)
{
    rig_corner polygon[RIG_POLYGON_LIMIT];
    for (int32_t piece = 0; piece < out->outline.piece_count; piece++) {
        memcpy(polygon, triangle, RIG_CORNERS * sizeof *triangle);
        int count = rig_cut_triangle(&out->outline, piece, polygon);
        if (count > 0 && has_room(out, count, RIG_CORNERS * (count - 2)))
            put_polygon(out->list, polygon, count);
    }
}

static bool is_placed(const rig_corner *triangle)
{
    return rig_is_finite(triangle[0].x) && rig_is_finite(triangle[1].x) &&
           rig_is_finite(triangle[2].x);
}

static void put_triangles(listing *out, const rig_shape *shape, bool is_whole)
{
    rig_triangles *list = out->list;
    const rig_triangle_row *row = quad_triangles;
    int32_t count = sizeof quad_triangles / sizeof *quad_triangles, base = shape->first_vertex;
    if (shape->mesh >= 0) {
        rig_span span = RIG_ROWS(out->pack, mesh)[shape->mesh].triangles;
        row = RIG_ROWS(out->pack, triangle) + span.first;
        count = span.count;
    }
    if (!shape->is_clipped && !has_room(out, 0, RIG_CORNERS * count))
        return;
    for (; count > 0; count--, row++) {
        if (shape->is_clipped || !is_whole) {
            const rig_corner triangle[] = {corner_of(list, base + row->first),
                                           corner_of(list, base + row->second),
                                           corner_of(list, base + row->third)};
            if (!is_placed(triangle))
                continue;
            if (shape->is_clipped) {
                put_clipped(out, triangle);
                continue;
            }
        }
        put_triangle(list, base + row->first, base + row->second, base + row->third);
    }
}

static void add_to_batches(listing *out, const rig_shape *shape)
{
    rig_triangles *list = out->list;
    int32_t count = list->used.batches;
    bool continues = count > 0 && list->batches[count - 1].page == shape->quad.page &&
                     list->batches[count - 1].blend == shape->quad.blend;
    if (!continues) {
        out->is_full |= count >= list->room.batches;
        if (out->is_full)
            return;
        list->batches[list->used.batches++] =
            (rig_draw_batch){shape->quad.page, shape->quad.blend, shape->first_index, 0, 0};
    }
    rig_draw_batch *last = &list->batches[list->used.batches - 1];
    last->index_count += shape->index_count;
    last->has_dark |= lanes_differ(lanes_load(shape->dark), lanes_all(0));
}

/* Describes the shape whose own vertices have just been placed, from `first` on. */
static void finish_shape(listing *out, rig_worn slot, int32_t first, bool is_whole)
{
    rig_triangles *list = out->list;
    const rig_worn *worn = &slot;
    rig_shape made = {.mesh = slot.part->mesh,
                      .is_clipped = out->clips_until >= 0,
                      .first_vertex = first,
                      .vertex_count = list->used.vertices - first,
                      .first_index = list->used.indices},
              *shape = &made;
    if (shape->mesh < 0)
        rig_place_part(out->pack, worn, &out->bones[slot.holder], &shape->quad);
    else
        rig_paint_part(out->pack, worn, &shape->quad);
    rig_sample_dark(out->pack, out->desc, worn->slot, shape->dark);
    if (list->uvs && shape->mesh < 0)
        put_quad_uvs(&shape->quad, list->uvs + 2 * (ptrdiff_t)shape->first_vertex);
    else if (list->uvs)
        put_mesh_uvs(out->pack, worn->part, list->uvs + 2 * (ptrdiff_t)shape->first_vertex);
    if (list->indices && shape->quad.page >= 0 && shape->quad.colour[LANES - 1] > 0)
        put_triangles(out, shape, is_whole);
    shape->index_count = list->used.indices - shape->first_index;
    fill(list->colours, shape->first_vertex, list->used.vertices, shape->quad.colour);
    fill(list->darks, shape->first_vertex, list->used.vertices, shape->dark);
    if (list->batches && shape->index_count > 0)
        add_to_batches(out, shape);
    out->is_full |= list->shapes && list->used.shapes >= list->room.shapes;
    if (list->shapes && !out->is_full)
        list->shapes[list->used.shapes] = *shape;
}

static inline void add_shape(listing *out, rig_triangles *list, rig_worn worn,
                             const rig_matrix *bone)
{
    const rig_pack *pack = out->pack;
    int32_t mesh = worn.part->mesh, first = list->used.vertices;
    int32_t count = mesh < 0 ? RIG_QUAD_CORNERS : RIG_ROWS(pack, mesh)[mesh].vertices.count;
    if (rig_whole_blocks(count) > list->room.vertices - first) {
        out->is_full = true;
        return;
    }
    float *positions = list->positions + 2 * (ptrdiff_t)first;
    bool is_whole = true;
    list->used.vertices = first + count;
    if (mesh < 0) {
        lanes_matrix matrix =
            lanes_compose(lanes_load_matrix(bone), lanes_load_matrix(&worn.part->a));
        rig_place_box(matrix, lanes_load(pack->cutouts[worn.part->image].box), positions);
    } else {
        rig_worn_mesh placed = {out->desc, out->bones, mesh, worn.slot, worn.holder};
        is_whole = rig_place_mesh(pack, &placed, positions);
    }
    if (!out->is_plain)
        finish_shape(out, worn, first, is_whole);
    list->used.shapes++;
}

/* Outlines do not nest: while one clips, another is passed over. */
static void begin_clipping(listing *out, rig_worn worn)
{
    if (out->clips_until >= 0 || !out->list->indices)
        return;
    rig_worn_mesh placed = {out->desc, out->bones, worn.part->mesh, worn.slot, worn.holder};
    if (!rig_place_mesh(out->pack, &placed, out->outline.points))
        return;
    out->outline.count = RIG_ROWS(out->pack, mesh)[placed.mesh].vertices.count;
    rig_divide_outline(&out->outline);
    out->clips_until = worn.part->clips_until;
}

/* An outline that names its own slot clips to the end. */
static void add_slots(listing *out, const rig_matrix *bones, rig_triangles *list, rig_held held)
{
    rig_wardrobe wardrobe = rig_open_wardrobe(out->pack, out->desc, held);
    rig_role role = list->shadows ? RIG_ROLE_SHADOW : RIG_ROLE_DRAW;
    for (int32_t i = 0, count = RIG_COUNT(out->pack, slot); i < count; i++) {
        rig_slot_state state;
        rig_worn worn = rig_wear(&wardrobe, i, role, &state);
        bool is_last_clipped = worn.slot == out->clips_until;
        if (worn.part && worn.part->bone >= 0)
            worn.holder = worn.part->bone;
        if (worn.part && rig_has_position(&bones[worn.holder])) {
            if (worn.part->clips_until >= 0)
                begin_clipping(out, worn);
            else
                add_shape(out, list, worn, &bones[worn.holder]);
        }
        if (is_last_clipped)
            out->clips_until = -1;
    }
}

int rig_list_triangles(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                       rig_held held, rig_triangles *list)
{
    rig_room before = list->used;
    rig_draw_batch *last =
        list->batches && before.batches > 0 ? &list->batches[before.batches - 1] : NULL;
    rig_draw_batch last_before = last ? *last : (rig_draw_batch){0};
    listing out; /* its outline is large, and is filled only when it is needed */
    out.pack = pack;
    out.desc = desc;
    out.bones = bones;
    out.list = list;
    out.is_plain = !(list->uvs || list->colours || list->darks || list->indices || list->shapes);
    out.is_full = false;
    out.clips_until = -1;
    add_slots(&out, bones, list, held);
    if (!out.is_full)
        return list->used.shapes - before.shapes;
    list->used = before;
    if (last)
        *last = last_before;
    return -RIG_NO_MEMORY;
}

int rig_draw_triangles(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                       rig_triangles *list)
{
    return rig_list_triangles(pack, desc, bones, RIG_NOTHING_HELD, list);
}
