#include "common/png_sparse.h"

#include <endian.h>
#include <libdeflate.h>
#include <limits.h>

#include "common/huffman.h"
#include "common/images.h"
#include "common/png_chunks.h"
#include "common/png_filters.h"

enum {
    ZLIB_HEADER = 0x0178,
    LAST_DYNAMIC_BLOCK = 5,
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    LITERAL_SYMBOLS = 286,
    DISTANCE_SYMBOLS = 30,
    SHORTEST_MATCH = 3,      /* bytes */
    LONGEST_MATCH = 64,      /* pixels */
    WINDOW = 1 << 15,        /* bytes */
    MOST_TOKEN_BYTES = 8,    /* four codes of 15 bits */
    MOST_HEADER_BYTES = 256, /* with the last code, and a word to spare */
    HASH_BITS = 14
};

#define HASH_MULTIPLIER 0x9E3779B1U

/* So many pixels that repeat those `distance` bytes back; with no distance, one pixel as it is. */
struct token {
    uint16_t pixels, distance;
};

struct place {
    int x, y;
};

/* A length or a distance: a symbol for its range, and extra bits for its place in that. */
struct ranged {
    unsigned symbol, extra, extra_bits;
};

struct encoder {
    const rm_image *image;
    struct token *tokens;
    size_t token_count;
    struct huffman literals, distances;
    struct place seen[1 << HASH_BITS]; /* by the hash of a pixel, where it was last */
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

static struct ranged length_of(struct token token)
{
    struct ranged length = range_of(token.pixels * RM_PIXEL_BYTES - SHORTEST_MATCH, 2);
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

static int count_alike(const uint8_t *one, const uint8_t *other, int most)
{
    if (most >= LONGEST_MATCH && colour_of(one) == 0 &&
        memcmp(one, other, (size_t)LONGEST_MATCH * RM_PIXEL_BYTES) == 0)
        return LONGEST_MATCH;
    int count = 0;
    for (most = most < LONGEST_MATCH ? most : LONGEST_MATCH; count < most; count++) {
        size_t offset = (size_t)count * RM_PIXEL_BYTES;
        if (colour_of(one + offset) != colour_of(other + offset))
            break;
    }
    return count;
}

/* The longer of `best` and a match with an earlier place. It ends with the row of either. */
static inline struct token try_match(const rm_image *image, struct place at, struct place earlier,
                                     struct token best)
{
    int64_t row_bytes = (int64_t)image->width * RM_PIXEL_BYTES + 1;
    int64_t distance =
        (at.y - earlier.y) * row_bytes + (int64_t)(at.x - earlier.x) * RM_PIXEL_BYTES;
    if (earlier.x < 0 || earlier.y < 0 || distance < 1 || distance > WINDOW)
        return best;
    int room = image->width - (at.x > earlier.x ? at.x : earlier.x);
    int pixels =
        count_alike(images_at(image, at.x, at.y), images_at(image, earlier.x, earlier.y), room);
    return pixels > best.pixels ? (struct token){(uint16_t)pixels, (uint16_t)distance} : best;
}

static struct token choose_token(struct encoder *encoder, struct place at)
{
    const rm_image *image = encoder->image;
    struct token best = try_match(image, at, (struct place){at.x - 1, at.y}, (struct token){0});
    if (best.pixels > 1)
        return best;
    uint32_t colour = colour_of(images_at(image, at.x, at.y));
    struct place *seen = &encoder->seen[colour * HASH_MULTIPLIER >> (32 - HASH_BITS)];
    best = try_match(image, at, *seen, best);
    *seen = at;
    return best.pixels > 0 ? best : (struct token){1, 0};
}

static void parse_row(struct encoder *encoder, int y)
{
    encoder->literals.counts[PNG_FILTER_NONE]++;
    for (int x = 0; x < encoder->image->width;) {
        struct token token = choose_token(encoder, (struct place){x, y});
        if (token.distance) {
            encoder->literals.counts[length_of(token).symbol]++;
            encoder->distances.counts[distance_of(token).symbol]++;
        } else {
            const uint8_t *pixel = images_at(encoder->image, x, y);
            for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
                encoder->literals.counts[pixel[channel]]++;
        }
        encoder->tokens[encoder->token_count++] = token;
        x += token.pixels;
    }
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

static inline void put_ranged(struct bits *bits, const struct huffman *huffman,
                              struct ranged number)
{
    unsigned length = huffman->lengths[number.symbol];
    put(bits, huffman->codes[number.symbol] | number.extra << length, length + number.extra_bits);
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

/* Gives the end of what it wrote. */
static uint8_t *put_block(uint8_t *start, const struct encoder *encoder)
{
    struct bits bits = {.next = start};
    put_header(&bits, encoder);
    const struct token *token = encoder->tokens;
    for (int y = 0; y < encoder->image->height; y++) {
        const uint8_t *row = images_at(encoder->image, 0, y);
        put_symbol(&bits, &encoder->literals, PNG_FILTER_NONE);
        for (int x = 0; x < encoder->image->width; x += token++->pixels) {
            if (token->distance) {
                put_ranged(&bits, &encoder->literals, length_of(*token));
                put_ranged(&bits, &encoder->distances, distance_of(*token));
            } else {
                put_pixel(&bits, &encoder->literals, row + (size_t)x * RM_PIXEL_BYTES);
            }
        }
    }
    put_symbol(&bits, &encoder->literals, END_OF_BLOCK);
    return bits.next + (bits.count > 0);
}

rm_bytes png_sparse_stream(rm_call *call, const rm_image *image)
{
    static const uint8_t filter = PNG_FILTER_NONE;
    size_t width = (size_t)image->width, height = (size_t)image->height;
    struct encoder *encoder = rm_alloc(call, 1, sizeof *encoder);
    struct bytes *tokens = bytes_new(call), *stream = bytes_new(call);
    encoder->image = image;
    encoder->tokens = (struct token *)bytes_extend(tokens, width * height * sizeof(struct token));

    uint32_t checksum = 1;
    for (int y = 0; y < image->height; y++) {
        parse_row(encoder, y);
        checksum = libdeflate_adler32(checksum, &filter, 1);
        checksum = libdeflate_adler32(checksum, images_at(image, 0, y), width * RM_PIXEL_BYTES);
    }
    huffman_build(&encoder->literals, LITERAL_SYMBOLS);
    huffman_build(&encoder->distances, DISTANCE_SYMBOLS);
    bytes_extend(stream, MOST_HEADER_BYTES + (encoder->token_count + height) * MOST_TOKEN_BYTES);
    stream->size = (size_t)(put_block(stream->data, encoder) - stream->data);
    png_put_u32(bytes_extend(stream, sizeof checksum), checksum);
    bytes_release(tokens);
    return (rm_bytes){stream->data, stream->size};
}
