/* Truevision TGA. stb_image decodes it, but trusts a cut file and ignores what the header says of
 * alpha and of columns that run from the right. */
#include "codecs.h"
#include "lib/base/cursor.h"
#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "lib/png/stb.h"

/* Where things are in the header. */
enum {
    AT_ID_SIZE,
    AT_HAS_PALETTE,
    AT_KIND,
    AT_FIRST_COLOUR,
    AT_COLOUR_COUNT = 5,
    AT_COLOUR_BITS = 7,
    AT_WIDTH = 12,
    AT_HEIGHT = 14,
    AT_BITS = 16,
    AT_DESCRIPTOR,
    HEADER_BYTES
};

enum kind {
    INDEXED = 1,
    TRUE_COLOUR,
    GREY,
    HAS_RUNS = 8 /* added to any of those */
};

enum {
    BYTE_BITS = 8,
    ALPHA_BITS_MASK = 0x0f, /* of the descriptor */
    FROM_THE_RIGHT = 0x10,
    IS_RUN = 0x80 /* of a packet's first byte; the rest is its length, less one */
};

static size_t word_at(rm_bytes file, size_t at)
{
    return file.data[at] | (size_t)file.data[at + 1] << BYTE_BITS;
}

static size_t bytes_for(int bits)
{
    return (size_t)(bits + BYTE_BITS - 1) / BYTE_BITS;
}

/* It has no signature, but few other files begin with a header that makes sense. */
static bool recognises(rm_bytes file)
{
    if (file.size < HEADER_BYTES)
        return false;
    int kind = file.data[AT_KIND] & ~HAS_RUNS, bits = file.data[AT_BITS];
    return kind >= INDEXED && kind <= GREY && file.data[AT_HAS_PALETTE] == (kind == INDEXED) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static void take_runs(struct cursor *cursor, size_t pixels, size_t pixel_bytes)
{
    for (size_t done = 0; done < pixels;) {
        uint8_t packet = *cursor_take(cursor, 1);
        size_t count = (packet & ~IS_RUN) + 1U;
        cursor_take(cursor, packet & IS_RUN ? pixel_bytes : count * pixel_bytes);
        done += count;
    }
}

static struct picture_size measure(rm_call *call, rm_bytes file)
{
    struct picture_size size = {(int)word_at(file, AT_WIDTH), (int)word_at(file, AT_HEIGHT)};
    images_check_size(call, size.width, size.height);
    struct cursor cursor = {call, file, "its pixels"};
    cursor_take(&cursor, HEADER_BYTES + (size_t)file.data[AT_ID_SIZE]);
    if (file.data[AT_HAS_PALETTE]) {
        size_t colours = word_at(file, AT_COLOUR_COUNT);
        if (colours == 0 || word_at(file, AT_FIRST_COLOUR) != 0)
            rm_fail(call, "the TGA's palette does not begin at 0; export it as PNG");
        cursor_take(&cursor, colours * bytes_for(file.data[AT_COLOUR_BITS]));
    }
    size_t pixels = (size_t)size.width * (size_t)size.height;
    if (file.data[AT_KIND] & HAS_RUNS)
        take_runs(&cursor, pixels, bytes_for(file.data[AT_BITS]));
    else
        cursor_take(&cursor, pixels * bytes_for(file.data[AT_BITS]));
    return size;
}

static void make_opaque(const rm_image *image)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            images_at(image, x, y)[ALPHA] = UINT8_MAX;
}

static rm_value decode(rm_call *call, rm_bytes file)
{
    struct picture_size size = measure(call, file);
    rm_value image = stb_decode(call, file, size.width, size.height);
    /* Many writers that do store alpha leave its count of bits at 0, so the pixels must agree. */
    uint8_t descriptor = file.data[AT_DESCRIPTOR];
    if ((descriptor & ALPHA_BITS_MASK) == 0 && images_box_is_empty(images_box(image.image, 1)))
        make_opaque(image.image);
    if (descriptor & FROM_THE_RIGHT)
        return image_orient(call, image.image, (struct orientation){.mirror_x = true});
    return image;
}

const struct codec TGA_CODEC = {recognises, measure, decode};
