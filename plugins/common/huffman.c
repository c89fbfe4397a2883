#include "common/huffman.h"

#include <stdbool.h>

struct node {
    uint64_t weight;
    int parent; /* 0 while it has none */
};

static int lightest_root(const struct node *nodes, int count)
{
    int found = -1;
    for (int i = 0; i < count; i++)
        if (!nodes[i].parent && (found < 0 || nodes[i].weight < nodes[found].weight))
            found = i;
    return found;
}

/* False if a code comes out too long. */
static bool find_lengths(struct huffman *huffman, int size, uint64_t least_weight)
{
    struct node nodes[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    for (int i = 0; i < size; i++)
        nodes[i].weight = huffman->counts[i] + least_weight;
    for (int parent = size; parent < 2 * size - 1; parent++) {
        for (int child = 0; child < 2; child++) {
            struct node *lightest = &nodes[lightest_root(nodes, parent)];
            lightest->parent = parent;
            nodes[parent].weight += lightest->weight;
        }
    }
    for (int i = 0; i < size; i++) {
        int length = 0;
        for (int node = i; nodes[node].parent; node = nodes[node].parent)
            length++;
        if (length > HUFFMAN_LONGEST)
            return false;
        huffman->lengths[i] = (uint8_t)length;
    }
    return true;
}

void huffman_assign(struct huffman *huffman, int size)
{
    unsigned code = 0;
    for (int length = 1; length <= HUFFMAN_LONGEST; length++, code <<= 1) {
        for (int i = 0; i < size; i++) {
            if (huffman->lengths[i] != length)
                continue;
            huffman->codes[i] = 0;
            for (int bit = 0; bit < length; bit++)
                huffman->codes[i] |= (code >> bit & 1) << (length - 1 - bit);
            code++;
        }
    }
}

/* Making rare symbols out to be more common flattens the tree, until it is shallow enough. */
void huffman_build(struct huffman *huffman, int size)
{
    uint64_t total = 0;
    for (int i = 0; i < size; i++)
        total += huffman->counts[i];
    uint64_t least_weight = (total >> (HUFFMAN_LONGEST - 1)) + 1;
    while (!find_lengths(huffman, size, least_weight))
        least_weight *= 2;
    huffman_assign(huffman, size);
}
