#include "lib/raster/triangles.h"

struct triangles triangles_of(const rig_pack *pack, const rig_triangles *list,
                              const rig_shape *part)
{
    return (struct triangles){list, list->indices + part->first_index,
                              part->index_count / TRIANGLE_CORNERS, rig_page(pack, part->quad.page),
                              rig_image(pack, part->quad.image)};
}

struct corner triangles_corner(const struct triangles *triangles, int vertex)
{
    const float *place = triangles->list->positions + 2 * (size_t)vertex;
    const float *uv = triangles->list->uvs + 2 * (size_t)vertex;
    return (struct corner){place[0], place[1],
                           (double)uv[0] * triangles->page.width - triangles->image.x,
                           (double)uv[1] * triangles->page.height - triangles->image.y};
}

void triangles_get(const struct triangles *triangles, int index, struct corner *corners)
{
    for (int i = 0; i < TRIANGLE_CORNERS; i++)
        corners[i] =
            triangles_corner(triangles, (int)triangles->indices[TRIANGLE_CORNERS * index + i]);
}

static struct corner from_first(const struct corner *corners, int index)
{
    struct corner first = corners[0], other = corners[index];
    return (struct corner){other.x - first.x, other.y - first.y, other.u - first.u,
                           other.v - first.v};
}

double triangles_area(const struct corner *corners)
{
    struct corner second = from_first(corners, 1), third = from_first(corners, 2);
    return second.x * third.y - second.y * third.x;
}

double triangles_image_area(const struct corner *corners)
{
    struct corner second = from_first(corners, 1), third = from_first(corners, 2);
    return second.u * third.v - second.v * third.u;
}

rig_matrix triangles_matrix(const struct corner *corners)
{
    struct corner first = corners[0], second = from_first(corners, 1);
    struct corner third = from_first(corners, 2);
    double area = triangles_image_area(corners);
    double a = (second.x * third.v - third.x * second.v) / area;
    double b = (third.x * second.u - second.x * third.u) / area;
    double c = (second.y * third.v - third.y * second.v) / area;
    double d = (third.y * second.u - second.y * third.u) / area;
    return (rig_matrix){(float)a,
                        (float)b,
                        (float)c,
                        (float)d,
                        (float)(first.x - a * first.u - b * first.v),
                        (float)(first.y - c * first.u - d * first.v)};
}
