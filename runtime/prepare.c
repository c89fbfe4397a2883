/* Works out the forms of prepared.h, in time and room that are linear in the pack's rows. */
#include <float.h>
#include <string.h>

#include "curves.h"
#include "pack.h"

/* A shorter span of time counts as none: dividing by it could overflow. */
#define INSTANT 1e-20F

enum {
    EXTRA_PIECES = 2 /* of a line: the rest value before its keys, and the one that ends it */
};

typedef struct line_writer {
    rig_piece *next;
    const rig_curve_row *next_curve;
    float offset, factor; /* from a key's value to the line's */
} line_writer;

int32_t rig_piece_count(const rig_pack *pack)
{
    return RIG_COUNT(pack, key) + (RIG_CURVE_PIECES - 1) * RIG_COUNT(pack, curve) +
           EXTRA_PIECES * RIG_COUNT(pack, track);
}

static void prepare_rest(rig_pack *pack)
{
    for (int32_t i = 0; i < RIG_COUNT(pack, bone); i++) {
        const rig_bone_row *bone = &RIG_ROWS(pack, bone)[i];
        const float values[RIG_PROPERTIES] = {bone->x,       bone->y,       bone->rotation,
                                              bone->scale_x, bone->scale_y, bone->shear_x,
                                              bone->shear_y};
        rig_batch *batch = &pack->rest[i / RIG_BATCH];
        if (i % RIG_BATCH == 0)
            memset(batch, 0, sizeof *batch);
        for (int property = 0; property < RIG_PROPERTIES; property++)
            batch->cells[rig_cell(i, property)] = values[property];
    }
}

/* Counts each branch from the leaves up, then deals out places from the roots down. */
static void prepare_branches(rig_pack *pack)
{
    const rig_bone_row *bones = RIG_ROWS(pack, bone);
    rig_span *branches = pack->branches, all = {0, 0};
    for (int32_t i = 0; i < RIG_COUNT(pack, bone); i++)
        branches[i].count = 1;
    for (int32_t i = RIG_COUNT(pack, bone) - 1; i >= 0; i--) {
        if (bones[i].parent >= 0)
            branches[bones[i].parent].count += branches[i].count;
    }
    for (int32_t i = 0; i < RIG_COUNT(pack, bone); i++) {
        rig_span *parent = bones[i].parent < 0 ? &all : &branches[bones[i].parent];
        int32_t place = parent->first + parent->count;
        parent->count += branches[i].count;
        branches[i] = (rig_span){place, 1};
        pack->depth_first[place] = i;
    }
}

static rig_cutout cutout_of(const rig_pack *pack, const rig_image_row *image)
{
    rig_cutout cutout = {.box = {(float)image->left, (float)image->top,
                                 (float)(image->left + image->width),
                                 (float)(image->top + image->height)},
                         .page = image->page};
    if (image->page >= 0) {
        const rig_page_row *page = &RIG_ROWS(pack, page)[image->page];
        cutout.uv[0] = (float)image->x / (float)page->width;
        cutout.uv[1] = (float)image->y / (float)page->height;
        cutout.uv[2] = (float)(image->x + image->width) / (float)page->width;
        cutout.uv[3] = (float)(image->y + image->height) / (float)page->height;
    }
    return cutout;
}

static float rest_value(const rig_pack *pack, const rig_track_row *track)
{
    if (track->channel < RIG_PROPERTIES)
        return pack->rest[track->subject / RIG_BATCH]
            .cells[rig_cell(track->subject, track->channel)];
    if (track->channel == RIG_ORDER)
        return -1;
    if (track->channel == RIG_MORPH)
        return 0;
    const rig_slot_row *slot = &RIG_ROWS(pack, slot)[track->subject];
    if (track->channel >= RIG_DARK_RED)
        return (float[]){slot->dark_red, slot->dark_green,
                         slot->dark_blue}[track->channel - RIG_DARK_RED];
    const float values[] = {slot->red,   slot->green,       slot->blue,
                            slot->alpha, (float)slot->look, (float)slot->bone};
    return values[track->channel - RIG_RED];
}

/* Begins a level piece. If `sloped`, the one before now leads up to it. */
static void add_piece(line_writer *out, float time, float key_value, bool sloped)
{
    rig_piece *piece = out->next++, *before = piece - 1;
    *piece = (rig_piece){time, out->offset + out->factor * key_value, 0};
    if (sloped && time - before->time > INSTANT)
        before->slope = (piece->value - before->value) / (time - before->time);
}

static void add_curve(line_writer *out, const rig_key_row *key, const rig_curve_row *curve)
{
    rig_curve_point points[RIG_CURVE_PIECES - 1];
    rig_follow_curve(key, curve, points);
    for (int i = 0; i < RIG_CURVE_PIECES - 1; i++)
        add_piece(out, points[i].time, points[i].value, true);
}

static void add_track(line_writer *out, const rig_pack *pack, const rig_track_row *track)
{
    const rig_key_row *keys = RIG_ROWS(pack, key) + track->keys.first;
    float rest = rest_value(pack, track);
    bool multiplies = track->channel == RIG_SCALE_X || track->channel == RIG_SCALE_Y;
    out->factor = multiplies ? rest : 1;
    out->offset = track->channel < RIG_PROPERTIES && !multiplies ? rest : 0;

    *out->next++ = (rig_piece){0, rest, 0};
    for (int32_t i = 0; i < track->keys.count; i++) {
        add_piece(out, keys[i].time, keys[i].value, i > 0 && keys[i - 1].curve != RIG_CURVE_STEP);
        const rig_curve_row *curve = keys[i].curve == RIG_CURVE_BEZIER ? out->next_curve++ : NULL;
        if (curve && i + 1 < track->keys.count)
            add_curve(out, &keys[i], curve);
    }
    *out->next++ = (rig_piece){FLT_MAX, 0, 0};
}

/* Whether a piece has begun at every time in a bucket. It goes by rig_bucket, as sampling does, so
 * that rounding cannot make the two disagree. */
static bool has_begun(const rig_line *line, const rig_piece *piece, float duration, int32_t bucket)
{
    return piece->time <= 0 || (piece->time <= duration && rig_bucket(line, piece->time) < bucket);
}

/* A bucket for each piece. The last holds only the end of the clip. */
static void fill_buckets(rig_line *line, uint32_t *buckets, int32_t count, float duration)
{
    const int32_t most_exact = 1 << 22; /* well within the whole numbers of a float */
    int32_t used = count < most_exact ? count : most_exact;
    line->buckets = buckets;
    line->buckets_per_second = duration > INSTANT ? (float)(used - 1) / duration : 0;
    for (int32_t bucket = 0, piece = 0; bucket < used; bucket++) {
        while (has_begun(line, &line->pieces[piece + 1], duration, bucket))
            piece++;
        buckets[bucket] = piece;
    }
}

static rig_score prepare_clip(rig_pack *pack, const rig_clip_row *clip, line_writer *out)
{
    rig_line *line = pack->lines + clip->tracks.first;
    rig_score score = {line, line, line, line, line, line + clip->tracks.count, 0, clip->duration};
    for (; line < score.end; line++) {
        const rig_track_row *track = &RIG_ROWS(pack, track)[line - pack->lines];
        *line = (rig_line){.pieces = out->next,
                           .subject = track->subject,
                           .channel = track->channel,
                           .cell = rig_cell(track->subject, track->channel)};
        add_track(out, pack, track);
        fill_buckets(line, pack->buckets + (line->pieces - pack->pieces),
                     (int32_t)(out->next - line->pieces), clip->duration);
        score.slots += track->channel < RIG_RED;
        score.order += track->channel < RIG_ORDER;
        score.darks += track->channel < RIG_DARK_RED;
        score.morphs += track->channel < RIG_MORPH;
        if (track->channel >= RIG_RED && track->channel < RIG_ORDER)
            score.slot_hints |= (uint64_t)1 << track->subject % RIG_HINT_BITS;
    }
    return score;
}

void rig_prepare(rig_pack *pack)
{
    prepare_rest(pack);
    prepare_branches(pack);
    for (int32_t i = 0; i < RIG_COUNT(pack, image); i++)
        pack->cutouts[i] = cutout_of(pack, &RIG_ROWS(pack, image)[i]);
    line_writer out = {pack->pieces, RIG_ROWS(pack, curve), 0, 1};
    for (int32_t i = 0; i < RIG_COUNT(pack, clip); i++)
        pack->scores[i] = prepare_clip(pack, &RIG_ROWS(pack, clip)[i], &out);
}
