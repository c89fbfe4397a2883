/* Samples a clip into bone matrices and a draw list. */
#include <math.h>

#include "pack.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846F / 180)

typedef struct point {
    float time, value;
} point;

static float between(point from, point to, float time)
{
    float span = to.time - from.time;
    return span > 0 ? from.value + (to.value - from.value) * (time - from.time) / span : to.value;
}

static float bezier(float start, float first, float second, float end, float t)
{
    float u = 1 - t;
    return u * u * (u * start + 3 * t * first) + t * t * (3 * u * second + t * end);
}

static float follow_curve(const rig_key_row *key, const rig_curve_row *curve, float time)
{
    point from = {key->time, key->value}, to = from;
    for (int piece = 1; piece <= RIG_CURVE_PIECES && to.time <= time; piece++) {
        float t = (float)piece / RIG_CURVE_PIECES;
        from = to;
        to.time = bezier(key->time, curve->time1, curve->time2, key[1].time, t);
        to.value = bezier(key->value, curve->value1, curve->value2, key[1].value, t);
    }
    return between(from, to, time);
}

/* `rest` holds before the first key, and the last key's value after it. */
static float sample(const rig_pack *pack, const rig_pose_desc *desc, int subject,
                    rig_channel channel, float rest)
{
    const rig_clip_row *clip = (const rig_clip_row *)desc->clip;
    for (int32_t i = 0; clip && i < clip->tracks.count; i++) {
        const rig_track_row *track = &RIG_ROWS(pack, track)[clip->tracks.first + i];
        if (track->subject != subject || track->channel != (int32_t)channel)
            continue;
        float time = fminf(fmaxf(desc->seconds, 0), clip->duration);
        int32_t index = track->keys.first, last = index + track->keys.count - 1;
        const rig_key_row *keys = RIG_ROWS(pack, key);
        if (time < keys[index].time)
            return rest;
        while (index < last && keys[index + 1].time <= time)
            index++;
        const rig_key_row *key = &keys[index];
        if (index == last || key->curve == RIG_CURVE_STEP)
            return key->value;
        if (key->curve == RIG_CURVE_BEZIER)
            return follow_curve(key, &RIG_ROWS(pack, curve)[pack->key_curves[index]], time);
        return between((point){key->time, key->value}, (point){key[1].time, key[1].value}, time);
    }
    return rest;
}

static rig_matrix multiply(rig_matrix outer, rig_matrix inner)
{
    return (rig_matrix){outer.a * inner.a + outer.b * inner.c,
                        outer.a * inner.b + outer.b * inner.d,
                        outer.c * inner.a + outer.d * inner.c,
                        outer.c * inner.b + outer.d * inner.d,
                        outer.a * inner.x + outer.b * inner.y + outer.x,
                        outer.c * inner.x + outer.d * inner.y + outer.y};
}

static rig_matrix local_matrix(const rig_pack *pack, const rig_pose_desc *desc, int index)
{
    const rig_bone_row *bone = &RIG_ROWS(pack, bone)[index];
    float rotation = bone->rotation + sample(pack, desc, index, RIG_ROTATION, 0);
    float x_turn = rotation + bone->shear_x + sample(pack, desc, index, RIG_SHEAR_X, 0);
    float y_turn = rotation + bone->shear_y + sample(pack, desc, index, RIG_SHEAR_Y, 0);
    float scale_x = bone->scale_x * sample(pack, desc, index, RIG_SCALE_X, 1);
    float scale_y = bone->scale_y * sample(pack, desc, index, RIG_SCALE_Y, 1);
    return (rig_matrix){cosf(x_turn * RADIANS_PER_DEGREE) * scale_x,
                        -sinf(y_turn * RADIANS_PER_DEGREE) * scale_y,
                        sinf(x_turn * RADIANS_PER_DEGREE) * scale_x,
                        cosf(y_turn * RADIANS_PER_DEGREE) * scale_y,
                        bone->x + sample(pack, desc, index, RIG_X, 0),
                        bone->y + sample(pack, desc, index, RIG_Y, 0)};
}

/* A bone that is off has no position, and its children inherit that. */
void rig_pose(const rig_pack *pack, const rig_pose_desc *desc, rig_matrix *bones)
{
    for (int i = 0; i < RIG_COUNT(pack, bone); i++) {
        int32_t parent = RIG_ROWS(pack, bone)[i].parent;
        rig_matrix local = local_matrix(pack, desc, i);
        bones[i] = parent < 0 ? local : multiply(bones[parent], local);
        if (desc->off && desc->off[i])
            bones[i].x = bones[i].y = NAN;
    }
}

int rig_is_on(const rig_matrix *bone)
{
    return !isnan(bone->x);
}

static const rig_part_row *find_part(const rig_pack *pack, const rig_skin *skin, int32_t look)
{
    const rig_part_row *found = NULL;
    rig_span parts = look < 0 ? (rig_span){0, 0} : RIG_ROWS(pack, look)[look].parts;
    for (int32_t i = parts.first; i < parts.first + parts.count; i++) {
        const rig_part_row *part = &RIG_ROWS(pack, part)[i];
        if (rig_skin_at(pack, part->skin) == skin)
            return part;
        found = part->skin == 0 ? part : found;
    }
    return found;
}

static void place_image(const rig_pack *pack, rig_quad *quad)
{
    const rig_image_row *image = &RIG_ROWS(pack, image)[quad->image];
    for (size_t corner = 0; corner < 4; corner++) {
        float u = (float)(image->left + (corner == 1 || corner == 2 ? image->width : 0));
        float v = (float)(image->top + (corner >= 2 ? image->height : 0));
        quad->corners[2 * corner] = quad->matrix.a * u + quad->matrix.b * v + quad->matrix.x;
        quad->corners[2 * corner + 1] = quad->matrix.c * u + quad->matrix.d * v + quad->matrix.y;
    }
    quad->page = image->page;
    if (image->page < 0)
        return;
    const rig_page_row *page = &RIG_ROWS(pack, page)[image->page];
    quad->uv[0] = (float)image->x / (float)page->width;
    quad->uv[1] = (float)image->y / (float)page->height;
    quad->uv[2] = (float)(image->x + image->width) / (float)page->width;
    quad->uv[3] = (float)(image->y + image->height) / (float)page->height;
}

static bool draw_slot(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                      int32_t index, rig_quad *quad)
{
    const rig_slot_row *slot = &RIG_ROWS(pack, slot)[index];
    const rig_matrix *bone = &bones[(int)sample(pack, desc, index, RIG_HOLDER, (float)slot->bone)];
    int32_t look = (int32_t)sample(pack, desc, index, RIG_LOOK, (float)slot->look);
    const rig_part_row *part = find_part(pack, desc->skin, look);
    if (!part || !rig_is_on(bone) || slot->role != RIG_ROLE_DRAW)
        return false;
    rig_matrix placement = {part->a, part->b, part->c, part->d, part->x, part->y};
    *quad = (rig_quad){.colour = {part->red * sample(pack, desc, index, RIG_RED, slot->red),
                                  part->green * sample(pack, desc, index, RIG_GREEN, slot->green),
                                  part->blue * sample(pack, desc, index, RIG_BLUE, slot->blue),
                                  part->alpha * sample(pack, desc, index, RIG_ALPHA, slot->alpha)},
                       .matrix = multiply(*bone, placement),
                       .image = part->image,
                       .slot = index,
                       .blend = slot->blend};
    place_image(pack, quad);
    return true;
}

int rig_draw(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
             rig_quad *quads)
{
    int32_t slots = RIG_COUNT(pack, slot), order = (int32_t)sample(pack, desc, 0, RIG_ORDER, -1);
    int count = 0;
    for (int32_t i = 0; i < slots; i++) {
        int32_t slot = order < 0 ? i : RIG_ROWS(pack, order)[order * slots + i].slot;
        count += draw_slot(pack, desc, bones, slot, &quads[count]);
    }
    return count;
}
