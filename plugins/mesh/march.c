#include "march.h"

#include <math.h>

#define SLOWNESS 6.0F /* of a front that is past its reach */

enum {
    UNSEEN = -1,
    PASSED = -2,
    STRAIGHT_NEIGHBOURS = 4
};

struct march march_new(const struct shape *shape)
{
    size_t count = (size_t)shape->count;
    return (struct march){.shape = shape,
                          .distances = rm_alloc(shape->call, count, sizeof(float)),
                          .fronts = rm_alloc(shape->call, count, 1),
                          .heap = rm_alloc(shape->call, count, sizeof(int)),
                          .places = rm_alloc(shape->call, count, sizeof(int))};
}

void march_clear(struct march *march)
{
    march->waiting = 0;
    march->reaches = NULL;
    for (int cell = 0; cell < march->shape->count; cell++) {
        march->distances[cell] = INFINITY;
        march->places[cell] = UNSEEN;
    }
}

static void put(struct march *march, int place, int cell)
{
    march->heap[place] = cell;
    march->places[cell] = place;
}

void march_offer(struct march *march, int cell, float distance, int front)
{
    if (march->places[cell] == PASSED || distance >= march->distances[cell])
        return;
    march->distances[cell] = distance;
    march->fronts[cell] = (uint8_t)front;
    int place = march->places[cell] == UNSEEN ? march->waiting++ : march->places[cell];
    for (; place > 0 && march->distances[march->heap[(place - 1) / 2]] > distance;
         place = (place - 1) / 2)
        put(march, place, march->heap[(place - 1) / 2]);
    put(march, place, cell);
}

static int take_nearest(struct march *march)
{
    const float *distances = march->distances;
    int nearest = march->heap[0], last = march->heap[--march->waiting], place = 0;
    for (int child = 1; child < march->waiting; child = 2 * place + 1) {
        if (child + 1 < march->waiting &&
            distances[march->heap[child + 1]] < distances[march->heap[child]])
            child++;
        if (distances[march->heap[child]] >= distances[last])
            break;
        put(march, place, march->heap[child]);
        place = child;
    }
    put(march, place, last);
    march->places[nearest] = PASSED;
    return nearest;
}

static float passed_at(const struct march *march, int cell, int front)
{
    bool is_passed = march->places[cell] == PASSED && march->fronts[cell] == front;
    return is_passed ? march->distances[cell] : INFINITY;
}

/* When a straight front reaches a cell, given when it passed one neighbour, and a step across. */
static float arrival(const struct march *march, int cell, float passed, int across, int front)
{
    float other =
        fminf(passed_at(march, cell - across, front), passed_at(march, cell + across, front));
    float difference = passed - other;
    if (fabsf(difference) >= 1)
        return passed + 1;
    return (passed + other + sqrtf(2 - difference * difference)) / 2;
}

void march_run(struct march *march, float furthest)
{
    const struct shape *shape = march->shape;
    while (march->waiting > 0 && march->distances[march->heap[0]] <= furthest) {
        int cell = take_nearest(march), front = march->fronts[cell];
        float passed = march->distances[cell];
        bool is_slow = march->reaches && passed > march->reaches[front];
        for (int i = 0; i < NEIGHBOURS; i++) {
            int next = cell + shape->steps[i], across = i < 2 ? shape->width : 1;
            if (shape->paints[next] != SOLID || march->places[next] == PASSED)
                continue;
            float distance = i < STRAIGHT_NEIGHBOURS ? arrival(march, next, passed, across, front)
                                                     : passed + (float)M_SQRT2;
            march_offer(march, next, is_slow ? passed + SLOWNESS * (distance - passed) : distance,
                        front);
        }
    }
}
