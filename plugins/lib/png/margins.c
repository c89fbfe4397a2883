#include "lib/png/margins.h"

#include <libdeflate.h>

#include "lib/png/filters.h"

enum {
    SPAN_GRAIN = 64,
    USUAL_GROWTH = 2 * SPAN_GRAIN, /* of a span, from one row to the next */
    ADLER_MODULUS = 65521,
    ADLER_HALF_BITS = 16
};

/* The bytes of a row outside which it is all zeros. */
struct span {
    size_t start, end;
};

static bool is_blank(const uint8_t *bytes)
{
    typedef uint64_t block __attribute__((vector_size(16)));
    block blocks[SPAN_GRAIN / sizeof(block)];
    memcpy(blocks, bytes, sizeof blocks);
    block any = blocks[0] | blocks[1] | blocks[2] | blocks[3];
    return (any[0] | any[1]) == 0;
}

/* Drops zeros from both ends, a grain at a time. */
static struct span narrow_span(const uint8_t *bytes, struct span span)
{
    while (span.start + SPAN_GRAIN <= span.end && is_blank(bytes + span.start))
        span.start += SPAN_GRAIN;
    while (span.start + SPAN_GRAIN <= span.end && is_blank(bytes + span.end - SPAN_GRAIN))
        span.end -= SPAN_GRAIN;
    bool is_short = span.end - span.start < SPAN_GRAIN;
    while (is_short && span.start < span.end &&
           memcmp(bytes + span.start, &(uint32_t){0}, RM_PIXEL_BYTES) == 0)
        span.start += RM_PIXEL_BYTES;
    return span;
}

/* The margins of the row above are tried first, since memcmp crosses them fastest. */
static struct span find_span(const uint8_t *bytes, const uint8_t *zeros, size_t size,
                             struct span above)
{
    struct span span = {0, size};
    size_t start = above.start > USUAL_GROWTH ? above.start - USUAL_GROWTH : 0;
    size_t end = above.end + USUAL_GROWTH;
    if (memcmp(bytes, zeros, start) == 0)
        span.start = start;
    if (end < size && memcmp(bytes + end, zeros, size - end) == 0)
        span.end = end;
    return narrow_span(bytes, span);
}

static struct span join_spans(struct span first, struct span second)
{
    if (first.start == first.end || second.start == second.end)
        return first.start == first.end ? second : first;
    return (struct span){first.start < second.start ? first.start : second.start,
                         first.end > second.end ? first.end : second.end};
}

static void unfilter_span(struct png_row row, enum png_filter filter, const uint8_t *stored,
                          struct span span)
{
    png_unfilter((struct png_row){row.bytes + span.start, row.above + span.start,
                                  span.end - span.start, row.step},
                 filter, stored + span.start);
}

/* The row is zeros so far. Only `span` is worked on, unless a colour runs on past its end. */
static struct span unfilter_row(struct png_row row, enum png_filter filter, const uint8_t *stored,
                                struct span span)
{
    if (span.start == span.end)
        return span;
    unfilter_span(row, filter, stored, span);
    bool runs_on = filter != PNG_FILTER_NONE && filter != PNG_FILTER_UP &&
                   memcmp(row.bytes + span.end - row.step, &(uint32_t){0}, row.step) != 0;
    if (runs_on) {
        span.end = row.size;
        unfilter_span(row, filter, stored, span);
    }
    return narrow_span(row.bytes, span);
}

/* A zero leaves Adler-32's low half as it is, and adds that to the high half. */
static uint32_t sum_zeros(uint32_t checksum, size_t count)
{
    uint64_t low = checksum & UINT16_MAX, high = checksum >> ADLER_HALF_BITS;
    return (uint32_t)((high + low * count) % ADLER_MODULUS << ADLER_HALF_BITS | low);
}

static uint32_t sum_row(uint32_t checksum, const uint8_t *stored, size_t size, struct span span)
{
    checksum = sum_zeros(libdeflate_adler32(checksum, stored - 1, 1), span.start);
    checksum = libdeflate_adler32(checksum, stored + span.start, span.end - span.start);
    return sum_zeros(checksum, size - span.end);
}

static void move_span(uint8_t *target, uint8_t *source, struct span span)
{
    memcpy(target + span.start, source + span.start, span.end - span.start);
    memset(source + span.start, 0, span.end - span.start);
}

/* Each row lands a little before where it was stored, so it is first lifted out, leaving zeros. */
uint32_t png_unfilter_in_place(rm_call *call, uint8_t *rows, int width, int height)
{
    size_t size = (size_t)width * RM_PIXEL_BYTES;
    struct png_row row = {rows, rm_alloc(call, size, 1), size, RM_PIXEL_BYTES};
    uint8_t *lifted = rm_alloc(call, size, 1);
    struct span above = {0};
    uint32_t checksum = 1;
    for (int y = 0; y < height; y++, rows += 1 + size) {
        enum png_filter filter = rows[0];
        struct span stored = find_span(rows + 1, lifted, size, above);
        checksum = sum_row(checksum, rows + 1, size, stored);
        rows[0] = 0;
        move_span(lifted, rows + 1, stored);
        above = unfilter_row(row, filter, lifted, join_spans(stored, above));
        memset(lifted + stored.start, 0, stored.end - stored.start);
        row.above = row.bytes;
        row.bytes += size;
    }
    return checksum;
}
