/* Writes frames as an animated PNG. Each is stored whole and replaces the one before. */
#include <math.h>

#include "lib/png/chunks.h"
#include "lib/png/encode.h"
#include "steps.h"

enum {
    DEPTH = 8,
    LEVEL = 4,
    TICKS_PER_SECOND = 1000,
    LONGEST_SECONDS = 86400
};

static void append_u32(struct bytes *bytes, uint32_t number)
{
    png_put_u32(bytes_extend(bytes, sizeof number), number);
}

static void flush_chunk(struct bytes *file, const char *tag, struct bytes *content)
{
    png_write_chunk(file, tag, content->data, content->size);
    content->size = 0;
}

static void append_control(struct bytes *chunk, const rm_image *image, double ticks)
{
    static const uint8_t keep_and_replace[2] = {0};
    append_u32(chunk, (uint32_t)image->width);
    append_u32(chunk, (uint32_t)image->height);
    append_u32(chunk, 0); /* x */
    append_u32(chunk, 0); /* y */
    /* The delay is a fraction, of 16 bits over 16. */
    append_u32(chunk, (uint32_t)fmin(ticks, UINT16_MAX) << 16 | TICKS_PER_SECOND);
    bytes_append(chunk, keep_and_replace, sizeof keep_and_replace);
}

rm_value bake_apng(rm_call *call, const rm_value *arguments)
{
    rm_value frames = arguments[0];
    const rm_image *first = rm_expect(call, rm_item(frames, 0), RM_IMAGE, "a frame").image;
    struct bytes *file = bytes_new(call), *chunk = bytes_new(call);
    png_write_header(file, (struct png_header){first->width, first->height, DEPTH, PNG_RGBA});
    append_u32(chunk, (uint32_t)rm_count(frames));
    append_u32(chunk, arguments[2].boolean ? 0 : 1); /* how many plays; 0 is endless */
    flush_chunk(file, "acTL", chunk);

    uint32_t sequence = 0;
    double end = 0; /* rounding the ends, not the delays, keeps the whole duration */
    for (size_t i = 0; i < rm_count(frames); i++) {
        const rm_image *image = rm_expect(call, rm_item(frames, i), RM_IMAGE, "a frame").image;
        if (image->width != first->width || image->height != first->height)
            rm_fail(call, "frame %zu is not of the first one's size", i);
        double start = end;
        end += TICKS_PER_SECOND *
               rm_number_in(call, rm_item(arguments[1], i), 0, LONGEST_SECONDS, "a duration");
        append_u32(chunk, sequence++);
        append_control(chunk, image, round(end) - round(start));
        flush_chunk(file, "fcTL", chunk);
        if (i > 0)
            append_u32(chunk, sequence++);
        rm_bytes stream = png_encode_stream(call, image, LEVEL);
        bytes_append(chunk, stream.data, stream.size);
        flush_chunk(file, i > 0 ? "fdAT" : "IDAT", chunk);
    }
    flush_chunk(file, "IEND", chunk);
    return bytes_to_blob(file);
}
