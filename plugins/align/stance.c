#include "stance.h"

#include "palette.h"

#include <math.h>
#include <stdlib.h>

/* As shares of the fixed figure's height. */
static const double SOLE = 0.06, FOOT = 0.11, LEGS = 0.4;

/* The rows just above a sole, across the whole level. */
static struct image_box rows_above(struct stander stander, double rows)
{
    int sole = (int)lround(stander.sole);
    return (struct image_box){0, sole - (int)lround(rows), stander.level->width, sole};
}

/* For each x up to the width, the alpha in these rows that lies left of it. A palette leaves
 * out all other colours. */
static const float *running_mass(rm_call *call, const rm_image *level, struct image_box rows,
                                 const struct palette *palette)
{
    float *mass = rm_alloc(call, (size_t)level->width + 1, sizeof *mass);
    for (int y = rows.top < 0 ? 0 : rows.top; y < rows.bottom && y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            if (!palette || palette->has[palette_index(images_at(level, x, y))])
                mass[x + 1] += (float)images_alpha(level, x, y);
        }
    }
    for (int x = 0; x < level->width; x++)
        mass[x + 1] = mass[x] + mass[x + 1] / UINT8_MAX;
    return mass;
}

static float mass_between(const float *mass, int width, int left, int right)
{
    left = left < 0 ? 0 : left;
    right = right > width ? width : right;
    return left < right ? mass[right] - mass[left] : 0;
}

/* In the character's own colours, if these rows have any. */
static const float *own_mass(rm_call *call, const rm_image *level, struct image_box rows,
                             const struct palette *palette)
{
    const float *mass = running_mass(call, level, rows, palette);
    return mass[level->width] > 0 ? mass : running_mass(call, level, rows, NULL);
}

static double balance_of(rm_call *call, struct stander stander, double rows,
                         const struct palette *palette)
{
    int width = stander.level->width;
    const float *mass = own_mass(call, stander.level, rows_above(stander, rows), palette);
    double moment = 0;
    for (int x = 0; x < width; x++)
        moment += (x + 0.5) * (mass[x + 1] - mass[x]);
    return mass[width] > 0 ? moment / mass[width] : width / 2.0;
}

/* Halfway between the ends of what is as low as a foot, less a few stray pixels at each. */
static double footing_of(rm_call *call, struct stander stander, double rows,
                         const struct palette *palette)
{
    const float strays = 0.03F;
    int width = stander.level->width, left = 0, right = width;
    const float *mass = own_mass(call, stander.level, rows_above(stander, rows), palette);
    while (left + 1 < width && mass[left + 1] <= strays * mass[width])
        left++;
    while (right - 1 > left && mass[right - 1] >= (1 - strays) * mass[width])
        right--;
    return (left + right) / 2.0;
}

/* Around what touches the ground, with a clear column on either side. */
static struct image_box feet_of(rm_call *call, struct stander stander)
{
    const rm_image *level = stander.level;
    const float *mass =
        running_mass(call, level, rows_above(stander, fmax(SOLE * stander.sole, 2)), NULL);
    struct image_box box = rows_above(stander, fmax(FOOT * stander.sole, 3));
    while (box.left + 2 < box.right && mass[box.left + 2] < 1)
        box.left++;
    while (box.right - 2 > box.left && mass[level->width] - mass[box.right - 2] < 1)
        box.right--;
    return images_intersect(box, (struct image_box){0, 0, level->width, level->height});
}

/* What is known of one foot at one offset. */
struct tally {
    float agreeing, ours, theirs;
};

static void offer(struct offset *best, int dx, int dy, struct tally tally)
{
    float all = fmaxf(tally.ours, (tally.ours + tally.theirs) / 2);
    if (all > 0 && tally.agreeing / all > best->agreement)
        *best = (struct offset){dx, dy, tally.agreeing / all};
}

struct search {
    const rm_image *fixed, *moving;
    struct image_box feet[2]; /* left and right */
    float masses[2];
    double balance; /* of the moving figure */
};

/* Two feet look alike, so each is only sought on its own side of the body. */
static void search_row(rm_call *call, const struct search *search, int dy, struct stance *stance)
{
    const struct image_box *feet = search->feet;
    int width = search->moving->width;
    struct image_box rows = {0, feet[0].top + dy, width, feet[0].bottom + dy};
    const float *mass = running_mass(call, search->moving, rows, NULL);
    for (int dx = -feet[1].right; dx < width - feet[0].left; dx++) {
        struct tally tallies[2] = {0}, both = {0};
        for (int side = 0; side < 2; side++) {
            struct tally *tally = &tallies[side];
            tally->ours = search->masses[side];
            tally->theirs = mass_between(mass, width, feet[side].left + dx, feet[side].right + dx);
            if (tally->theirs > 0)
                tally->agreeing =
                    pyramid_agreement(search->fixed, feet[side], search->moving, dx, dy);
            both = (struct tally){both.agreeing + tally->agreeing, both.ours + tally->ours,
                                  both.theirs + tally->theirs};
        }
        offer(&stance->both, dx, dy, both);
        if ((feet[0].left + feet[0].right) / 2.0 + dx < search->balance)
            offer(&stance->left, dx, dy, tallies[0]);
        if ((feet[1].left + feet[1].right) / 2.0 + dx > search->balance)
            offer(&stance->right, dx, dy, tallies[1]);
    }
}

struct stance stance_find(rm_call *call, struct stander fixed, struct stander moving, int body_dy,
                          int slack)
{
    struct image_box feet = feet_of(call, fixed);
    struct search search = {fixed.level, moving.level, {feet, feet}};
    search.feet[0].right = search.feet[1].left = (feet.left + feet.right) / 2;
    for (int side = 0; side < 2; side++)
        search.masses[side] = pyramid_agreement(fixed.level, search.feet[side], fixed.level, 0, 0);

    struct palette_model model = palette_model_of(fixed.level);
    struct palette palette = palette_in(&model, moving.level, 1);
    double foot = fmax(FOOT * fixed.sole, 1), legs = LEGS * fixed.sole;
    search.balance = balance_of(call, moving, legs, NULL);
    struct stance stance = {
        .footing = footing_of(call, moving, foot, &palette) - footing_of(call, fixed, foot, NULL),
        .balance = search.balance - balance_of(call, fixed, legs, NULL),
        .weight = balance_of(call, moving, moving.sole, &palette) -
                  balance_of(call, fixed, fixed.sole, NULL),
    };
    int sole_dy = (int)lround(moving.sole - fixed.sole);
    for (int dy = sole_dy - slack; dy <= sole_dy + slack; dy++)
        search_row(call, &search, dy, &stance);
    if (abs(body_dy - sole_dy) > slack)
        search_row(call, &search, body_dy, &stance);
    return stance;
}
