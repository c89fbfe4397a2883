/* Where a mesh's vertices go: each is the weighted sum of the places that its bones give it, and
 * morphs then move those places. */
#include <math.h>

#include "layers.h"
#include "meshes.h"

static const rig_matrix *bone_of(const rig_worn_mesh *worn, int32_t bone)
{
    return &worn->bones[bone < 0 ? worn->carrier : bone];
}

static inline void add_pull(const rig_pair *pair, const rig_pair *end, const rig_matrix *bone,
                            float *positions)
{
    lanes_matrix matrix = lanes_load_matrix(bone);
    lanes across = lanes_pick(matrix.axes, 0, 2, 0, 2), down = lanes_pick(matrix.axes, 1, 3, 1, 3);
    lanes origin = lanes_pick(matrix.origin, 0, 1, 0, 1);
    do {
        float *two = positions + pair->place;
        lanes sum = lanes_multiply_add(lanes_load(pair->x), across, lanes_load(two));
        sum = lanes_multiply_add(lanes_load(pair->y), down, sum);
        lanes_store(two, lanes_multiply_add(lanes_load(pair->weight), origin, sum));
    } while (++pair != end);
}

/* Multiplying by the bone's NaN would take the other vertex of each pair as well. */
static void sever(const rig_pair *pair, const rig_pair *end, float *positions)
{
    for (; pair != end; pair++) {
        for (int lane = 0; lane < LANES; lane++) {
            if (pair->weight[lane] != 0)
                positions[pair->place + lane] = NAN;
        }
    }
}

static void add_morph(const rig_pack *pack, const rig_worn_mesh *worn, int32_t morph, float amount,
                      float *positions)
{
    const rig_mesh_row *mesh = &RIG_ROWS(pack, mesh)[worn->mesh];
    rig_span offsets = RIG_ROWS(pack, morph)[morph].offsets;
    int32_t next = RIG_ROWS(pack, vertex)[mesh->vertices.first].weights.first;
    for (int32_t i = offsets.first; i < offsets.first + offsets.count; i++, next++) {
        const rig_offset_row *offset = &RIG_ROWS(pack, offset)[i];
        next += offset->skip;
        const rig_weight_row *weight = &RIG_ROWS(pack, weight)[next];
        const rig_matrix *bone = bone_of(worn, weight->bone);
        float share = amount * weight->weight;
        float *place = positions + 2 * (ptrdiff_t)pack->weight_vertices[next];
        place[0] += share * (bone->a * offset->x + bone->b * offset->y);
        place[1] += share * (bone->c * offset->x + bone->d * offset->y);
    }
}

/* Adds a share of what one clip makes of the mesh. Gives whether it keys the mesh at all. */
static bool add_clip(const rig_pack *pack, const rig_worn_mesh *worn, const rig_layer *play,
                     float share, float *positions)
{
    if (!play->clip)
        return false;
    const rig_score *score = rig_score_of(pack, play->clip);
    rig_span morphs = RIG_ROWS(pack, mesh)[worn->mesh].morphs;
    const rig_line *first = rig_seek(score->morphs, score->end, morphs.first), *line = first;
    for (; line < score->end && line->subject < morphs.first + morphs.count; line++) {
        float amount = share * rig_sample(line, rig_clamp(play->seconds, score->duration));
        if (amount != 0)
            add_morph(pack, worn, line->subject, amount, positions);
    }
    return line != first;
}

/* Morphs add up, so each clip only needs its share: what the layers over it have left. */
static void add_morphs(const rig_pack *pack, const rig_worn_mesh *worn, float *positions)
{
    const rig_pose_desc *desc = worn->desc;
    int32_t bone = RIG_ROWS(pack, slot)[worn->slot].bone;
    float left = 1;
    for (int32_t i = desc->layer_count - 1; i >= 0; i--) {
        const rig_layer *layer = &desc->layers[i];
        float weight = rig_layer_moves(layer, bone) ? rig_clamp(layer->weight, 1) : 0;
        bool keys = add_clip(pack, worn, layer, left * weight, positions);
        if (layer->mode == RIG_LAYER_REPLACE || (layer->mode == RIG_LAYER_KEYED && keys))
            left *= 1 - weight;
    }
    add_clip(pack, worn, &(rig_layer){desc->clip, desc->seconds}, left, positions);
}

bool rig_place_mesh(const rig_pack *pack, const rig_worn_mesh *worn, float *positions)
{
    const rig_mesh_row *mesh = &RIG_ROWS(pack, mesh)[worn->mesh];
    memset(positions, 0, (size_t)(mesh->vertices.count + 1) / 2 * sizeof(float[LANES]));
    const rig_pull *pull = pack->pulls + pack->mesh_pulls[worn->mesh].first;
    const rig_pair *pairs = pack->pairs;
    bool is_whole = true;
    for (const rig_pull *end = pull + pack->mesh_pulls[worn->mesh].count; pull != end; pull++) {
        const rig_matrix *bone = bone_of(worn, pull->bone);
        const rig_pair *first = pairs + pull->pairs.first;
        if (rig_has_position(bone)) {
            add_pull(first, first + pull->pairs.count, bone, positions);
        } else {
            sever(first, first + pull->pairs.count, positions);
            is_whole = false;
        }
    }
    if (mesh->morphs.count > 0)
        add_morphs(pack, worn, positions);
    return is_whole;
}
