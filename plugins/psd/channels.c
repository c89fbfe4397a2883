/* The four ways in which a plane of samples is stored. */
#include <libdeflate.h>
#include <limits.h>

#include "psd.h"

enum compression {
    RAW,
    PACK_BITS,
    ZIP,
    ZIP_OF_DIFFERENCES,
    COMPRESSION_COUNT
};

enum {
    PACK_BITS_RATIO_LIMIT = 64 /* two bytes stand for at most 128 */
};

size_t psd_take_length(struct cursor *cursor, bool wide)
{
    bool too_long = wide && cursor_big(cursor, LONG) != 0;
    size_t length = cursor_big(cursor, LONG);
    return too_long ? SIZE_MAX : length;
}

static void unpack_bits(struct cursor data, uint8_t *row, size_t size)
{
    for (size_t at = 0; at < size;) {
        int control = (int)(int8_t)*cursor_take(&data, 1);
        if (control == INT8_MIN)
            continue;
        size_t count = (size_t)(control < 0 ? 1 - control : 1 + control);
        if (count > size - at)
            rm_fail(data.call, DAMAGED("a row of pixels is too long"));
        if (control < 0)
            memset(row + at, *cursor_take(&data, 1), count);
        else
            memcpy(row + at, cursor_take(&data, count), count);
        at += count;
    }
}

static size_t row_length_bytes(const struct psd *psd)
{
    return psd->large ? LONG : SHORT;
}

static void unpack_rows(const struct psd *psd, struct cursor data, size_t row_size, size_t rows)
{
    size_t length_bytes = row_length_bytes(psd);
    struct cursor lengths = cursor_part(&data, rows * length_bytes, data.what);
    for (size_t y = 0; y < rows; y++)
        unpack_bits(cursor_part(&data, cursor_big(&lengths, length_bytes), "a row of pixels"),
                    psd->planes->data + y * row_size, row_size);
}

static void unzip(struct cursor data, const struct bytes *planes)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        rm_fail(data.call, "out of memory; raise --memory");
    enum libdeflate_result result = libdeflate_zlib_decompress(
        inflater, data.rest.data, data.rest.size, planes->data, planes->size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS)
        rm_fail(data.call, DAMAGED("its pixels do not decompress"));
}

/* In place: sums the differences along each row, if that is what they are, and narrows. */
static void finish_samples(const struct psd *psd, int width, size_t rows, bool differences)
{
    uint8_t *to = psd->planes->data;
    const uint8_t *from = to;
    bool wide = psd->sample_bytes == SHORT;
    for (size_t y = 0; y < rows; y++) {
        uint16_t level = 0;
        for (int x = 0; x < width; x++, from += psd->sample_bytes) {
            int sample = wide ? from[0] << CHAR_BIT | from[1] : from[0];
            level = (uint16_t)(differences ? level + sample : sample);
            *to++ = wide ? document_narrow(level) : (uint8_t)level;
        }
    }
}

const uint8_t *psd_unpack(struct psd *psd, struct cursor data, int width, size_t rows)
{
    static const size_t best_ratios[COMPRESSION_COUNT] = {[RAW] = 1,
                                                          [PACK_BITS] = PACK_BITS_RATIO_LIMIT,
                                                          [ZIP] = DEFLATE_RATIO_LIMIT,
                                                          [ZIP_OF_DIFFERENCES] =
                                                              DEFLATE_RATIO_LIMIT};
    uint32_t compression = cursor_big(&data, SHORT);
    size_t row_size = (size_t)width * psd->sample_bytes, size = row_size * rows;
    if (compression >= COMPRESSION_COUNT)
        rm_fail(data.call, DAMAGED("its pixels are packed in an unknown way"));
    cursor_require(&data, size / best_ratios[compression]);

    uint8_t *planes = bytes_reuse(psd->planes, size);
    if (compression == RAW)
        memcpy(planes, cursor_take(&data, size), size);
    else if (compression == PACK_BITS)
        unpack_rows(psd, data, row_size, rows);
    else
        unzip(data, psd->planes);
    if (psd->sample_bytes > 1 || compression == ZIP_OF_DIFFERENCES)
        finish_samples(psd, width, rows, compression == ZIP_OF_DIFFERENCES);
    return planes;
}

void psd_spread(const struct psd *psd, const uint8_t *plane, const rm_image *image, int channel)
{
    int last = psd->mode != PSD_RGB && channel == 0 ? BLUE : channel;
    size_t count = (size_t)image->width * (size_t)image->height;
    for (; channel <= last; channel++)
        for (size_t i = 0; i < count; i++)
            image->pixels[i * RM_PIXEL_BYTES + (size_t)channel] = plane[i];
}

void psd_check_whole(struct psd *psd, struct cursor merged)
{
    int width = psd->document.canvas.right;
    size_t rows = (size_t)psd->document.canvas.bottom * (size_t)psd->channel_count;
    struct cursor data = merged;
    uint32_t compression = cursor_big(&data, SHORT);
    if (compression == RAW) {
        cursor_take(&data, rows * (size_t)width * psd->sample_bytes);
    } else if (compression == PACK_BITS) {
        struct cursor lengths = cursor_part(&data, rows * row_length_bytes(psd), data.what);
        while (lengths.rest.size > 0)
            cursor_take(&data, cursor_big(&lengths, row_length_bytes(psd)));
    } else {
        psd_unpack(psd, merged, width, rows);
    }
}
