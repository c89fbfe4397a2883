/* The skeleton of a silhouette, as a tree. The cheapest way from its deepest pixel to any other
 * keeps to the middle of the shape. The way to the furthest pixel is a branch; the discs along it
 * cover part of the shape; and so on with the furthest pixel that is not yet covered. */
#include "figure.h"

#include <math.h>
#include <stdlib.h>

#define GAP_COST 1000.0 /* for a pixel outside: only a loose piece is reached across a gap */
#define COVER_MARGIN 1.5F
#define LEAST_REACH 3.0F /* pixels beyond the covered part, for a branch */

enum {
    NONE = -1
};

struct entry {
    double key;
    int place;
};

struct heap {
    struct entry *entries;
    int count;
};

struct tracer {
    struct masks masks;
    const float *depths;
    int *previous;  /* on the way back to the root */
    float *lengths; /* of that way */
    int *numbers;   /* of the node at a pixel, from 1 */
    bool *covered;
    rm_value nodes;
};

static void heap_push(struct heap *heap, struct entry entry)
{
    int at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2].key > entry.key; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static struct entry heap_pop(struct heap *heap)
{
    struct entry *entries = heap->entries, least = entries[0], last = entries[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && entries[child + 1].key < entries[child].key;
        if (entries[child].key >= last.key)
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return least;
}

static void find_ways(const struct tracer *tracer, struct heap *heap, int root)
{
    const rm_image *image = tracer->masks.image;
    double *costs = rm_alloc(tracer->masks.call, tracer->masks.count, sizeof *costs);
    for (int place = 0; place < tracer->masks.count; place++)
        costs[place] = place == root ? 0 : INFINITY;
    tracer->previous[root] = NONE;
    for (heap_push(heap, (struct entry){0, root}); heap->count > 0;) {
        struct entry here = heap_pop(heap);
        for (int way = 0; way < NEIGHBOURS && here.key <= costs[here.place]; way++) {
            int x = here.place % image->width + AROUND[way].x,
                y = here.place / image->width + AROUND[way].y;
            if (!image_holds(image, x, y))
                continue;
            int next = y * image->width + x;
            float step = way < NEIGHBOURS / 2 ? 1 : (float)M_SQRT2;
            double depth = tracer->depths[next];
            double cost = here.key + step * (depth > 0 ? 1 / (depth * depth) : GAP_COST);
            if (cost < costs[next]) {
                costs[next] = cost;
                tracer->previous[next] = here.place;
                tracer->lengths[next] = tracer->lengths[here.place] + step;
                heap_push(heap, (struct entry){cost, next});
            }
        }
    }
}

static void cover_disc(const struct tracer *tracer, int place)
{
    const rm_image *image = tracer->masks.image;
    float radius = tracer->depths[place] + COVER_MARGIN;
    for (int down = -(int)radius; down <= (int)radius; down++) {
        int half = (int)sqrtf(radius * radius - (float)(down * down));
        int x = place % image->width, y = place / image->width + down;
        for (int across = x - half; across <= x + half; across++)
            if (image_holds(image, across, y))
                tracer->covered[image_index(image, across, y)] = true;
    }
}

static void add_node(const struct tracer *tracer, int place)
{
    rm_call *call = tracer->masks.call;
    int x = place % tracer->masks.image->width, y = place / tracer->masks.image->width;
    rm_value node = rm_new_table(call);
    rm_set(call, node, "x", rm_number(x));
    rm_set(call, node, "y", rm_number(y));
    rm_set(call, node, "radius", rm_number(tracer->depths[place]));
    if (tracer->previous[place] != NONE)
        rm_set(call, node, "parent", rm_number(tracer->numbers[tracer->previous[place]]));
    rm_push(call, tracer->nodes, node);
    tracer->numbers[place] = (int)rm_count(tracer->nodes);
    cover_disc(tracer, place);
}

static void add_branch(const struct tracer *tracer, int tip)
{
    int *branch = tracer->masks.queue, count = 0, base = tip;
    while (!tracer->covered[base])
        base = tracer->previous[base];
    if (tracer->lengths[tip] - tracer->lengths[base] < LEAST_REACH)
        return;
    for (int place = tip; tracer->numbers[place] == 0; place = tracer->previous[place])
        branch[count++] = place;
    while (count > 0)
        add_node(tracer, branch[--count]);
}

rm_value figure_skeleton(rm_call *call, const rm_value *arguments)
{
    struct tracer tracer = {masks_for(call, figure_read_sketch(call, arguments[0]))};
    int count = tracer.masks.count, root = 0;
    tracer.depths = masks_distances(&tracer.masks, masks_solid(&tracer.masks), false);
    tracer.previous = rm_alloc(call, count, sizeof *tracer.previous);
    tracer.lengths = rm_alloc(call, count, sizeof *tracer.lengths);
    tracer.numbers = rm_alloc(call, count, sizeof *tracer.numbers);
    tracer.covered = masks_new(&tracer.masks);
    tracer.nodes = rm_new_table(call);
    for (int place = 0; place < count; place++)
        if (tracer.depths[place] > tracer.depths[root])
            root = place;
    if (tracer.depths[root] == 0 || isinf(tracer.depths[root]))
        rm_fail(call, "a sketch needs both opaque and clear pixels");

    struct heap heap = {rm_alloc(call, (size_t)count * NEIGHBOURS, sizeof *heap.entries)};
    find_ways(&tracer, &heap, root);
    add_node(&tracer, root);
    for (int place = 0; place < count; place++)
        if (tracer.depths[place] > 0)
            heap_push(&heap, (struct entry){-tracer.lengths[place], place});
    while (heap.count > 0)
        add_branch(&tracer, heap_pop(&heap).place);
    return tracer.nodes;
}
