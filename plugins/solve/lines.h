/* A track as straight pieces and steps: read from keys, fitted to samples, and written as keys. */
#pragma once

#include <rigmill_plugin.h>

/* Samples that are this close in seconds stand on the two sides of a jump. */
#define INSTANT 1e-4

struct knot {
    double time, value;
    bool holds; /* its value lasts until the next knot */
};

struct line {
    struct knot *knots;
    size_t count;
};

/* From a list of { time, value, curve }. Bezier keys become the runtime's pieces. */
struct line line_read(rm_call *call, rm_value keys);

rm_value line_write(rm_call *call, struct line line);

/* `rest` holds before the first knot. Times are compared as floats, as the runtime has them. */
double line_at(struct line line, double time, double rest);

/* Keeps few of the knots, with values of few digits, so that the line still passes within
 * `tolerance` of them all. Their times must rise. */
void line_thin(struct line *line, double tolerance);

static inline bool is_instant(double seconds)
{
    const double slack = 1.5;
    return seconds < INSTANT * slack;
}
