/* Measures how far each pixel of a scan or a photo is from the paper. Light falls unevenly, so the
 * paper's colour is followed across a coarse grid, and carried on under whatever is drawn. */
#include "figure.h"

#include <stdlib.h>

enum {
    CELLS = 24, /* a side */
    CELL_COUNT = CELLS * CELLS,
    LEVELS = 256,
    SHADING_STEP = 12, /* levels by which paper may differ from one cell to the next */
    SEED_RANGE = 20,
    SHEET_LIGHTER = 40, /* levels by which a sheet is lighter than the table under it */
    SHEET_SPREAD = 45,  /* between its channels, at most */
    SHEET_CELLS = CELL_COUNT / 4,
    SMOOTHED_SIDE = 400 /* in a smaller picture, smoothing would wipe out the lines */
};

struct cell {
    int colour[COLOURS];
    bool is_paper;
};

static int median_of(const int *counts)
{
    int total = 0, level = 0;
    for (int i = 0; i < LEVELS; i++)
        total += counts[i];
    for (int below = counts[0]; below * 2 < total; below += counts[level])
        level++;
    return level;
}

static struct cell measure_cell(const rm_image *image, int column, int row)
{
    int counts[COLOURS][LEVELS] = {0};
    int left = column * image->width / CELLS, top = row * image->height / CELLS;
    int right = MAX(left + 1, (column + 1) * image->width / CELLS);
    int bottom = MAX(top + 1, (row + 1) * image->height / CELLS);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            for (int channel = 0; channel < COLOURS; channel++)
                counts[channel][images_at(image, x, y)[channel]]++;
    return (struct cell){
        {median_of(counts[RED]), median_of(counts[GREEN]), median_of(counts[BLUE])}};
}

static int apart(const struct cell *first, const struct cell *second)
{
    int most = 0;
    for (int channel = 0; channel < COLOURS; channel++)
        most = MAX(most, abs(first->colour[channel] - second->colour[channel]));
    return most;
}

static bool is_on_border(int index)
{
    int column = index % CELLS, row = index / CELLS;
    return MIN(column, row) == 0 || MAX(column, row) == CELLS - 1;
}

static struct cell *neighbour(struct cell *cells, int index, int way)
{
    int column = index % CELLS + AROUND[way].x, row = index / CELLS + AROUND[way].y;
    return MIN(column, row) >= 0 && MAX(column, row) < CELLS ? &cells[row * CELLS + column] : NULL;
}

/* The cell that most others resemble, on the border or off it. */
static struct cell commonest(const struct cell *cells, bool on_border, int *most)
{
    struct cell best = cells[0];
    *most = 0;
    for (int i = 0; i < CELL_COUNT; i++) {
        int alike = 0;
        for (int other = 0; other < CELL_COUNT; other++)
            alike +=
                is_on_border(other) == on_border && apart(&cells[i], &cells[other]) <= SEED_RANGE;
        if (alike > *most) {
            *most = alike;
            best = cells[i];
        }
    }
    return best;
}

/* The paper is what runs round the border, unless a pale sheet lies on something darker. */
static bool seed_paper(struct cell *cells)
{
    int outer_count, inner_count;
    struct cell outer = commonest(cells, true, &outer_count);
    struct cell inner = commonest(cells, false, &inner_count);
    const int *levels = inner.colour;
    int least = MIN(levels[RED], MIN(levels[GREEN], levels[BLUE]));
    int most = MAX(levels[RED], MAX(levels[GREEN], levels[BLUE]));
    bool is_on_table = inner_count >= SHEET_CELLS && most - least <= SHEET_SPREAD &&
                       levels[GREEN] - outer.colour[GREEN] >= SHEET_LIGHTER;
    for (int i = 0; i < CELL_COUNT; i++)
        cells[i].is_paper = is_on_border(i) != is_on_table &&
                            apart(&cells[i], is_on_table ? &inner : &outer) <= SEED_RANGE;
    return is_on_table;
}

static void follow_paper(struct cell *cells)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < CELL_COUNT; i++) {
            for (int way = 0; way < NEIGHBOURS / 2 && !cells[i].is_paper; way++) {
                const struct cell *other = neighbour(cells, i, way);
                cells[i].is_paper =
                    other && other->is_paper && apart(other, &cells[i]) <= SHADING_STEP;
                grew |= cells[i].is_paper;
            }
        }
    }
}

/* A covered cell takes the colour of the paper around it, the nearest by far the most. */
static void carry_under(struct cell *cells, int index)
{
    double sums[COLOURS] = {0}, total = 0;
    for (int other = 0; other < CELL_COUNT; other++) {
        if (!cells[other].is_paper)
            continue;
        int across = other % CELLS - index % CELLS, down = other / CELLS - index / CELLS;
        double square = across * across + down * down, weight = 1 / (square * square);
        total += weight;
        for (int channel = 0; channel < COLOURS; channel++)
            sums[channel] += weight * cells[other].colour[channel];
    }
    for (int channel = 0; channel < COLOURS && total > 0; channel++)
        cells[index].colour[channel] = (int)(sums[channel] / total);
}

struct between {
    int cell;
    float share; /* of the next cell */
};

static struct between between_cells(int pixel, int side)
{
    float place = MAX((float)(2 * pixel + 1) * CELLS / (float)(2 * side) - 0.5F, 0);
    int cell = MIN((int)place, CELLS - 2);
    return (struct between){cell, MIN(place - (float)cell, 1)};
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* With its four neighbours, against the grain of the paper and of the camera. */
static int smoothed(const rm_image *image, int x, int y, int channel)
{
    const uint8_t *level = images_at(image, x, y) + channel;
    bool is_inner = x > 0 && y > 0 && x < image->width - 1 && y < image->height - 1;
    if (!is_inner || MAX(image->width, image->height) < SMOOTHED_SIDE)
        return *level;
    ptrdiff_t row = (ptrdiff_t)image->width * RM_PIXEL_BYTES;
    int around = level[-RM_PIXEL_BYTES] + level[RM_PIXEL_BYTES] + level[-row] + level[row];
    return (*level * 4 + around) / NEIGHBOURS;
}

static uint8_t contrast_at(const rm_image *image, const struct cell *cells, int x, int y)
{
    struct between column = between_cells(x, image->width), row = between_cells(y, image->height);
    const struct cell *upper = &cells[row.cell * CELLS + column.cell], *lower = upper + CELLS;
    int darker = 0, lighter = 0;
    for (int i = 0; i < COLOURS; i++) {
        float top = mix((float)upper[0].colour[i], (float)upper[1].colour[i], column.share);
        float bottom = mix((float)lower[0].colour[i], (float)lower[1].colour[i], column.share);
        int change = smoothed(image, x, y, i) - (int)mix(top, bottom, row.share);
        darker = MAX(darker, -change);
        lighter = MAX(lighter, change);
    }
    return (uint8_t)MIN(darker + lighter, OPAQUE);
}

/* The most by which two cells of paper on the border differ. */
static int shading_of(const struct cell *cells)
{
    int most = 0;
    for (int i = 0; i < CELL_COUNT; i++)
        for (int other = 0; other < i && cells[i].is_paper && is_on_border(i); other++)
            if (cells[other].is_paper && is_on_border(other))
                most = MAX(most, apart(&cells[i], &cells[other]));
    return most;
}

rm_value figure_paper(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    struct cell *cells = rm_alloc(call, CELL_COUNT, sizeof *cells);
    for (int i = 0; i < CELL_COUNT; i++)
        cells[i] = measure_cell(image, i % CELLS, i / CELLS);
    bool is_on_table = seed_paper(cells);
    follow_paper(cells);
    for (int i = 0; i < CELL_COUNT; i++)
        if (!cells[i].is_paper)
            carry_under(cells, i);

    rm_value ink = rm_new_image(call, image->width, image->height);
    int counts[LEVELS] = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t contrast = images_alpha(image, x, y) ? contrast_at(image, cells, x, y) : 0;
            images_at(ink.image, x, y)[ALPHA] = contrast;
            counts[contrast] +=
                cells[y * CELLS / image->height * CELLS + x * CELLS / image->width].is_paper;
        }
    }
    rm_value result = rm_new_table(call);
    rm_set(call, result, "ink", ink);
    rm_set(call, result, "grain", rm_number(median_of(counts)));
    rm_set(call, result, "shading", rm_number(shading_of(cells)));
    rm_set(call, result, "on_table", rm_boolean(is_on_table));
    return result;
}
