/* Lifts a part out of the drawing, and extends it under the parts in front. */
#include "lift.h"

#include "fill.h"

#include <math.h>
#include <sys/param.h>

#define BACKING 0.7      /* of a line's width, so that it stays inside a line that was drawn */
#define HIDDEN_WIDTH 0.8 /* of a limb, which is measured where it is widest */
#define LIMB_SPAN 4.0    /* radii: the widest cover that a limb passes under, off its bones */

/* A part at work: a window on the drawing that is large enough for every extension. */
struct piece {
    const struct cut *cut;
    int index;
    struct image_box area;
    rm_image image;
    bool *wanted; /* pixels to be filled from their surroundings */
};

static size_t place_of(const struct piece *piece, int x, int y)
{
    return image_index(&piece->image, x - piece->area.left, y - piece->area.top);
}

static void paint(struct piece *piece, int x, int y, const uint8_t *colour)
{
    memcpy(piece->image.pixels + place_of(piece, x, y) * RM_PIXEL_BYTES, colour, RM_PIXEL_BYTES);
}

/* Whether the part may be painted here without changing the drawing, and has not been yet. */
static bool is_hidden(const struct piece *piece, int x, int y)
{
    size_t place = place_of(piece, x, y);
    int owner = cut_owner(piece->cut, x, y);
    return owner > piece->index && image_alpha(piece->cut->drawing, x, y) == OPAQUE &&
           !piece->wanted[place] && piece->image.pixels[place * RM_PIXEL_BYTES + ALPHA] == 0;
}

static void want(struct piece *piece, int x, int y)
{
    if (is_hidden(piece, x, y))
        piece->wanted[place_of(piece, x, y)] = true;
}

/* The other part at the joint of part `joint`, or NOBODY if the piece is not at that joint. */
static int partner_at(const struct piece *piece, int joint)
{
    const struct part *part = &piece->cut->parts[joint];
    if (part->overlap <= 0 || part->parent == NOBODY)
        return NOBODY;
    if (joint == piece->index)
        return part->parent;
    return part->parent == piece->index ? joint : NOBODY;
}

static struct image_box area_of_art(struct placed art)
{
    return (struct image_box){art.x, art.y, art.x + art.image->width, art.y + art.image->height};
}

static void open_window(struct piece *piece)
{
    const struct cut *cut = piece->cut;
    const struct part *part = &cut->parts[piece->index];
    struct image_box area = area_grown(part->owned, MAX(cut->bleed, cut->ink.width));
    for (int i = 0; i < cut->part_count; i++)
        if (partner_at(piece, i) != NOBODY)
            area = images_unite(area, area_around(cut->parts[i].pivot, cut->parts[i].overlap));
    for (size_t i = 0; part->radius > 0 && i < part->bones.count; i++)
        area = images_unite(area, area_around(part->bones.points[i], part->overlap));
    if (part->behind.image)
        area = images_unite(area, area_of_art(part->behind));

    piece->area = area = area_within(area, cut->drawing);
    piece->image = (rm_image){area.right - area.left, area.bottom - area.top, NULL};
    size_t count = image_index(&piece->image, 0, piece->image.height);
    piece->image.pixels = rm_alloc(cut->call, count, RM_PIXEL_BYTES);
    piece->wanted = rm_alloc(cut->call, count, sizeof *piece->wanted);
}

static void copy_own_pixels(struct piece *piece)
{
    for (int y = piece->area.top; y < piece->area.bottom; y++)
        for (int x = piece->area.left; x < piece->area.right; x++)
            if (cut_owner(piece->cut, x, y) == piece->index)
                paint(piece, x, y, images_at(piece->cut->drawing, x, y));
}

static void copy_hidden_art(struct piece *piece, struct placed art)
{
    struct image_box area = area_within(area_of_art(art), piece->cut->drawing);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            if (image_alpha(art.image, x - art.x, y - art.y) > 0 && is_hidden(piece, x, y))
                paint(piece, x, y, images_at(art.image, x - art.x, y - art.y));
}

static void want_span(struct piece *piece, struct offset from, struct offset way)
{
    struct offset end = {from.x + way.x, from.y + way.y};
    if (cut_owner(piece->cut, end.x, end.y) <= piece->index)
        return;
    while (cut_owner(piece->cut, end.x, end.y) > piece->index)
        end = (struct offset){end.x + way.x, end.y + way.y};
    double radius = piece->cut->parts[piece->index].radius;
    bool is_too_far = radius > 0 && hypot(end.x - from.x, end.y - from.y) > LIMB_SPAN * radius;
    if (cut_owner(piece->cut, end.x, end.y) != piece->index || is_too_far)
        return;
    while (end.x != from.x || end.y != from.y) {
        want(piece, end.x, end.y);
        end = (struct offset){end.x - way.x, end.y - way.y};
    }
}

/* With no art to go by, a part is taken to pass under a cover wherever it comes out again on the
 * other side. Its convex hull would be more: a web from the shoulder down the side of the arm. */
static void want_covered(struct piece *piece)
{
    static const struct offset ways[] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    for (int y = piece->area.top; y < piece->area.bottom; y++)
        for (int x = piece->area.left; x < piece->area.right; x++)
            if (cut_owner(piece->cut, x, y) == piece->index)
                for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
                    want_span(piece, (struct offset){x, y}, ways[i]);
}

/* The partner's pixels carry the limb's lines on round the joint. Those of a third part that lies
 * on the pivot, such as a belt, would not, so the piece's own colours go under that. So they do
 * where the cut follows lines, since the partner is then another thing. */
static void add_overlap(struct piece *piece, const struct part *joint, int partner)
{
    const struct cut *cut = piece->cut;
    int cover = cut_owner(cut, (int)floor(joint->pivot.x), (int)floor(joint->pivot.y));
    struct image_box area = area_within(area_around(joint->pivot, joint->overlap), cut->drawing);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            if (distance_to_pixel(joint->pivot, x, y) > joint->overlap || !is_hidden(piece, x, y))
                continue;
            if (!cut->follows_lines && cut_owner(cut, x, y) == partner)
                paint(piece, x, y, images_at(cut->drawing, x, y));
            else if (cut->follows_lines || cut_owner(cut, x, y) == cover)
                want(piece, x, y);
        }
    }
}

/* A limb goes on along its bones where it passes behind something. */
static void want_limb(struct piece *piece, const struct part *part)
{
    const struct point *ends = part->bones.points;
    for (int y = piece->area.top; y < piece->area.bottom; y++)
        for (int x = piece->area.left; x < piece->area.right; x++)
            for (size_t i = 0; i + 1 < part->bones.count && is_hidden(piece, x, y); i += 2)
                if (distance_to_segment(ends[i], ends[i + 1], x, y) < HIDDEN_WIDTH * part->overlap)
                    want(piece, x, y);
}

/* By place, whether a pixel is so few steps from the part's own, going through the figure.
 * `distances` from the part's own give the first step. */
static const bool *within_steps(const struct piece *piece, const float *distances, int most)
{
    const struct cut *cut = piece->cut;
    size_t count = image_pixel_count(&piece->image), length = 0, done = 0;
    bool *reached = rm_alloc(cut->call, count, sizeof *reached);
    struct offset *queue = rm_alloc(cut->call, count, sizeof *queue);
    for (int y = piece->area.top; y < piece->area.bottom; y++) {
        for (int x = piece->area.left; x < piece->area.right; x++) {
            float distance = distances[place_of(piece, x, y)];
            bool is_next =
                distance > 0 && distance < 2 && image_alpha(cut->drawing, x, y) == OPAQUE;
            reached[place_of(piece, x, y)] = distance == 0 || is_next;
            if (is_next)
                queue[length++] = (struct offset){x, y};
        }
    }
    for (int step = 1; step < most; step++) {
        for (size_t last = length; done < last; done++) {
            for (int i = 0; i < NEIGHBOURS; i++) {
                int x = queue[done].x + AROUND[i].x, y = queue[done].y + AROUND[i].y;
                if (image_holds(&piece->image, x - piece->area.left, y - piece->area.top) &&
                    !reached[place_of(piece, x, y)] && image_alpha(cut->drawing, x, y) == OPAQUE) {
                    reached[place_of(piece, x, y)] = true;
                    queue[length++] = (struct offset){x, y};
                }
            }
        }
    }
    return reached;
}

/* The wide bleed of a cut along lines must not leap a gap, or it would be left as a spur. */
static void want_bleed(struct piece *piece)
{
    const struct cut *cut = piece->cut;
    size_t count = image_index(&piece->image, 0, piece->image.height);
    float *distances = rm_alloc(cut->call, count, sizeof *distances);
    for (int y = piece->area.top; y < piece->area.bottom; y++)
        for (int x = piece->area.left; x < piece->area.right; x++)
            distances[place_of(piece, x, y)] = cut_owner(cut, x, y) == piece->index ? 0 : INFINITY;
    distance_transform(distances, piece->image.width, piece->image.height);

    const bool *is_joined = cut->follows_lines ? within_steps(piece, distances, cut->bleed) : NULL;
    for (int y = piece->area.top; y < piece->area.bottom; y++)
        for (int x = piece->area.left; x < piece->area.right; x++)
            if (distances[place_of(piece, x, y)] <= (float)cut->bleed &&
                (!is_joined || is_joined[place_of(piece, x, y)]))
                want(piece, x, y);
}

/* Whether much of the part's edge is a cut through paint, with no outline. */
static bool has_raw_edge(const struct piece *piece)
{
    const struct cut *cut = piece->cut;
    int raw = 0;
    for (int y = piece->area.top; y < piece->area.bottom; y++) {
        for (int x = piece->area.left; x < piece->area.right; x++) {
            if (cut_owner(cut, x, y) != piece->index ||
                !ink_is_paint(&cut->ink, images_at(cut->drawing, x, y)))
                continue;
            for (int i = 0; i < NEIGHBOURS / 2; i++) {
                struct offset next = {x + AROUND[i].x, y + AROUND[i].y};
                struct offset inner = {x - 2 * AROUND[i].x, y - 2 * AROUND[i].y};
                raw += image_alpha(cut->drawing, next.x, next.y) == OPAQUE &&
                       cut_owner(cut, next.x, next.y) < piece->index &&
                       cut_owner(cut, inner.x, inner.y) == piece->index &&
                       ink_is_paint(&cut->ink, images_at(cut->drawing, inner.x, inner.y));
            }
        }
    }
    return raw > cut->bleed;
}

/* No line can be drawn along a cut without changing the drawing. So the part's paint, grown by a
 * line's width, goes in ink behind all the parts: it shows only once the cut faces the background.
 */
static void turn_to_backing(struct piece *piece)
{
    const struct cut *cut = piece->cut;
    const uint8_t *ink = cut->ink.colour;
    size_t count = image_pixel_count(&piece->image);
    float *distances = rm_alloc(cut->call, count, sizeof *distances);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = piece->image.pixels + i * RM_PIXEL_BYTES;
        distances[i] = pixel[ALPHA] == OPAQUE && !ink_is(&cut->ink, pixel) ? 0 : INFINITY;
    }
    distance_transform(distances, piece->image.width, piece->image.height);
    for (int y = piece->area.top; y < piece->area.bottom; y++) {
        for (int x = piece->area.left; x < piece->area.right; x++) {
            bool is_near =
                distances[place_of(piece, x, y)] <= fmax(BACKING * cut->ink.width, M_SQRT2);
            uint8_t alpha = is_near && image_alpha(cut->drawing, x, y) == OPAQUE ? OPAQUE : 0;
            paint(piece, x, y, (uint8_t[]){ink[RED], ink[GREEN], ink[BLUE], alpha});
        }
    }
}

static rm_value trimmed(const struct piece *piece)
{
    rm_call *call = piece->cut->call;
    struct image_box used = images_box(&piece->image, 1);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "image", images_crop(call, &piece->image, used));
    rm_set(call, result, "x", rm_number(piece->area.left + used.left));
    rm_set(call, result, "y", rm_number(piece->area.top + used.top));
    return result;
}

rm_value lift_part(const struct cut *cut, int index)
{
    const struct part *part = &cut->parts[index];
    struct piece piece = {.cut = cut, .index = index};
    open_window(&piece);
    copy_own_pixels(&piece);

    if (part->behind.image) {
        copy_hidden_art(&piece, part->behind);
        return trimmed(&piece);
    }
    if (part->fills)
        want_covered(&piece);
    for (int i = 0; i < cut->part_count; i++)
        if (partner_at(&piece, i) != NOBODY)
            add_overlap(&piece, &cut->parts[i], partner_at(&piece, i));
    if (part->fills && part->radius > 0)
        want_limb(&piece, part);
    want_bleed(&piece);
    if (cut->ink.width > 0)
        ink_fill(cut->call, &cut->ink, &piece.image, piece.wanted, cut->pixel_art);
    else
        fill_from_surroundings(cut->call, &piece.image, piece.wanted, cut->pixel_art);
    rm_value result = trimmed(&piece);
    if (cut->ink.width > 0 && has_raw_edge(&piece)) {
        turn_to_backing(&piece);
        struct image_box used = images_box(&piece.image, 1);
        if (used.right > used.left)
            rm_set(cut->call, result, "backing", trimmed(&piece));
    }
    return result;
}
