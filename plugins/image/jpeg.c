/* Decodes a JPEG with libjpeg-turbo, and turns it the way up that viewers show it. The library goes
 * on past missing or spoilt data and paints the rest grey, so its warnings of those are errors
 * here. */
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>
#include <libexif/exif-data.h>

#include "codecs.h"
#include "lib/base/cursor.h"
#include "lib/base/images.h"
#include "lib/base/signature.h"

enum marker {
    STUFFED = 0x00, /* not a marker: 0xFF as data */
    START_OF_IMAGE = 0xD8,
    START_OF_SCAN = 0xDA,
    EXIF_SEGMENT = JPEG_APP0 + 1,
    MARKER = 0xFF
};

enum {
    SCAN_LIMIT = 256, /* each scan costs a pass over the image */
    BLACK = 3         /* the channel */
};

static bool recognises(rm_bytes file)
{
    return file.size >= 2 && file.data[0] == MARKER && file.data[1] == START_OF_IMAGE;
}

/* EXIF that cannot be read is passed over, as viewers do. */
static struct orientation read_orientation(rm_bytes segment)
{
    /* By the number that EXIF gives each. */
    static const struct orientation orientations[] = {
        [2] = {.mirror_x = true},
        [3] = {.mirror_x = true, .mirror_y = true},
        [4] = {.mirror_y = true},
        [5] = {.swap = true},
        [6] = {.mirror_y = true, .swap = true},
        [7] = {.mirror_x = true, .mirror_y = true, .swap = true},
        [8] = {.mirror_x = true, .swap = true}};
    size_t number = 0;
    ExifData *data = exif_data_new_from_data(segment.data, (unsigned)segment.size);
    const ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        number = exif_get_short(entry->data, exif_data_get_byte_order(data));
    exif_data_unref(data);
    return orientations[number < sizeof orientations / sizeof *orientations ? number : 0];
}

static bool has_segment(uint8_t marker)
{
    return marker != STUFFED && marker != MARKER && (marker < JPEG_RST0 || marker > JPEG_EOI);
}

/* Sees that the file is whole and within the limit before any of it is decoded. */
static struct orientation walk(rm_call *call, rm_bytes file)
{
    rm_bytes exif = {0};
    int scans = 0;
    for (size_t at = 2; at + 2 <= file.size; at++) {
        uint8_t marker = file.data[at] == MARKER ? file.data[at + 1] : STUFFED;
        if (marker == JPEG_EOI)
            return exif.data ? read_orientation(exif) : (struct orientation){0};
        if (!has_segment(marker))
            continue;
        struct cursor rest = {call, {file.data + at + 2, file.size - at - 2}, "a JPEG segment"};
        size_t length = cursor_big(&rest, 2); /* which counts these two bytes */
        rm_bytes segment = cursor_part(&rest, length - 2, rest.what).rest;
        if (marker == EXIF_SEGMENT && !exif.data && signature_is(segment, 0, "Exif"))
            exif = segment;
        if (marker == START_OF_SCAN && ++scans > SCAN_LIMIT)
            rm_fail(call, "the JPEG is past the limit of %d scans; export it again, as PNG",
                    SCAN_LIMIT);
        at += 1 + length;
    }
    rm_fail(call, "the JPEG ends before its end marker; it may be half-written, so save or copy it "
                  "again");
}

static void on_error(j_common_ptr decoder)
{
    char cause[JMSG_LENGTH_MAX];
    decoder->err->format_message(decoder, cause);
    rm_call *call = decoder->client_data;
    rm_fail(call, "the JPEG cannot be decoded (%s); export it again", cause);
}

/* Cameras cause the other warnings, such as of spare bytes, with every pixel in place. */
static void on_message(j_common_ptr decoder, int level)
{
    int code = decoder->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(decoder);
}

static void release(void *decoder)
{
    jpeg_destroy_decompress(decoder);
}

/* It lasts until the step ends. */
static j_decompress_ptr read_header(rm_call *call, rm_bytes file)
{
    j_decompress_ptr decoder = rm_alloc(call, 1, sizeof *decoder);
    decoder->err = jpeg_std_error(rm_alloc(call, 1, sizeof *decoder->err));
    decoder->err->error_exit = on_error;
    decoder->err->emit_message = on_message;
    decoder->client_data = call;
    jpeg_create_decompress(decoder);
    rm_defer(call, release, decoder);
    jpeg_mem_src(decoder, file.data, (unsigned long)file.size);
    jpeg_read_header(decoder, TRUE);
    images_check_size(call, decoder->image_width, decoder->image_height);
    return decoder;
}

static struct picture_size measure(rm_call *call, rm_bytes file)
{
    bool is_turned = walk(call, file).swap;
    j_decompress_ptr decoder = read_header(call, file);
    int width = (int)decoder->image_width, height = (int)decoder->image_height;
    return is_turned ? (struct picture_size){height, width} : (struct picture_size){width, height};
}

/* As Photoshop stores inks: 255 is none. */
static void inks_to_colours(uint8_t *pixel, size_t count)
{
    for (; count > 0; count--, pixel += RM_PIXEL_BYTES) {
        for (int channel = 0; channel < BLACK; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[BLACK] + UINT8_MAX / 2) / UINT8_MAX);
        pixel[BLACK] = UINT8_MAX;
    }
}

static rm_value decode(rm_call *call, rm_bytes file)
{
    struct orientation how = walk(call, file);
    j_decompress_ptr decoder = read_header(call, file);
    bool has_inks = decoder->out_color_space == JCS_CMYK;
    decoder->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);
    size_t width = decoder->output_width;
    rm_value image = rm_new_image(call, decoder->output_width, decoder->output_height);
    while (decoder->output_scanline < decoder->output_height) {
        uint8_t *row = image.image->pixels + decoder->output_scanline * width * RM_PIXEL_BYTES;
        jpeg_read_scanlines(decoder, &row, 1);
        if (has_inks)
            inks_to_colours(row, width);
    }
    return how.mirror_x || how.mirror_y || how.swap ? image_orient(call, image.image, how) : image;
}

const struct codec JPEG_CODEC = {recognises, measure, decode};
