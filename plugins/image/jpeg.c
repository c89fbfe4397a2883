/* stb_image 2.27 overruns its arrays on a Huffman table that is too long or missing, and on
 * sampling factors that do not divide one another. So those are checked here too. */
#include "jpeg.h"

#include "lib/base/cursor.h"
#include "lib/base/images.h"

enum marker {
    STUFFED = 0x00, /* not a marker: 0xFF as data */
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    MARKER = 0xFF
};

enum {
    NIBBLE = 16,
    LONGEST_CODE = 16,
    MOST_CODES = 256,
    SCAN_LIMIT = 256,             /* each scan costs a pass over the image */
    MOST_PIXELS_PER_BYTE = 64 * 8 /* a block of 8x8 takes at least one bit */
};

struct walk {
    struct jpeg_header header;
    bool progressive;
    int scans;
    bool has_table[NIBBLE][NIBBLE]; /* by class (DC, AC) and number */
};

bool jpeg_has_signature(rm_bytes file)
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

static void read_segment(struct walk *walk, uint8_t marker, struct cursor segment)
{
    if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME && walk->header.width == 0) {
        walk->progressive = marker == PROGRESSIVE_FRAME;
        read_frame(walk, segment);
    } else if (marker == HUFFMAN_TABLES) {
        read_tables(walk, segment);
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

struct jpeg_header jpeg_check(rm_call *call, rm_bytes file)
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
