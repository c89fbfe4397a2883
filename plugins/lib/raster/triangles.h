/* Reads one part's triangles from the runtime's list, which they borrow. */
#pragma once

#include <rigpack.h>
#include <stdbool.h>

enum {
    TRIANGLE_CORNERS = 3
};

/* Where a corner is in the pose, and in pixels of the trimmed image. */
struct corner {
    double x, y, u, v;
};

struct triangles {
    const rig_triangles *list;
    const uint32_t *indices;
    int count;
    rig_page_info page;
    rig_image_info image;
};

/* Whether the part's quad says all about it: it is neither a mesh nor clipped. */
static inline bool triangles_is_quad(const rig_shape *part)
{
    return part->mesh < 0 && !part->is_clipped;
}

/* The part must not be blank. */
struct triangles triangles_of(const rig_pack *pack, const rig_triangles *list,
                              const rig_shape *part);
void triangles_get(const struct triangles *triangles, int index, struct corner *corners);

/* Any vertex of the list that is this part's. */
struct corner triangles_corner(const struct triangles *triangles, int vertex);

/* Twice the area, in the pose and in the image; above 0 if the corners run clockwise. */
double triangles_area(const struct corner *corners);
double triangles_image_area(const struct corner *corners);

/* From the image to the pose. The triangle must have an area in the image. */
rig_matrix triangles_matrix(const struct corner *corners);
