#include "band.h"

#include <math.h>

struct band band_new(rm_call *call, int count, int width)
{
    return (struct band){count, width, rm_alloc(call, (size_t)count * width, sizeof(double)),
                         rm_alloc(call, (size_t)count, sizeof(int)),
                         rm_alloc(call, (size_t)count, sizeof(double))};
}

void band_clear(const struct band *band)
{
    memset(band->matrix, 0, (size_t)band->count * band->width * sizeof *band->matrix);
    memset(band->values, 0, (size_t)band->count * sizeof *band->values);
}

/* Indexed by column, from first_column to the diagonal. */
static double *line_of(const struct band *band, int line)
{
    return band->matrix + (size_t)(line + 1) * (band->width - 1);
}

static int first_column(const struct band *band, int line)
{
    return line - band->reaches[line];
}

void band_add(const struct band *band, const struct row *row, double weight)
{
    for (int i = 0; i < row->count; i++) {
        double *line = line_of(band, row->unknowns[i]), factor = weight * row->factors[i];
        band->values[row->unknowns[i]] += factor * row->wanted;
        for (int j = 0; j < row->count; j++) {
            int reach = row->unknowns[i] - row->unknowns[j];
            if (reach >= 0)
                line[row->unknowns[j]] += factor * row->factors[j];
            if (reach > band->reaches[row->unknowns[i]])
                band->reaches[row->unknowns[i]] = reach;
        }
    }
}

static double less_products(double value, const double *one, const double *other, int from, int to)
{
    for (int i = from; i < to; i++)
        value -= one[i] * other[i];
    return value;
}

/* By Cholesky's method, in place. */
void band_solve(const struct band *band)
{
    double *values = band->values;
    for (int i = 0; i < band->count; i++) {
        double *line = line_of(band, i);
        int first = first_column(band, i);
        for (int j = first; j < i; j++) {
            const double *above = line_of(band, j);
            int shared = first > first_column(band, j) ? first : first_column(band, j);
            line[j] = less_products(line[j], line, above, shared, j) / above[j];
        }
        line[i] = sqrt(less_products(line[i], line, line, first, i));
        values[i] = less_products(values[i], line, values, first, i) / line[i];
    }
    for (int i = band->count - 1; i >= 0; i--) {
        const double *line = line_of(band, i);
        values[i] /= line[i];
        for (int j = first_column(band, i); j < i; j++)
            values[j] -= line[j] * values[i];
    }
}
