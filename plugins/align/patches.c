/* Compares the size of two figures by what is rigid in both, such as a head. Round patches of the
 * one are each found in the other, and fitted there with a shift, a turn and a zoom by the method
 * of Lucas and Kanade, in its inverse compositional form. A patch over a joint fits badly, and says
 * so by its error. */
#include "search.h"

#include <complex.h>
#include <math.h>

enum {
    SEARCH_SIDE = 13,
    PATCHES_PER_SIDE = 5,
    MOST_PATCHES = 10,
    SAMPLES_PER_RADIUS = 9,
    MOST_ITERATIONS = 8,
    UNKNOWNS = 4 /* x, y, zoom and turn */
};

static const float RADIUS_PER_SIDE = 0.24F;
static const float HOPELESS_ERROR = 0.3F;

struct sample {
    float complex place; /* from the patch's centre */
    channels colour;
    channels slopes[UNKNOWNS]; /* how each channel answers to each unknown */
};

/* A patch at one level of the fixed figure. Points are complex, with pixel centres at halves. */
struct patch {
    struct sample *samples;
    int count;
    float radius, contrast;
    float inverse[UNKNOWNS][UNKNOWNS]; /* of the normal equations */
};

/* The point p of a patch lies at centre + factor * p of the moving figure. */
struct fit {
    float complex centre, factor;
    float error; /* squared, as a share of the patch's contrast */
};

static float complex point_at(float x, float y)
{
    return x + y * I;
}

/* Bilinear; transparent outside. */
static inline channels sample_at(const rm_image *level, float complex point)
{
    /* From one pixel outside, so that truncation rounds down. */
    float x = crealf(point) + 0.5F, y = cimagf(point) + 0.5F;
    if (!(x > 0 && y > 0 && x < (float)level->width + 1 && y < (float)level->height + 1))
        return (channels){0};
    int right = (int)x, below = (int)y;
    channels rows[2];
    for (int row = 0; row < 2; row++) {
        channels from = lanes_channels_of(pyramid_pixel(level, right - 1, below - 1 + row));
        channels to = lanes_channels_of(pyramid_pixel(level, right, below - 1 + row));
        rows[row] = from + (to - from) * (x - (float)right);
    }
    return rows[0] + (rows[1] - rows[0]) * (y - (float)below);
}

/* Gauss-Jordan, which needs no pivoting on normal equations. Destroys `matrix`. */
static void invert(float matrix[UNKNOWNS][UNKNOWNS], float inverse[UNKNOWNS][UNKNOWNS])
{
    for (int row = 0; row < UNKNOWNS; row++) {
        matrix[row][row] += 1; /* a featureless patch stays where it is */
        inverse[row][row] = 1;
    }
    for (int pivot = 0; pivot < UNKNOWNS; pivot++) {
        float divisor = fmaxf(matrix[pivot][pivot], 1);
        for (int column = 0; column < UNKNOWNS; column++) {
            matrix[pivot][column] /= divisor;
            inverse[pivot][column] /= divisor;
        }
        for (int row = 0; row < UNKNOWNS; row++) {
            float multiple = row == pivot ? 0 : matrix[row][pivot];
            for (int column = 0; column < UNKNOWNS; column++) {
                matrix[row][column] -= multiple * matrix[pivot][column];
                inverse[row][column] -= multiple * inverse[pivot][column];
            }
        }
    }
}

static struct sample take_sample(const rm_image *level, float complex centre, float complex place,
                                 float radius)
{
    float complex point = centre + place;
    channels across = (sample_at(level, point + 1) - sample_at(level, point - 1)) / 2;
    channels down = (sample_at(level, point + I) - sample_at(level, point - I)) / 2;
    float x = crealf(place) / radius, y = cimagf(place) / radius;
    return (struct sample){place,
                           sample_at(level, point),
                           {across, down, across * x + down * y, down * x - across * y}};
}

static void sum_up(struct patch *patch)
{
    const struct sample *end = patch->samples + patch->count;
    channels sum = {0}, squares = {0};
    for (const struct sample *sample = patch->samples; sample < end; sample++) {
        sum += sample->colour;
        squares += sample->colour * sample->colour;
    }
    patch->contrast = fmaxf(lanes_sum(squares - sum * sum / (float)patch->count), 1);

    float normal[UNKNOWNS][UNKNOWNS];
    for (int row = 0; row < UNKNOWNS; row++) {
        for (int column = 0; column <= row; column++) {
            channels products = {0};
            for (const struct sample *sample = patch->samples; sample < end; sample++)
                products += sample->slopes[row] * sample->slopes[column];
            normal[row][column] = normal[column][row] = lanes_sum(products);
        }
    }
    invert(normal, patch->inverse);
}

static const struct patch *cut_patch(rm_call *call, const rm_image *level, float complex centre,
                                     float radius)
{
    struct patch *patch = rm_alloc(call, 1, sizeof *patch);
    int reach = (int)fmaxf(fminf(radius, SAMPLES_PER_RADIUS), 1);
    size_t side = 2 * (size_t)reach + 1;
    patch->samples = rm_alloc(call, side * side, sizeof *patch->samples);
    patch->radius = radius;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            float complex place = point_at((float)x, (float)y) * (radius / (float)reach);
            if (x * x + y * y <= reach * (reach + 1))
                patch->samples[patch->count++] = take_sample(level, centre, place, radius);
        }
    }
    sum_up(patch);
    return patch;
}

/* One Gauss-Newton step. Gives how far it moved the patch's rim. */
static float improve(const struct patch *patch, const rm_image *level, struct fit *fit)
{
    channels pull[UNKNOWNS] = {0}, squares = {0};
    for (int i = 0; i < patch->count; i++) {
        const struct sample *sample = &patch->samples[i];
        channels seen = sample_at(level, fit->centre + fit->factor * sample->place);
        channels difference = seen - sample->colour;
        squares += difference * difference;
        for (int k = 0; k < UNKNOWNS; k++)
            pull[k] += sample->slopes[k] * difference;
    }
    float move[UNKNOWNS] = {0};
    for (int row = 0; row < UNKNOWNS; row++) {
        for (int k = 0; k < UNKNOWNS; k++)
            move[row] += patch->inverse[row][k] * lanes_sum(pull[k]);
    }
    float complex shift = point_at(move[0], move[1]), twist = point_at(move[2], move[3]);
    fit->factor /= 1 + twist / patch->radius;
    fit->centre -= fit->factor * shift;
    fit->error = lanes_sum(squares) / patch->contrast;
    return cabsf(shift) + cabsf(twist);
}

/* A patch at every level from the coarsest down. Each is cut when a fit first gets that far. */
struct probe {
    float complex centre; /* at level 0 */
    float radius;
    const struct patch *patches[PYRAMID_LEVELS];
};

static struct fit first_guess(const struct probe *probe, const rm_image *fixed,
                              const rm_image *moving, int level)
{
    float complex centre = probe->centre / (float)(1 << level);
    int x = (int)crealf(centre), y = (int)cimagf(centre);
    int reach = (int)(probe->radius / (float)(1 << level));
    struct image_box part =
        images_intersect((struct image_box){x - reach, y - reach, x + reach + 1, y + reach + 1},
                         (struct image_box){0, 0, fixed->width, fixed->height});
    struct image_box anywhere = {-x, -y, moving->width - x, moving->height - y};
    struct offset offset = search_all(fixed, part, moving, anywhere);
    return (struct fit){centre + point_at((float)offset.dx, (float)offset.dy), 1, 0};
}

/* Gives the finest patch, or NULL if it is nowhere to be found. */
static const struct patch *follow(rm_call *call, struct probe *probe, const struct pyramid *fixed,
                                  const struct pyramid *moving, struct fit *fit)
{
    const float settled = 0.03F, wildest_zoom = 1.5F;
    int coarsest = pyramid_level_for(fixed, SEARCH_SIDE);
    *fit = first_guess(probe, &fixed->levels[coarsest], &moving->levels[coarsest], coarsest);
    for (int level = coarsest; level >= 0; level--, fit->centre *= 2) {
        float shrink = (float)(1 << level);
        if (!probe->patches[level])
            probe->patches[level] = cut_patch(call, &fixed->levels[level], probe->centre / shrink,
                                              probe->radius / shrink);
        for (int i = 0; i < MOST_ITERATIONS; i++) {
            if (improve(probe->patches[level], &moving->levels[level], fit) < settled)
                break;
        }
        float zoom = cabsf(fit->factor);
        if (!(fit->error < HOPELESS_ERROR && zoom < wildest_zoom && zoom > 1 / wildest_zoom))
            return NULL;
    }
    return probe->patches[0];
}

/* On a grid, from the top down, wherever the figure is. */
static int spread_probes(const rm_image *image, struct probe probes[MOST_PATCHES])
{
    float side = sqrtf((float)(image->width * image->height)), gap = side / PATCHES_PER_SIDE;
    int columns = (int)fmaxf((float)image->width / gap, 1), count = 0;
    float first = ((float)image->width - gap * (float)(columns - 1)) / 2;
    for (int row = 1; gap * (float)row < (float)image->height; row++) {
        for (int column = row % 2; column < columns && count < MOST_PATCHES; column += 2) {
            float x = first + gap * (float)column, y = gap * (float)row;
            if (images_alpha(image, (int)x, (int)y) >= FIGURE_SOLID_ALPHA)
                probes[count++] = (struct probe){point_at(x, y), side * RADIUS_PER_SIDE};
        }
    }
    return count;
}

static rm_value describe_fit(rm_call *call, const struct patch *patch, struct fit fit, double size)
{
    const int zoom = 2;
    const double least_noise = 16; /* or a featureless patch, which fits anywhere, has no doubt */
    double noise = fit.error * patch->contrast / (float)patch->count + least_noise;
    double variance = noise * patch->inverse[zoom][zoom];
    rm_value result = rm_new_table(call);
    rm_set(call, result, "size", rm_number(size * cabsf(fit.factor)));
    rm_set(call, result, "error", rm_number(fit.error));
    rm_set(call, result, "doubt", rm_number(sqrt(fabs(variance)) / patch->radius));
    return result;
}

rm_value figure_compare_size(rm_call *call, const rm_value *arguments)
{
    struct comparison comparison = comparison_of(call, arguments);
    rm_value fits = rm_new_table(call);
    struct probe probes[MOST_PATCHES];
    int count = spread_probes(&comparison.fixed.levels[0], probes);
    for (size_t i = 0; i < rm_count(arguments[1]); i++) {
        struct pyramid moving = comparison_other(call, &comparison, rm_item(arguments[1], i));
        for (struct probe *probe = probes; probe < probes + count; probe++) {
            struct fit fit;
            const struct patch *patch = follow(call, probe, &comparison.fixed, &moving, &fit);
            if (patch)
                rm_push(call, fits, describe_fit(call, patch, fit, comparison.size));
        }
    }
    return fits;
}
