/* From positions in the world to pixels in the viewport. */
#include <math.h>
#include <string.h>

#include "ground.h"

enum {
    CORNER_COUNT = 4,
    DEPTH_LIMIT = 100
};

/* Division rounds towards zero, which would make the pixel at 0 twice as wide as the others. */
static int32_t nearest_pixel(int64_t units)
{
    int64_t raised = units + RIG_UNIT / 2;
    return (int32_t)(raised / RIG_UNIT - (raised % RIG_UNIT < 0));
}

int32_t rig_to_pixel(int32_t units)
{
    return nearest_pixel(units);
}

static int32_t camera_pixel(int32_t camera, float depth)
{
    double share = 1 - fmin(fmax(depth, -DEPTH_LIMIT), DEPTH_LIMIT);
    return nearest_pixel((int64_t)floor(camera * share));
}

void rig_place_sprites(rig_point camera, const rig_actor *actor, const rig_sprite *sprites,
                       int count, rig_point *pixels)
{
    rig_point feet = {-rig_to_pixel(camera.x), -rig_to_pixel(camera.y)};
    if (actor) {
        feet.x += nearest_pixel((int64_t)actor->box.x + actor->box.width / 2);
        feet.y += nearest_pixel((int64_t)actor->box.y + actor->box.height);
    }
    for (int i = 0; i < count; i++) {
        const rig_sprite *sprite = &sprites[i];
        rig_point anchor = feet;
        if (sprite->anchor == RIG_AT_PREVIOUS && i > 0)
            anchor = pixels[i - 1];
        else if (sprite->anchor == RIG_AT_VIEWPORT)
            anchor = (rig_point){0, 0};
        else if (sprite->anchor == RIG_AT_WORLD)
            anchor = (rig_point){-camera_pixel(camera.x, sprite->depth),
                                 -camera_pixel(camera.y, sprite->depth)};
        pixels[i] = (rig_point){anchor.x + rig_to_pixel(sprite->offset.x),
                                anchor.y + rig_to_pixel(sprite->offset.y)};
    }
}

void rig_place_quads(rig_quad *quads, int count, rig_point pixel)
{
    for (rig_quad *quad = quads; count > 0; quad++, count--) {
        float x = floorf(quad->matrix.x + 0.5F), y = floorf(quad->matrix.y + 0.5F);
        for (size_t corner = 0; corner < CORNER_COUNT; corner++) {
            float *point = &quad->corners[2 * corner];
            point[0] = point[0] - quad->matrix.x + x + (float)pixel.x;
            point[1] = point[1] - quad->matrix.y + y + (float)pixel.y;
        }
        quad->matrix.x = x + (float)pixel.x;
        quad->matrix.y = y + (float)pixel.y;
    }
}

void rig_place_triangles(rig_triangles *list, int first, rig_point pixel)
{
    for (int i = first; i < list->used.shapes; i++) {
        rig_shape *shape = &list->shapes[i];
        float *point = list->positions + 2 * (ptrdiff_t)shape->first_vertex;
        if (shape->mesh < 0 && !shape->is_clipped) {
            rig_place_quads(&shape->quad, 1, pixel);
            memcpy(point, shape->quad.corners, sizeof shape->quad.corners);
            continue;
        }
        int32_t end = i + 1 < list->used.shapes ? shape[1].first_vertex : list->used.vertices;
        for (int32_t vertex = shape->first_vertex; vertex < end; vertex++) {
            *point++ += (float)pixel.x;
            *point++ += (float)pixel.y;
        }
    }
}

int rig_crop_quad(const rig_pack *pack, rig_quad *quad, float left, float top, float right,
                  float bottom)
{
    rig_image_info image = rig_image(pack, quad->image);
    rig_page_info page = rig_page(pack, image.page);
    left = fmaxf(left, (float)image.left);
    top = fmaxf(top, (float)image.top);
    right = fminf(right, (float)(image.left + image.width));
    bottom = fminf(bottom, (float)(image.top + image.height));
    if (image.page < 0 || left >= right || top >= bottom)
        return 0;

    const float points[CORNER_COUNT][2] = {
        {left, top}, {right, top}, {right, bottom}, {left, bottom}};
    const rig_matrix *matrix = &quad->matrix;
    for (size_t corner = 0; corner < CORNER_COUNT; corner++) {
        float u = points[corner][0], v = points[corner][1];
        quad->corners[2 * corner] = matrix->a * u + matrix->b * v + matrix->x;
        quad->corners[2 * corner + 1] = matrix->c * u + matrix->d * v + matrix->y;
    }
    float to_page_x = (float)(image.x - image.left), to_page_y = (float)(image.y - image.top);
    quad->uv[0] = (left + to_page_x) / (float)page.width;
    quad->uv[1] = (top + to_page_y) / (float)page.height;
    quad->uv[2] = (right + to_page_x) / (float)page.width;
    quad->uv[3] = (bottom + to_page_y) / (float)page.height;
    return 1;
}
