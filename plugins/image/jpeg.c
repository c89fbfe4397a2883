#include "jpeg.h"

#include "common/images.h"

enum marker {
    STUFFED = 0x00, /* not a marker: 0xFF as data */
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    MARKER = 0xFF
};

enum {
    AT_HEIGHT = 3,
    AT_WIDTH = 5,
    FRAME_BYTES = 8,
    SCAN_LIMIT = 256,             /* each scan costs a pass over the image */
    MOST_PIXELS_PER_BYTE = 64 * 8 /* a block of 8x8 takes at least one bit */
};

bool jpeg_has_signature(rm_bytes file)
{
    return file.size >= 2 && file.data[0] == MARKER && file.data[1] == START_OF_IMAGE;
}

static int get_u16(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static bool has_segment(uint8_t marker)
{
    return marker != STUFFED && marker != MARKER &&
           (marker < FIRST_RESTART || marker > END_OF_IMAGE);
}

static struct jpeg_header finish(rm_call *call, struct jpeg_header header, int scans, size_t size)
{
    if (header.width == 0)
        rm_fail(call, "the JPEG is neither baseline nor progressive; export it again, as PNG");
    if (scans == 0 || scans > SCAN_LIMIT ||
        (size_t)header.width * (size_t)header.height / MOST_PIXELS_PER_BYTE > size)
        rm_fail(call, "the JPEG is damaged: its data does not fit its size; export it again");
    return header;
}

struct jpeg_header jpeg_check(rm_call *call, rm_bytes file)
{
    struct jpeg_header header = {0};
    int scans = 0;
    for (size_t at = 2; at + 2 <= file.size; at++) {
        uint8_t marker = file.data[at] == MARKER ? file.data[at + 1] : STUFFED;
        if (marker == END_OF_IMAGE)
            return finish(call, header, scans, file.size);
        if (!has_segment(marker))
            continue;
        const uint8_t *segment = file.data + at + 2;
        size_t left = file.size - at - 2;
        if (left < 2 || (size_t)get_u16(segment) > left)
            break;
        if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME && header.width == 0 &&
            get_u16(segment) >= FRAME_BYTES) {
            header =
                (struct jpeg_header){get_u16(segment + AT_WIDTH), get_u16(segment + AT_HEIGHT)};
            images_check_size(call, header.width, header.height);
        }
        scans += marker == START_OF_SCAN;
        at += 1 + (size_t)get_u16(segment);
    }
    rm_fail(call, "the JPEG ends before its end marker; it may be half-written, so save or copy it "
                  "again");
}
