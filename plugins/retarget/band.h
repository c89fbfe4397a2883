/* Least squares, for rows that each tie together only unknowns that are near one another. The cost
 * is in step with the number of unknowns. The call owns all that is made here. */
#pragma once

#include <rigmill_plugin.h>

enum {
    ROW_TERMS = 24
};

/* Asks that the sum of the terms be `wanted`. */
struct row {
    int count;
    int unknowns[ROW_TERMS];
    double factors[ROW_TERMS];
    double wanted;
};

static inline void row_add(struct row *row, int unknown, double factor)
{
    row->unknowns[row->count] = unknown;
    row->factors[row->count++] = factor;
}

struct band {
    int count, width; /* the unknowns of a row are less than `width` apart */
    double *matrix;   /* for each unknown, its cells from `width` - 1 before the diagonal to it */
    int *reaches;     /* for each unknown, how many of those cells are in use before the diagonal */
    double *values;   /* the answer, after band_solve */
};

struct band band_new(rm_call *call, int count, int width);
void band_clear(const struct band *band);
void band_add(const struct band *band, const struct row *row, double weight);

/* Every unknown must have had a row of its own, so that there is one answer. */
void band_solve(const struct band *band);
