/* Walks the markers of a JPEG, to learn its size and that it is whole, and turns it the way up that
 * viewers show it. stb_image 2.27 overruns its arrays on a Huffman table that is too long or
 * missing, and on sampling factors that do not divide one another. So those are checked here too.
 */
#include <libexif/exif-data.h>

#include "codecs.h"
#include "lib/base/cursor.h"
#include "lib/base/images.h"
#include "lib/base/signature.h"
#include "lib/png/stb.h"

enum marker {
    STUFFED = 0x00, /* not a marker: 0xFF as data */
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    EXIF_SEGMENT = 0xE1,
    MARKER = 0xFF
};

enum {
    NIBBLE = 16,
    LONGEST_CODE = 16,
    MOST_CODES = 256,
    SCAN_LIMIT = 256,             /* each scan costs a pass over the image */
    MOST_PIXELS_PER_BYTE = 64 * 8 /* a block of 8x8 takes at least one bit */
};

struct jpeg_header {
    int width, height; /* as stored */
    struct orientation orientation;
};

struct walk {
    struct jpeg_header header;
    bool progressive, has_exif;
    int scans;
    bool has_table[NIBBLE][NIBBLE]; /* by class (DC, AC) and number */
};

static bool recognises(rm_bytes file)
{
    return file.size >= 2 && file.data[0] == MARKER && file.data[1] == START_OF_IMAGE;
}

static void read_frame(struct walk *walk, struct cursor segment)
{
    cursor_take(&segment, 1); /* bits for each sample */
    walk->header.height = (int)cursor_big(&segment, 2);
    walk->header.width = (int)cursor_big(&segment, 2);
    images_check_size(segment.call, walk->header.width, walk->header.height);

    unsigned across = 0, down = 0; /* sets of factors, which run from 1 to 4 */
    for (uint32_t count = cursor_big(&segment, 1); count > 0; count--) {
        uint8_t factors = cursor_take(&segment, 3)[1];
        across |= 1U << factors / NIBBLE;
        down |= 1U << factors % NIBBLE;
    }
    const unsigned three = 1U << 3, even = 1U << 2 | 1U << 4;
    if (((across & three) && (across & even)) || ((down & three) && (down & even)))
        rm_fail(segment.call, DAMAGED("its channels are sampled in odd ratios"));
}

static void read_tables(struct walk *walk, struct cursor segment)
{
    while (segment.rest.size > 0) {
        uint8_t name = *cursor_take(&segment, 1);
        size_t codes = 0;
        for (int length = 1; length <= LONGEST_CODE; length++)
            codes += *cursor_take(&segment, 1);
        if (codes > MOST_CODES)
            rm_fail(segment.call, DAMAGED("a table of codes is too long"));
        cursor_take(&segment, codes);
        walk->has_table[name / NIBBLE][name % NIBBLE] = true;
    }
}

static void read_scan(struct walk *walk, struct cursor segment)
{
    size_t count = *cursor_take(&segment, 1);
    const uint8_t *channels = cursor_take(&segment, 2 * count), *range = cursor_take(&segment, 3);
    bool is_first_pass = range[2] / NIBBLE == 0;
    bool uses_dc = !walk->progressive || (range[0] == 0 && is_first_pass);
    bool uses_ac = !walk->progressive || range[0] > 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t tables = channels[2 * i + 1];
        if ((uses_dc && !walk->has_table[0][tables / NIBBLE]) ||
            (uses_ac && !walk->has_table[1][tables % NIBBLE]))
            rm_fail(segment.call, DAMAGED("a table of codes is missing"));
    }
    walk->scans++;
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

static void read_segment(struct walk *walk, uint8_t marker, struct cursor segment)
{
    if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME && walk->header.width == 0) {
        walk->progressive = marker == PROGRESSIVE_FRAME;
        read_frame(walk, segment);
    } else if (marker == HUFFMAN_TABLES) {
        read_tables(walk, segment);
    } else if (marker == EXIF_SEGMENT && !walk->has_exif && signature_is(segment.rest, 0, "Exif")) {
        walk->header.orientation = read_orientation(segment.rest);
        walk->has_exif = true;
    } else if (marker == START_OF_SCAN && walk->header.width > 0) {
        read_scan(walk, segment);
    }
}

static bool has_segment(uint8_t marker)
{
    return marker != STUFFED && marker != MARKER &&
           (marker < FIRST_RESTART || marker > END_OF_IMAGE);
}

static struct jpeg_header finish(rm_call *call, const struct walk *walk, size_t size)
{
    struct jpeg_header header = walk->header;
    if (header.width == 0)
        rm_fail(call, "the JPEG is neither baseline nor progressive; export it again, as PNG");
    if (walk->scans > SCAN_LIMIT)
        rm_fail(call, "the JPEG is past the limit of %d scans; export it again, as PNG",
                SCAN_LIMIT);
    if (walk->scans == 0 ||
        (size_t)header.width * (size_t)header.height / MOST_PIXELS_PER_BYTE > size)
        rm_fail(call, DAMAGED("its data does not fit its size"));
    return header;
}

static struct jpeg_header check(rm_call *call, rm_bytes file)
{
    struct walk walk = {0};
    for (size_t at = 2; at + 2 <= file.size; at++) {
        uint8_t marker = file.data[at] == MARKER ? file.data[at + 1] : STUFFED;
        if (marker == END_OF_IMAGE)
            return finish(call, &walk, file.size);
        if (!has_segment(marker))
            continue;
        struct cursor rest = {call, {file.data + at + 2, file.size - at - 2}, "a JPEG segment"};
        size_t length = cursor_big(&rest, 2); /* which counts these two bytes */
        read_segment(&walk, marker, cursor_part(&rest, length - 2, rest.what));
        at += 1 + length;
    }
    rm_fail(call, "the JPEG ends before its end marker; it may be half-written, so save or copy it "
                  "again");
}

static struct picture_size measure(rm_call *call, rm_bytes file)
{
    struct jpeg_header header = check(call, file);
    if (header.orientation.swap)
        return (struct picture_size){header.height, header.width};
    return (struct picture_size){header.width, header.height};
}

static rm_value decode(rm_call *call, rm_bytes file)
{
    struct jpeg_header header = check(call, file);
    rm_value image = stb_decode(call, file, header.width, header.height);
    struct orientation how = header.orientation;
    return how.mirror_x || how.mirror_y || how.swap ? image_orient(call, image.image, how) : image;
}

const struct codec JPEG_CODEC = {recognises, measure, decode};
