#include "lib/png/sparse.h"

#include <endian.h>
#include <libdeflate.h>
#include <limits.h>

#include "lib/base/images.h"
#include "lib/png/chunks.h"
#include "lib/png/filters.h"
#include "lib/png/huffman.h"

enum {
    ZLIB_HEADER = 0x0178,
    LAST_DYNAMIC_BLOCK = 5,
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    LITERAL_SYMBOLS = 286,
    DISTANCE_SYMBOLS = 30,
    SHORTEST_MATCH = 3,   /* bytes */
    LONGEST_MATCH = 64,   /* pixels */
    WINDOW = 1 << 15,     /* bytes */
    MOST_TOKEN_BYTES = 8, /* four codes of 15 bits */
    SPARE_TOKENS = 2,     /* in a row: for its filter and the last code, and a word to spare */
    MOST_HEADER_BYTES = 256,
    HASH_BITS = 14,
    SAMPLED_ROWS = 4, /* of every SAMPLE_PERIOD: the codes are chosen from those alone */
    SAMPLE_PERIOD = 37
};

#define HASH_MULTIPLIER 0x9E3779B1U
#define INLINE static inline __attribute__((always_inline))

/* So many pixels that repeat those `distance` bytes back; with no distance, one pixel as it is. */
struct token {
    unsigned pixels, distance;
};

/* Where a colour was last seen. */
struct sighting {
    uint32_t colour;
    uint16_t x, y;
};

struct code {
    uint32_t bits, count;
};

/* A length or a distance: a symbol for its range, and extra bits for its place in that. */
struct ranged {
    unsigned symbol, extra, extra_bits;
};

struct encoder {
    const rm_image *image;
    struct huffman literals, distances;
    struct code lengths[LONGEST_MATCH + 1]; /* by pixels */
    struct sighting seen[1 << HASH_BITS];   /* by the hash of the colour */
};

struct row {
    const uint8_t *pixels;
    unsigned width, y;
};

struct bits {
    uint8_t *next;
    uint64_t held;
    unsigned count;
};

/* Each doubling of the number is shared among 2^`precision` symbols. */
static struct ranged range_of(unsigned number, unsigned precision)
{
    unsigned extra_bits = 31 - (unsigned)__builtin_clz(number | 1U << precision) - precision;
    return (struct ranged){(extra_bits << precision) + (number >> extra_bits),
                           number & ((1U << extra_bits) - 1), extra_bits};
}

static struct ranged length_of(unsigned pixels)
{
    struct ranged length = range_of(pixels * RM_PIXEL_BYTES - SHORTEST_MATCH, 2);
    length.symbol += FIRST_LENGTH;
    return length;
}

static struct ranged distance_of(struct token token)
{
    return range_of(token.distance - 1U, 1);
}

/* From pixels to tokens ----------------------------------------------------------------------- */

static uint32_t colour_of(const uint8_t *pixel)
{
    uint32_t colour;
    memcpy(&colour, pixel, sizeof colour);
    return colour;
}

/* Long runs are crossed eight pixels at a time. */
static unsigned count_alike(const uint8_t *one, const uint8_t *other, unsigned most)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    const size_t end = (size_t)(most < LONGEST_MATCH ? most : LONGEST_MATCH) * RM_PIXEL_BYTES;
    size_t at = 0;
    for (halves ones[2], others[2]; at + sizeof ones <= end; at += sizeof ones) {
        memcpy(ones, one + at, sizeof ones);
        memcpy(others, other + at, sizeof others);
        halves difference = (ones[0] ^ others[0]) | (ones[1] ^ others[1]);
        if (difference[0] | difference[1])
            break;
    }
    while (at < end && colour_of(one + at) == colour_of(other + at))
        at += RM_PIXEL_BYTES;
    return (unsigned)(at / RM_PIXEL_BYTES);
}

/* For places whose first pixels are known to be alike. Most matches end within the next three,
 * and a branch on each of those would often be mispredicted. */
INLINE unsigned match_length(const uint8_t *one, const uint8_t *other, unsigned most)
{
    enum {
        SHORT = 4
    };
    if (most < SHORT)
        return count_alike(one, other, most);
    unsigned count = 1, alike = 1;
#pragma GCC unroll 3
    for (size_t i = 1; i < SHORT; i++) {
        alike &= colour_of(one + i * RM_PIXEL_BYTES) == colour_of(other + i * RM_PIXEL_BYTES);
        count += alike;
    }
    return count < SHORT ? count : count_alike(one, other, most);
}

/* A run of the colour to the left, else a match with where this colour was last, within the row
 * of either. */
INLINE struct token choose_token(struct encoder *encoder, struct row row, unsigned x)
{
    const uint8_t *pixel = row.pixels + (size_t)x * RM_PIXEL_BYTES;
    uint32_t colour = colour_of(pixel);
    if (x > 0 && colour == colour_of(pixel - RM_PIXEL_BYTES))
        return (struct token){match_length(pixel, pixel - RM_PIXEL_BYTES, row.width - x),
                              RM_PIXEL_BYTES};

    struct sighting *slot = &encoder->seen[colour * HASH_MULTIPLIER >> (32 - HASH_BITS)];
    struct sighting last = *slot;
    *slot = (struct sighting){colour, (uint16_t)x, (uint16_t)row.y};
    size_t rows = row.y - last.y, back = (rows * row.width + x - last.x) * RM_PIXEL_BYTES;
    size_t distance = back + rows; /* each row has a byte for its filter */
    if ((last.colour != colour) | (distance - 1 >= WINDOW))
        return (struct token){1, 0};
    unsigned room = row.width - (x > last.x ? x : last.x);
    return (struct token){match_length(pixel, pixel - back, room), (unsigned)distance};
}

static struct row row_at(const rm_image *image, int y)
{
    return (struct row){images_at(image, 0, y), (unsigned)image->width, (unsigned)y};
}

/* Every slot then tells of the first pixel, which is at least true. */
static void forget_colours(struct encoder *encoder)
{
    for (size_t i = 0; i < sizeof encoder->seen / sizeof *encoder->seen; i++)
        encoder->seen[i] = (struct sighting){colour_of(encoder->image->pixels), 0, 0};
}

static void count_row(struct encoder *encoder, struct row row)
{
    encoder->literals.counts[PNG_FILTER_NONE]++;
    for (unsigned x = 0; x < row.width;) {
        struct token token = choose_token(encoder, row, x);
        if (token.distance) {
            encoder->literals.counts[length_of(token.pixels).symbol]++;
            encoder->distances.counts[distance_of(token).symbol]++;
        } else {
            for (size_t channel = 0; channel < RM_PIXEL_BYTES; channel++)
                encoder->literals.counts[row.pixels[(size_t)x * RM_PIXEL_BYTES + channel]]++;
        }
        x += token.pixels;
    }
}

INLINE struct code code_of(const struct huffman *huffman, struct ranged number)
{
    unsigned length = huffman->lengths[number.symbol];
    return (struct code){huffman->codes[number.symbol] | number.extra << length,
                         length + number.extra_bits};
}

static void choose_codes(struct encoder *encoder)
{
    forget_colours(encoder);
    for (int y = 0; y < encoder->image->height; y++) {
        if (y % SAMPLE_PERIOD < SAMPLED_ROWS)
            count_row(encoder, row_at(encoder->image, y));
    }
    huffman_build(&encoder->literals, LITERAL_SYMBOLS);
    huffman_build(&encoder->distances, DISTANCE_SYMBOLS);
    for (unsigned pixels = 1; pixels <= LONGEST_MATCH; pixels++)
        encoder->lengths[pixels] = code_of(&encoder->literals, length_of(pixels));
}

/* From tokens to bits ------------------------------------------------------------------------- */

/* It always stores a whole word, which is quicker than asking whether one is full. */
static inline void put(struct bits *bits, uint64_t value, unsigned count)
{
    bits->held |= value << bits->count;
    bits->count += count;
    uint64_t word = htole64(bits->held);
    memcpy(bits->next, &word, sizeof word);
    bits->next += bits->count / CHAR_BIT;
    bits->held >>= bits->count / CHAR_BIT * CHAR_BIT;
    bits->count %= CHAR_BIT;
}

static inline void put_symbol(struct bits *bits, const struct huffman *huffman, unsigned symbol)
{
    put(bits, huffman->codes[symbol], huffman->lengths[symbol]);
}

static inline void put_match(struct bits *bits, const struct encoder *encoder, struct token token)
{
    struct code length = encoder->lengths[token.pixels];
    struct code distance = code_of(&encoder->distances, distance_of(token));
    put(bits, length.bits | (uint64_t)distance.bits << length.count, length.count + distance.count);
}

static inline void put_pixel(struct bits *bits, const struct huffman *huffman, const uint8_t *pixel)
{
    for (const uint8_t *pair = pixel; pair < pixel + RM_PIXEL_BYTES; pair += 2) {
        unsigned length = huffman->lengths[pair[0]];
        put(bits, huffman->codes[pair[0]] | (unsigned)huffman->codes[pair[1]] << length,
            length + huffman->lengths[pair[1]]);
    }
}

/* Each code's length is written in four bits, and the three symbols for runs go unused. */
static void put_header(struct bits *bits, const struct encoder *encoder)
{
    enum {
        RUN_SYMBOLS = 3,
        LENGTH_SYMBOLS = HUFFMAN_LONGEST + 1,
        LENGTH_BITS = 4
    };
    put(bits, ZLIB_HEADER, 16);
    put(bits, LAST_DYNAMIC_BLOCK, 3);
    put(bits, LITERAL_SYMBOLS - FIRST_LENGTH, 5);
    put(bits, DISTANCE_SYMBOLS - 1, 5);
    put(bits, RUN_SYMBOLS + LENGTH_SYMBOLS - 4, 4);
    for (int i = 0; i < RUN_SYMBOLS + LENGTH_SYMBOLS; i++)
        put(bits, i < RUN_SYMBOLS ? 0 : LENGTH_BITS, 3);

    struct huffman lengths = {0};
    memset(lengths.lengths, LENGTH_BITS, LENGTH_SYMBOLS);
    huffman_assign(&lengths, LENGTH_SYMBOLS);
    for (int i = 0; i < LITERAL_SYMBOLS; i++)
        put_symbol(bits, &lengths, encoder->literals.lengths[i]);
    for (int i = 0; i < DISTANCE_SYMBOLS; i++)
        put_symbol(bits, &lengths, encoder->distances.lengths[i]);
}

/* The bits are passed by value, so that they stay in registers. */
static struct bits put_row(struct bits bits, struct encoder *encoder, struct row row)
{
    put_symbol(&bits, &encoder->literals, PNG_FILTER_NONE);
    for (unsigned x = 0; x < row.width;) {
        struct token token = choose_token(encoder, row, x);
        if (token.distance)
            put_match(&bits, encoder, token);
        else
            put_pixel(&bits, &encoder->literals, row.pixels + (size_t)x * RM_PIXEL_BYTES);
        x += token.pixels;
    }
    return bits;
}

void png_sparse_write(struct bytes *stream, const rm_image *image)
{
    static const uint8_t filter = PNG_FILTER_NONE;
    struct encoder *encoder = rm_alloc(stream->call, 1, sizeof *encoder);
    encoder->image = image;
    choose_codes(encoder);
    forget_colours(encoder);

    size_t width = (size_t)image->width;
    uint32_t checksum = 1;
    bytes_reserve(stream, MOST_HEADER_BYTES);
    struct bits bits = {.next = stream->data + stream->size};
    put_header(&bits, encoder);
    for (int y = 0; y < image->height; y++) {
        stream->size = (size_t)(bits.next - stream->data);
        bytes_reserve(stream, (width + SPARE_TOKENS) * MOST_TOKEN_BYTES);
        bits.next = stream->data + stream->size;
        bits = put_row(bits, encoder, row_at(image, y));
        checksum = libdeflate_adler32(checksum, &filter, 1);
        checksum = libdeflate_adler32(checksum, images_at(image, 0, y), width * RM_PIXEL_BYTES);
    }
    put_symbol(&bits, &encoder->literals, END_OF_BLOCK);
    stream->size = (size_t)(bits.next - stream->data) + (bits.count > 0);
    png_put_u32(bytes_extend(stream, sizeof checksum), checksum);
}
