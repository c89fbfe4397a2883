#include "lib/raster/shapes.h"

#include <math.h>

#include "lib/base/pixel.h"

/* Below this share of a step, a turn is no turn. */
#define SQUARE_ENOUGH 1e-4

/* With more, filtering would skip some; shrinking further than this only blurs. */
#define MOST_TEXELS_PER_PIXEL 1.7

/* One of 1, 2, 4, 6, 8, 12, 16, 24... An even size flattens hatching and dither entirely. */
static int shrink_for(double pixels_per_texel)
{
    int shrink = 1;
    while (shrink * pixels_per_texel * MOST_TEXELS_PER_PIXEL < 1 && shrink < RM_IMAGE_SIDE_LIMIT) {
        bool power_of_two = (shrink & (shrink - 1)) == 0;
        if (shrink < 4)
            shrink *= 2;
        else
            shrink += shrink / (power_of_two ? 2 : 3);
    }
    return shrink;
}

static double area_of(rig_matrix matrix)
{
    return (double)matrix.a * matrix.d - (double)matrix.b * matrix.c;
}

bool shapes_is_square(rig_matrix matrix)
{
    return fabsf(matrix.a * matrix.c) + fabsf(matrix.b * matrix.d) <
           SQUARE_ENOUGH * fabs(area_of(matrix));
}

struct detail shapes_detail(const struct view *view, double across, double down, bool is_square)
{
    if (view->sampling != SAMPLING_BILINEAR)
        return (struct detail){1, 1, view->sampling == SAMPLING_ROTSPRITE && !is_square};
    return (struct detail){shrink_for(across * view->scale), shrink_for(down * view->scale)};
}

static int clamp(double number, int most)
{
    return (int)fmin(fmax(number, 0), most);
}

/* Filtering reaches half a texel past the quad. */
static void find_box(struct shape *shape, const struct view *view, const rig_quad *quad)
{
    rig_matrix matrix = quad->matrix;
    double half_u = 0.5 / shape->texture->scale_x, half_v = 0.5 / shape->texture->scale_y;
    double reach = 3 * (half_u * hypotf(matrix.a, matrix.c) + half_v * hypotf(matrix.b, matrix.d));
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < sizeof quad->corners / sizeof *quad->corners; i += 2) {
        const float *corner = &quad->corners[i];
        left = fmin(left, corner[0] - reach);
        right = fmax(right, corner[0] + reach);
        top = fmin(top, corner[1] - reach);
        bottom = fmax(bottom, corner[1] + reach);
    }
    shape->left = clamp(view->origin_x + view->scale * left, view->width);
    shape->right = clamp(view->origin_x + view->scale * right + 1, view->width);
    shape->top = clamp(view->origin_y + view->scale * top, view->height);
    shape->bottom = clamp(view->origin_y + view->scale * bottom + 1, view->height);
}

/* `per_x` and `per_y` are a row of the quad's inverse matrix. */
static struct axis make_axis(const struct view *view, const rig_quad *quad, double per_x,
                             double per_y, int trimmed, double texels)
{
    double x = (0.5 - view->origin_x) / view->scale - quad->matrix.x;
    double y = (0.5 - view->origin_y) / view->scale - quad->matrix.y;
    return (struct axis){per_x * texels / view->scale, per_y * texels / view->scale,
                         (per_x * x + per_y * y - trimmed) * texels + shapes_border(view)};
}

static float unit(float number)
{
    return fminf(fmaxf(number, 0), 1);
}

bool shapes_shows(const rig_shape *part)
{
    const rig_quad *quad = &part->quad;
    if (!triangles_is_quad(part))
        return part->index_count > 0;
    return quad->page >= 0 && isnormal(area_of(quad->matrix)) && quad->colour[ALPHA] > 0;
}

static bool is_tinted(const rig_shape *part)
{
    bool is_plain = part->quad.colour[ALPHA] == 1;
    for (int channel = 0; channel < COLOURS; channel++)
        is_plain &= part->quad.colour[channel] == 1 && part->dark[channel] == 0;
    return !is_plain;
}

struct specks shapes_specks(struct textures *textures, const struct view *view,
                            const rig_shape *part)
{
    const rig_quad *quad = &part->quad;
    double area = fabs(area_of(quad->matrix)) * view->scale * view->scale;
    bool is_plain = triangles_is_quad(part) && !is_tinted(part) && quad->blend == RIG_BLEND_NORMAL;
    if (view->sampling == SAMPLING_BILINEAR || !is_plain || !shapes_shows(part) ||
        shapes_is_square(quad->matrix) || area < 1 - SQUARE_ENOUGH)
        return (struct specks){0};
    return textures_specks(textures, quad->image);
}

struct place shapes_place(const struct view *view, const rig_quad *quad, const struct speck *speck)
{
    double u = speck->x + 0.5, v = speck->y + 0.5;
    double x = quad->corners[0] + quad->matrix.a * u + quad->matrix.b * v;
    double y = quad->corners[1] + quad->matrix.c * u + quad->matrix.d * v;
    return (struct place){clamp(view->origin_x + view->scale * x + 1, view->width + 1) - 1,
                          clamp(view->origin_y + view->scale * y + 1, view->height + 1) - 1};
}

bool shapes_is_in(const struct view *view, const rig_shape *part)
{
    rig_blend blend = (rig_blend)part->quad.blend;
    return view->content == CONTENT_COLOUR || blend == RIG_BLEND_NORMAL ||
           (view->content == CONTENT_EMISSION && blend != RIG_BLEND_MULTIPLY);
}

struct shape shapes_begin(const struct view *view, const rig_shape *part)
{
    static const float white[COLOURS] = {1, 1, 1}, black[COLOURS] = {0};
    bool is_map = view->content != CONTENT_COLOUR;
    const float *colour = is_map ? white : part->quad.colour, *dark = is_map ? black : part->dark;
    float alpha = unit(part->quad.colour[ALPHA]);
    return (struct shape){
        .part = part,
        .quad = &part->quad,
        .tint = (rgba){unit(colour[RED]), unit(colour[GREEN]), unit(colour[BLUE]), 1} * alpha,
        .dark = (rgba){unit(dark[RED]), unit(dark[GREEN]), unit(dark[BLUE]), 0} * alpha,
        .tinted = is_tinted(part),
        .blend = (rig_blend)part->quad.blend};
}

bool shapes_place_quad(struct textures *textures, const struct view *view, struct shape *shape)
{
    const rig_quad *quad = shape->quad;
    rig_image_info image = rig_image(textures->pack, quad->image);
    rig_matrix m = quad->matrix;
    double area = area_of(m);
    struct detail detail =
        shapes_detail(view, hypotf(m.a, m.c), hypotf(m.b, m.d), shapes_is_square(m));
    const struct texture *texture = shape->texture = textures_get(textures, quad->image, detail);
    shape->u = make_axis(view, quad, m.d / area, -m.b / area, image.left, texture->scale_x);
    shape->v = make_axis(view, quad, -m.c / area, m.a / area, image.top, texture->scale_y);
    if (view->sampling == SAMPLING_ROTSPRITE)
        shape->specks = shapes_specks(textures, view, shape->part);
    find_box(shape, view, quad);
    return fabs(shape->u.per_x) < SHAPE_LONGEST_STEP && fabs(shape->v.per_x) < SHAPE_LONGEST_STEP;
}
