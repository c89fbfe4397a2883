/* Where a mesh's vertices go: each is the weighted sum of the places that its bones give it, and
 * morphs then move those places. */
#include <math.h>

#include "layers.h"
#include "meshes.h"

#ifdef RIG_MAY_USE_AVX
#include <immintrin.h>
#endif

static const rig_matrix *bone_of(const rig_worn_mesh *worn, ptrdiff_t bone)
{
    return &worn->bones[bone < 0 ? worn->carrier : bone];
}

/* Multiplying by the NaN of a bone that is off would take the rest of each block as well. */
static void sever(const rig_pull *pull, float *positions)
{
    for (const rig_block *block = pull->first; block != pull->end; block++) {
        for (int lane = 0; lane < RIG_BLOCK_LANES; lane++) {
            if (block->weight[lane] != 0)
                positions[block->place + lane] = NAN;
        }
    }
}

static void add_pull(const rig_pull *pull, const rig_matrix *bone, float *positions)
{
    lanes_matrix matrix = lanes_load_matrix(bone);
    lanes across = lanes_pick(matrix.axes, 0, 2, 0, 2), down = lanes_pick(matrix.axes, 1, 3, 1, 3);
    lanes origin = lanes_pick(matrix.origin, 0, 1, 0, 1);
    for (const rig_block *block = pull->first, *end = pull->end; block != end; block++) {
        float *four = positions + block->place;
        for (int lane = 0; lane < RIG_BLOCK_LANES; lane += LANES) {
            lanes sum =
                lanes_multiply_add(lanes_load(block->x + lane), across, lanes_load(four + lane));
            sum = lanes_multiply_add(lanes_load(block->y + lane), down, sum);
            lanes_store(four + lane,
                        lanes_multiply_add(lanes_load(block->weight + lane), origin, sum));
        }
    }
}

#ifdef RIG_MAY_USE_AVX
/* add_pull, a whole block at once, with the same roundings. It stops at a bone that is off, and
 * gives that pull. */
__attribute__((target("avx"))) static const rig_pull *add_pulls_with_avx(const rig_pull *pull,
                                                                         const rig_pull *end,
                                                                         const rig_worn_mesh *worn,
                                                                         float *positions)
{
    const rig_worn_mesh mesh = *worn;
    for (; pull != end && rig_has_position(bone_of(&mesh, pull->bone)); pull++) {
        const rig_matrix *bone = bone_of(&mesh, pull->bone);
        __m256 axes = _mm256_loadu2_m128(&bone->a, &bone->a);
        __m256 across = _mm256_permute_ps(axes, _MM_SHUFFLE(2, 0, 2, 0));
        __m256 down = _mm256_permute_ps(axes, _MM_SHUFFLE(3, 1, 3, 1));
        double pair;
        memcpy(&pair, &bone->x, sizeof pair);
        __m256 origin = _mm256_castpd_ps(_mm256_set1_pd(pair));
        const rig_block *block = pull->first, *last = pull->end;
        do {
            float *four = positions + block->place;
            __m256 sum = _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(block->x), across),
                                       _mm256_loadu_ps(four));
            sum = _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(block->y), down), sum);
            _mm256_storeu_ps(
                four, _mm256_add_ps(_mm256_mul_ps(_mm256_loadu_ps(block->weight), origin), sum));
        } while (++block != last);
    }
    return pull;
}
#endif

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
    memset(positions, 0, (size_t)rig_whole_blocks(mesh->vertices.count) * sizeof(float[2]));
    const rig_pull *pull = pack->pulls + pack->mesh_pulls[worn->mesh].first;
    const rig_pull *end = pull + pack->mesh_pulls[worn->mesh].count;
#ifdef RIG_MAY_USE_AVX
    if (pack->has_avx)
        pull = add_pulls_with_avx(pull, end, worn, positions);
#endif
    bool is_whole = true;
    for (; pull != end; pull++) {
        const rig_matrix *bone = bone_of(worn, pull->bone);
        is_whole &= rig_has_position(bone);
        if (rig_has_position(bone))
            add_pull(pull, bone, positions);
        else
            sever(pull, positions);
    }
    if (mesh->morphs.count > 0)
        add_morphs(pack, worn, positions);
    return is_whole;
}
