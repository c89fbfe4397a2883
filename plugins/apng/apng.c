/* Reads animated PNGs, after the third edition of the PNG specification. */
#include "lib/base/cursor.h"
#include "lib/base/signature.h"
#include "lib/document/patches.h"
#include "lib/png/decode.h"

#define DECODED_LIMIT ((int64_t)1 << 28)

enum {
    SHORT = 2,
    LONG = 4,
    DEFAULT_TICKS_PER_SECOND = 100
};

struct reader {
    rm_call *call;
    struct player player;
    struct png_parts parts; /* of the frame being gathered */
    struct patch patch;
    struct bytes *stream;
    bool gathering;
    uint32_t sequence, frame_count;
    int64_t pixels_decoded; /* they are all held until the step ends */
};

static void finish_frame(struct reader *reader)
{
    if (!reader->gathering)
        return;
    if (reader->stream->size == 0)
        rm_fail(reader->call, DAMAGED("a frame has no pixels"));
    reader->pixels_decoded += (int64_t)reader->parts.header.width * reader->parts.header.height;
    if (reader->pixels_decoded > DECODED_LIMIT)
        rm_fail(reader->call, "its frames hold more than the limit of %ld pixels; split it",
                (long)DECODED_LIMIT);
    reader->parts.stream = (rm_bytes){reader->stream->data, reader->stream->size};
    reader->patch.image = png_decode_parts(reader->call, &reader->parts).image;
    player_show(&reader->player, reader->patch);
    reader->stream->size = 0;
}

static void check_sequence(struct reader *reader, struct cursor *chunk)
{
    if (cursor_big(chunk, LONG) != reader->sequence++)
        rm_fail(reader->call, DAMAGED("its frames are out of order, or one is missing"));
}

static void begin_frame(struct reader *reader, struct cursor *chunk)
{
    check_sequence(reader, chunk);
    int64_t width = cursor_big(chunk, LONG), height = cursor_big(chunk, LONG);
    int64_t x = cursor_big(chunk, LONG), y = cursor_big(chunk, LONG);
    double ticks = cursor_big(chunk, SHORT), rate = cursor_big(chunk, SHORT);
    uint32_t disposal = cursor_big(chunk, 1), blends = cursor_big(chunk, 1);
    struct image_box canvas = reader->player.reel.canvas;
    if (x + width > canvas.right || y + height > canvas.bottom || width == 0 || height == 0)
        rm_fail(reader->call, DAMAGED("a frame lies outside the canvas"));
    if (disposal > DISPOSAL_RESTORE || blends > 1)
        rm_fail(reader->call, DAMAGED("a frame has an unknown way to blend or to end"));

    reader->parts.header.width = (int)width;
    reader->parts.header.height = (int)height;
    reader->patch =
        (struct patch){.x = (int)x,
                       .y = (int)y,
                       .replaces = !blends,
                       .disposal = disposal,
                       .duration = ticks / (rate > 0 ? rate : DEFAULT_TICKS_PER_SECOND)};
    reader->gathering = true;
}

static void read_chunk(struct reader *reader, const struct png_chunk *chunk)
{
    struct cursor content = {reader->call, chunk->content, "a chunk"};
    if (png_chunk_is(chunk, "acTL")) {
        reader->frame_count = cursor_big(&content, LONG);
        reel_expect(&reader->player.reel, reader->frame_count);
        rm_set(reader->call, reader->player.reel.value, "endless",
               rm_boolean(cursor_big(&content, LONG) != 1));
    } else if (png_chunk_is(chunk, "fcTL")) {
        finish_frame(reader);
        begin_frame(reader, &content);
    } else if (png_chunk_is(chunk, "fdAT") || png_chunk_is(chunk, "IDAT")) {
        if (png_chunk_is(chunk, "fdAT"))
            check_sequence(reader, &content);
        if (reader->gathering) /* otherwise it is the still picture, which is no frame */
            bytes_append(reader->stream, content.rest.data, content.rest.size);
    } else if (png_chunk_is(chunk, "PLTE")) {
        reader->parts.palette = chunk->content;
    } else if (png_chunk_is(chunk, "tRNS")) {
        reader->parts.transparency = chunk->content;
    }
}

static rm_value read_apng(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = rm_read(call, arguments[0]);
    signature_expect(call, file, 1, "PNG", "an APNG");
    struct png_reader png = png_open(call, file);
    struct reader reader = {call,
                            player_new(call, png.header.width, png.header.height),
                            {png.header},
                            .stream = bytes_new(call)};
    for (struct png_chunk chunk; png_next_chunk(&png, &chunk);)
        read_chunk(&reader, &chunk);
    finish_frame(&reader);

    size_t count = rm_count(reader.player.reel.frames);
    if (count == 0 && reader.frame_count == 0)
        rm_fail(call, "it is a PNG that is not animated; give it the extension .png");
    if (count != reader.frame_count)
        rm_fail(call, DAMAGED("it has %zu of its %u frames"), count, reader.frame_count);
    return reader.player.reel.value;
}

RM_PLUGIN("Reads animated PNGs.",
          {"read", "Puts every frame of an APNG together.",
           "{ width, height, endless, frames = { { image?, left, top, duration? } } }", read_apng,
           RM_PARAMETERS({"file", RM_FILE | RM_BLOB, "The APNG."})});
