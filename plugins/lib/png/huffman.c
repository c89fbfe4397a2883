#include "lib/png/huffman.h"

#include <stdbool.h>
#include <stdlib.h>

struct node {
    uint64_t weight;
    int symbol; /* of a leaf */
    int parent; /* 0 while it has none */
};

static int compare_weights(const void *left, const void *right)
{
    const struct node *one = left, *other = right;
    if (one->weight != other->weight)
        return one->weight < other->weight ? -1 : 1;
    return one->symbol - other->symbol;
}

/* False if a code comes out too long. The leaves are sorted and their parents arise in order, so
 * the lightest root is always the first of one kind or the other. */
static bool find_lengths(struct huffman *huffman, int size, uint64_t least_weight)
{
    struct node nodes[2 * HUFFMAN_MOST_SYMBOLS] = {0};
    for (int i = 0; i < size; i++)
        nodes[i] = (struct node){huffman->counts[i] + least_weight, i};
    qsort(nodes, (size_t)size, sizeof *nodes, compare_weights);
    for (int parent = size, leaf = 0, inner = size; parent < 2 * size - 1; parent++) {
        for (int child = 0; child < 2; child++) {
            bool is_leaf =
                leaf < size && (inner == parent || nodes[leaf].weight <= nodes[inner].weight);
            struct node *lightest = &nodes[is_leaf ? leaf++ : inner++];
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
        huffman->lengths[nodes[i].symbol] = (uint8_t)length;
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
