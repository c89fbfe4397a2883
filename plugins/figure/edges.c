#include "edges.h"

#include <math.h>

#define HALF_STRENGTH 0.11F /* the change of colour that counts as half an edge */
#define OUTLINE_CHANGE 0.6F /* what the edge of the silhouette counts as */

/* The products of the changes across and down: they add up though the changes are opposed, as on
 * the two sides of a line. */
struct tensor {
    float across, down, both;
};

/* By its root, since a black line on dark cloth is as plain to see as a grey one on white. */
static float change(const uint8_t *from, const uint8_t *to, int channel)
{
    if (from[ALPHA] != to[ALPHA])
        return to[ALPHA] > from[ALPHA] ? OUTLINE_CHANGE : -OUTLINE_CHANGE;
    return sqrtf((float)to[channel] / OPAQUE) - sqrtf((float)from[channel] / OPAQUE);
}

static struct tensor tensor_at(const rm_image *sketch, int x, int y)
{
    struct tensor tensor = {0};
    for (int channel = 0; channel < COLOURS; channel++) {
        float across = change(images_at(sketch, x - 1, y), images_at(sketch, x + 1, y), channel);
        float down = change(images_at(sketch, x, y - 1), images_at(sketch, x, y + 1), channel);
        tensor.across += across * across / COLOURS;
        tensor.down += down * down / COLOURS;
        tensor.both += across * down / COLOURS;
    }
    return tensor;
}

static struct tensor mean_around(const struct tensor *tensors, int place, int width)
{
    struct tensor mean = {0};
    for (int way = -1; way < NEIGHBOURS; way++) {
        struct tensor near =
            tensors[way < 0 ? place : place + AROUND[way].y * width + AROUND[way].x];
        mean.across += near.across / (NEIGHBOURS + 1);
        mean.down += near.down / (NEIGHBOURS + 1);
        mean.both += near.both / (NEIGHBOURS + 1);
    }
    return mean;
}

static void spread_over_headings(const struct edges *edges, int place, struct tensor tensor,
                                 const struct spot *normals)
{
    float energy = tensor.across + tensor.down;
    float strength = energy / (energy + HALF_STRENGTH * HALF_STRENGTH);
    for (int heading = 0; heading < HEADINGS / 2 && energy > 0; heading++) {
        struct spot normal = normals[heading];
        float share = (tensor.across * normal.x * normal.x + tensor.down * normal.y * normal.y +
                       2 * tensor.both * normal.x * normal.y) /
                      energy;
        edges->strengths[heading * image_pixel_count(edges->sketch) + place] =
            strength * share * share;
    }
}

struct edges edges_measure(rm_call *call, const rm_image *sketch)
{
    size_t count = image_pixel_count(sketch);
    struct edges edges = {sketch, rm_alloc(call, count * HEADINGS / 2, sizeof(float))};
    struct tensor *tensors = rm_alloc(call, count, sizeof *tensors);
    struct spot normals[HEADINGS / 2];
    for (int heading = 0; heading < HEADINGS / 2; heading++) {
        double angle = 2 * M_PI * heading / HEADINGS;
        normals[heading] = (struct spot){(float)-sin(angle), (float)cos(angle)};
    }
    for (int y = 1; y < sketch->height - 1; y++)
        for (int x = 1; x < sketch->width - 1; x++)
            tensors[image_index(sketch, x, y)] = tensor_at(sketch, x, y);
    for (int y = 1; y < sketch->height - 1; y++) {
        for (int x = 1; x < sketch->width - 1; x++) {
            int place = y * sketch->width + x;
            spread_over_headings(&edges, place, mean_around(tensors, place, sketch->width),
                                 normals);
        }
    }
    return edges;
}

struct spot edges_read_spot(rm_call *call, rm_value table)
{
    const int limit = 4 * SKETCH_SIDE_LIMIT;
    return (struct spot){(float)rm_number_in(call, rm_get(table, "x"), -limit, limit, "x"),
                         (float)rm_number_in(call, rm_get(table, "y"), -limit, limit, "y")};
}

static double follow(rm_call *call, const struct edges *edges, rm_value line)
{
    double sum = 0;
    int count = 0;
    for (size_t i = 1; i < rm_count(line); i++) {
        struct spot from = edges_read_spot(call, rm_item(line, i - 1));
        struct spot to = edges_read_spot(call, rm_item(line, i));
        float across = to.x - from.x, down = to.y - from.y;
        int heading = (int)lround(atan2f(down, across) * HEADINGS / (2 * M_PI)) + HEADINGS;
        int steps = (int)ceilf(hypotf(across, down));
        for (int step = 0; step < steps; step++, count++) {
            float share = (float)step / (float)steps;
            sum += edges_at(edges, (struct spot){from.x + across * share, from.y + down * share},
                            heading);
        }
    }
    return sum / MAX(count, 1);
}

rm_value figure_lines(rm_call *call, const rm_value *arguments)
{
    struct edges edges = edges_measure(call, figure_read_sketch(call, arguments[0]));
    rm_value list = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++)
        rm_push(call, list, rm_number(follow(call, &edges, rm_item(arguments[1], i))));
    return list;
}
