#include "race.h"

void race_enter(struct race *race, struct arrival arrival)
{
    race->times[image_index(race->cut->drawing, arrival.x, arrival.y)] = arrival.time;

    size_t at = race->heap->size / sizeof arrival;
    bytes_extend(race->heap, sizeof arrival);
    struct arrival *heap = (struct arrival *)race->heap->data;
    for (; at > 0 && heap[(at - 1) / 2].time > arrival.time; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = arrival;
}

struct arrival race_take(struct race *race)
{
    struct arrival *heap = (struct arrival *)race->heap->data;
    race->heap->size -= sizeof *heap;
    size_t count = race->heap->size / sizeof *heap;
    struct arrival earliest = heap[0];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].time < heap[child].time;
        if (heap[child].time >= heap[count].time)
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return earliest;
}
