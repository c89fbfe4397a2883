/* Paints a hole from its rim inwards, one ring at a time. Each pixel takes the mean of what is
 * known around it, so that colours run on into the hole and blur as they go. */
#include "fill.h"

enum {
    MEAN_RADIUS = 3
};

struct filling {
    rm_image *image;
    bool *waiting; /* wanted, and not yet in the queue */
    struct offset *queue;
    size_t queued;
};

static const uint8_t *solid_neighbour(const rm_image *image, struct offset at)
{
    for (int i = 0; i < NEIGHBOURS; i++)
        if (image_alpha(image, at.x + AROUND[i].x, at.y + AROUND[i].y) >= SOLID)
            return images_at(image, at.x + AROUND[i].x, at.y + AROUND[i].y);
    return NULL;
}

static void enqueue(struct filling *filling, int x, int y)
{
    if (!image_holds(filling->image, x, y) || !filling->waiting[image_index(filling->image, x, y)])
        return;
    filling->waiting[image_index(filling->image, x, y)] = false;
    filling->queue[filling->queued++] = (struct offset){x, y};
}

static void paint_mean(const rm_image *image, struct offset at)
{
    int sums[COLOURS] = {0};
    int count = 0;
    for (int y = at.y - MEAN_RADIUS; y <= at.y + MEAN_RADIUS; y++) {
        for (int x = at.x - MEAN_RADIUS; x <= at.x + MEAN_RADIUS; x++) {
            if (image_alpha(image, x, y) < SOLID)
                continue;
            for (int channel = 0; channel < COLOURS; channel++)
                sums[channel] += images_at(image, x, y)[channel];
            count++;
        }
    }
    for (int channel = 0; count > 0 && channel < COLOURS; channel++)
        images_at(image, at.x, at.y)[channel] = (uint8_t)((sums[channel] + count / 2) / count);
}

/* The ring turns opaque only once all of it has its colour, so that no side is favoured. */
static void paint_ring(struct filling *filling, size_t first, size_t end, bool copy)
{
    const rm_image *image = filling->image;
    for (size_t i = first; i < end; i++) {
        struct offset at = filling->queue[i];
        const uint8_t *source = copy ? solid_neighbour(image, at) : NULL;
        if (source)
            memcpy(images_at(image, at.x, at.y), source, COLOURS);
        else
            paint_mean(image, at);
    }
    for (size_t i = first; i < end; i++) {
        struct offset at = filling->queue[i];
        images_at(image, at.x, at.y)[ALPHA] = OPAQUE;
        for (int j = 0; j < NEIGHBOURS; j++)
            enqueue(filling, at.x + AROUND[j].x, at.y + AROUND[j].y);
    }
}

void fill_from_surroundings(rm_call *call, rm_image *image, bool *wanted, bool copy)
{
    size_t count = image_index(image, 0, image->height);
    struct filling filling = {image, NULL, rm_alloc(call, count, sizeof(struct offset)), 0};
    filling.waiting = wanted;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (wanted[image_index(image, x, y)] && solid_neighbour(image, (struct offset){x, y}))
                enqueue(&filling, x, y);

    for (size_t first = 0; first < filling.queued;) {
        size_t end = filling.queued;
        paint_ring(&filling, first, end, copy);
        first = end;
    }
}
