#include "palettes.h"

#include <sys/param.h>

#define RARE 0.03   /* of a part's pixels */
#define COMMON 0.08 /* the same */

enum {
    STEP = 16, /* levels of a channel that count as one */
    STEPS = 256 / STEP,
    SHADES = STEPS * STEPS * STEPS
};

static int shade_of(const uint8_t *pixel)
{
    return (pixel[RED] / STEP * STEPS + pixel[GREEN] / STEP) * STEPS + pixel[BLUE] / STEP;
}

/* Each shade gains the counts of those beside it, so that a gradient is one colour. */
static void spread_counts(float *counts)
{
    for (int stride = 1; stride < SHADES; stride *= STEPS) {
        float before[SHADES];
        memcpy(before, counts, sizeof before);
        for (int shade = 0; shade < SHADES; shade++) {
            int step = shade / stride % STEPS;
            counts[shade] += step > 0 ? before[shade - stride] : 0;
            counts[shade] += step < STEPS - 1 ? before[shade + stride] : 0;
        }
    }
}

/* By part and shade, the share of the part's pixels that are like it. */
static const float *shares_of(const struct race *race)
{
    const struct cut *cut = race->cut;
    float *shares = rm_alloc(cut->call, (size_t)cut->part_count * SHADES, sizeof *shares);
    int *totals = rm_alloc(cut->call, (size_t)cut->part_count, sizeof *totals);
    for (size_t i = 0; i < image_pixel_count(cut->drawing); i++) {
        const uint8_t *pixel = cut->drawing->pixels + i * RM_PIXEL_BYTES;
        if (race->times[i] == 0 && pixel[ALPHA] >= SOLID) {
            shares[cut->owners[i] * SHADES + shade_of(pixel)]++;
            totals[cut->owners[i]]++;
        }
    }
    for (int part = 0; part < cut->part_count; part++) {
        float *own = &shares[(size_t)part * SHADES];
        spread_counts(own);
        for (int shade = 0; shade < SHADES; shade++)
            own[shade] /= (float)MAX(totals[part], 1);
    }
    return shares;
}

struct palettes palettes_measure(const struct race *race)
{
    const struct cut *cut = race->cut;
    const float *shares = shares_of(race);
    bool *is_foreign = rm_alloc(cut->call, (size_t)cut->part_count * SHADES, sizeof *is_foreign);
    for (int shade = 0; shade < SHADES; shade++) {
        float most = 0;
        for (int part = 0; part < cut->part_count; part++)
            if (cut->parts[part].parent == NOBODY || cut->parts[part].radius > 0)
                most = MAX(most, shares[part * SHADES + shade]);
        for (int part = 0; part < cut->part_count && most > COMMON; part++)
            is_foreign[part * SHADES + shade] =
                cut->parts[part].radius > 0 && shares[part * SHADES + shade] < RARE;
    }
    return (struct palettes){is_foreign};
}

bool palettes_is_foreign(struct palettes palettes, int part, const uint8_t *pixel)
{
    return palettes.is_foreign[part * SHADES + shade_of(pixel)];
}
