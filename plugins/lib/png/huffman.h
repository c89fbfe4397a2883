/* Prefix codes as deflate has them (RFC 1951, 3.2.2). */
#pragma once

#include <stdint.h>

enum {
    HUFFMAN_MOST_SYMBOLS = 286,
    HUFFMAN_LONGEST = 15
};

struct huffman {
    uint32_t counts[HUFFMAN_MOST_SYMBOLS]; /* how often each symbol is used; the caller's to set */
    uint8_t lengths[HUFFMAN_MOST_SYMBOLS];
    uint16_t codes[HUFFMAN_MOST_SYMBOLS]; /* reversed, so that the lowest bit is written first */
};

/* Gives a code to each of the first `size` symbols, even the unused, so the code is complete. */
void huffman_build(struct huffman *huffman, int size);

/* Sets the codes from the lengths. */
void huffman_assign(struct huffman *huffman, int size);
