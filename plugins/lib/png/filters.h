/* PNG's row filters, which store each byte as its difference from a prediction. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum png_filter {
    PNG_FILTER_NONE,
    PNG_FILTER_SUB,
    PNG_FILTER_UP,
    PNG_FILTER_AVERAGE,
    PNG_FILTER_PAETH,
    PNG_FILTER_COUNT
};

struct png_row {
    uint8_t *bytes;       /* the row as it is seen */
    const uint8_t *above; /* zeros, for the first row */
    size_t size, step;    /* bytes in the row and in a pixel */
};

/* Fills the row from its stored form, which may be in the very same place. */
void png_unfilter(struct png_row row, enum png_filter filter, const uint8_t *stored);

/* The reverse, for RGBA rows and PNG_FILTER_PAETH alone. */
void png_filter_paeth(struct png_row row, uint8_t *stored);
