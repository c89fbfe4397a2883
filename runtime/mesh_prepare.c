/* Checks a pack's meshes, and works out the forms of meshes.h in time linear in their rows. */
#include "clipping.h"
#include "meshes.h"

enum {
    QUAD_TRIANGLES = 2,
    MOST_ROOM = 1 << 24 /* past this, only a pose that really needs more is refused */
};

/* The rows of WGHT that a mesh's vertices have. */
static rig_span weights_of(const rig_pack *pack, const rig_mesh_row *mesh)
{
    const rig_vertex_row *first = RIG_ROWS(pack, vertex) + mesh->vertices.first;
    const rig_vertex_row *last = first + mesh->vertices.count - 1;
    return (rig_span){first->weights.first,
                      last->weights.first + last->weights.count - first->weights.first};
}

static bool vertices_have_weight(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, vertex); i++) {
        rig_span span = RIG_ROWS(pack, vertex)[i].weights;
        float sum = 0;
        for (int32_t weight = span.first; weight < span.first + span.count; weight++)
            sum += RIG_ROWS(pack, weight)[weight].weight;
        if (!(sum > 0))
            return false;
    }
    return true;
}

static bool triangles_are_within(const rig_pack *pack, const rig_mesh_row *mesh)
{
    const rig_triangle_row *triangle = RIG_ROWS(pack, triangle) + mesh->triangles.first;
    int32_t count = mesh->vertices.count;
    for (int32_t left = mesh->triangles.count; left > 0; left--, triangle++) {
        if (triangle->first >= count || triangle->second >= count || triangle->third >= count)
            return false;
    }
    return true;
}

static bool morphs_are_within(const rig_pack *pack, const rig_mesh_row *mesh)
{
    const rig_morph_row *morph = RIG_ROWS(pack, morph) + mesh->morphs.first;
    for (int32_t left = mesh->morphs.count; left > 0; left--, morph++) {
        int64_t reached = 0;
        for (int32_t i = 0; i < morph->offsets.count; i++)
            reached += RIG_ROWS(pack, offset)[morph->offsets.first + i].skip + 1;
        if (reached > weights_of(pack, mesh).count)
            return false;
    }
    return true;
}

static bool outlines_are_polygons(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, part); i++) {
        const rig_part_row *part = &RIG_ROWS(pack, part)[i];
        if (part->clips_until < 0)
            continue;
        int32_t count = part->mesh < 0 ? 0 : RIG_ROWS(pack, mesh)[part->mesh].vertices.count;
        if (count < RIG_CORNERS || count > RIG_OUTLINE_LIMIT)
            return false;
    }
    return true;
}

const char *rig_mesh_fault(const rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, mesh); i++) {
        const rig_mesh_row *mesh = &RIG_ROWS(pack, mesh)[i];
        if (mesh->vertices.count == 0 || mesh->vertices.count > RIG_VERTEX_LIMIT)
            return "a mesh has no vertices, or too many";
        if (!triangles_are_within(pack, mesh) || !morphs_are_within(pack, mesh))
            return "a triangle or a morph reaches past its mesh";
    }
    if (!vertices_have_weight(pack))
        return "the weights of a vertex add up to nothing";
    return outlines_are_polygons(pack) ? NULL : "a part clips by what is no polygon";
}

/* The pull of a bone in the mesh that is being prepared, whose pulls begin at `pulls->first`. */
static rig_pull *pull_of(rig_pack *pack, rig_span *pulls, int32_t bone)
{
    int32_t *known = &pack->pull_of_bone[bone + 1];
    if (*known < pulls->first) {
        *known = pulls->first + pulls->count++;
        pack->pulls[*known] = (rig_pull){bone, pack->blocks, pack->blocks};
    }
    return &pack->pulls[*known];
}

/* Gives each of a mesh's pulls room for as many blocks as it has weights. */
static rig_span deal_blocks(rig_pack *pack, rig_span weights, int32_t first_pull)
{
    rig_span pulls = {first_pull, 0};
    for (int32_t i = weights.first; i < weights.first + weights.count; i++)
        pull_of(pack, &pulls, RIG_ROWS(pack, weight)[i].bone)->end++;
    rig_block *next = pack->blocks + weights.first;
    for (int32_t i = pulls.first; i < pulls.first + pulls.count; i++) {
        ptrdiff_t count = pack->pulls[i].end - pack->blocks;
        pack->pulls[i].first = pack->pulls[i].end = next;
        next += count;
    }
    return pulls;
}

/* Vertices come in order, so the block that one belongs to is the pull's last, or a new one. */
static void add_weight(rig_pull *pull, int32_t vertex, const rig_weight_row *row)
{
    ptrdiff_t place = (ptrdiff_t)(vertex / RIG_BLOCK_VERTICES) * RIG_BLOCK_LANES;
    if (pull->end == pull->first || pull->end[-1].place != place)
        *pull->end++ = (rig_block){.place = place};
    rig_block *block = pull->end - 1;
    for (int lane = vertex % RIG_BLOCK_VERTICES * 2; lane < vertex % RIG_BLOCK_VERTICES * 2 + 2;
         lane++) {
        block->x[lane] += row->weight * row->x;
        block->y[lane] += row->weight * row->y;
        block->weight[lane] += row->weight;
    }
}

static rig_span prepare_mesh(rig_pack *pack, const rig_mesh_row *mesh, int32_t first_pull)
{
    rig_span pulls = deal_blocks(pack, weights_of(pack, mesh), first_pull);
    for (int32_t vertex = 0; vertex < mesh->vertices.count; vertex++) {
        rig_span weights = RIG_ROWS(pack, vertex)[mesh->vertices.first + vertex].weights;
        for (int32_t i = weights.first; i < weights.first + weights.count; i++) {
            const rig_weight_row *row = &RIG_ROWS(pack, weight)[i];
            pack->weight_vertices[i] = vertex;
            add_weight(pull_of(pack, &pulls, row->bone), vertex, row);
        }
    }
    return pulls;
}

/* The most that some parts have of each. */
typedef struct need {
    int64_t vertices, triangles, outline;
} need;

static int64_t larger(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

static void include_part(const rig_pack *pack, const rig_part_row *part, need *most)
{
    const rig_mesh_row *mesh = part->mesh < 0 ? NULL : &RIG_ROWS(pack, mesh)[part->mesh];
    if (mesh && part->clips_until >= 0) {
        most->outline = larger(most->outline, mesh->vertices.count);
        return;
    }
    most->vertices = larger(most->vertices, mesh ? mesh->vertices.count : RIG_QUAD_CORNERS);
    most->triangles = larger(most->triangles, mesh ? mesh->triangles.count : QUAD_TRIANGLES);
}

static need need_of_slot(const rig_pack *pack, const rig_slot_row *slot)
{
    need most = {0, 0, 0};
    for (int32_t look = 0; look < slot->looks.count; look++) {
        rig_span parts = RIG_ROWS(pack, look)[slot->looks.first + look].parts;
        for (int32_t i = parts.first; i < parts.first + parts.count; i++)
            include_part(pack, &RIG_ROWS(pack, part)[i], &most);
    }
    return most;
}

static int32_t capped(int64_t count, int64_t least)
{
    return (int32_t)larger(count < MOST_ROOM ? count : MOST_ROOM, least);
}

/* Clipping cuts a triangle by each of the outline's triangles, and each cut leaves at most a
 * hexagon. A few vertices more are for a mesh's last block. */
static rig_room room_for(const rig_pack *pack)
{
    need all = {RIG_BLOCK_VERTICES, 0, 0};
    for (int32_t i = 0; i < RIG_COUNT(pack, slot); i++) {
        need slot = need_of_slot(pack, &RIG_ROWS(pack, slot)[i]);
        all = (need){all.vertices + slot.vertices, all.triangles + slot.triangles,
                     larger(all.outline, slot.outline)};
    }
    int64_t cuts = all.outline > 0 ? all.triangles * (all.outline - 2) : 0;
    int64_t triangles = larger(all.triangles, cuts * (RIG_CUT_CORNERS - 2));
    int32_t slots = RIG_COUNT(pack, slot);
    return (rig_room){capped(all.vertices + cuts * RIG_CUT_CORNERS, 1),
                      capped(RIG_CORNERS * triangles, 1), slots, slots};
}

void rig_prepare_meshes(rig_pack *pack)
{
    for (int32_t i = 0; RIG_COUNT(pack, weight) > 0 && i <= RIG_COUNT(pack, bone); i++)
        pack->pull_of_bone[i] = -1;
    for (int32_t i = 0, first_pull = 0; i < RIG_COUNT(pack, mesh); i++) {
        pack->mesh_pulls[i] = prepare_mesh(pack, &RIG_ROWS(pack, mesh)[i], first_pull);
        first_pull += pack->mesh_pulls[i].count;
    }
    pack->room = room_for(pack);
#ifdef RIG_MAY_USE_AVX
    pack->has_avx = __builtin_cpu_supports("avx");
#endif
}

rig_room rig_triangles_room(const rig_pack *pack)
{
    return pack->room;
}
