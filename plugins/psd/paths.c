/* Vector masks. A path is records of one size: for each outline a header and then its knots. Each
 * edge adds, where it crosses a row, the change in winding; a sum along the row gives the cover. */
#include <math.h>

#include "psd.h"

enum {
    RECORD_BYTES = 26,
    SUBROWS = 16,
    CURVE_STEPS = 32,
    INVERTED = 1 << 0
};

enum selector {
    CLOSED_OUTLINE = 0,
    OPEN_OUTLINE = 3
};

/* How an outline joins the shape so far. */
enum operation {
    CONTINUE = -1, /* it is one with the outline before, as the hole in an O is */
    EXCLUDE,
    COMBINE,
    SUBTRACT,
    INTERSECT
};

#define FIXED_ONE (1 << 24)

struct point {
    double x, y;
};

struct knot {
    struct point before, anchor, after;
};

struct shape {
    struct document *document;
    struct image_box box;
    int width, height;
    float *changes; /* width + 1 in each row */
    float *cover;
};

/* Points are fractions of the canvas. */
static struct point take_point(const struct shape *shape, struct cursor *record)
{
    struct image_box canvas = shape->document->canvas;
    double y = (double)(int32_t)cursor_big(record, LONG) / FIXED_ONE * canvas.bottom;
    double x = (double)(int32_t)cursor_big(record, LONG) / FIXED_ONE * canvas.right;
    return (struct point){x - shape->box.left, y - shape->box.top};
}

static struct knot take_knot(const struct shape *shape, struct cursor *path)
{
    struct cursor record = cursor_part(path, RECORD_BYTES, "a vector mask");
    cursor_take(&record, SHORT); /* its selector */
    struct knot knot;
    knot.before = take_point(shape, &record);
    knot.anchor = take_point(shape, &record);
    knot.after = take_point(shape, &record);
    return knot;
}

static void add_edge(const struct shape *shape, struct point from, struct point to)
{
    int first = (int)ceil(fmax(fmin(from.y, to.y), 0) * SUBROWS - 0.5);
    int end = (int)ceil(fmin(fmax(from.y, to.y), shape->height) * SUBROWS - 0.5);
    double change = (to.y > from.y ? 1.0 : -1.0) / SUBROWS;
    document_charge(shape->document, end > first ? end - first : 1);
    for (int subrow = first; subrow < end; subrow++) {
        double x = from.x + (to.x - from.x) * ((subrow + 0.5) / SUBROWS - from.y) / (to.y - from.y);
        if (x >= shape->width)
            continue;
        double column, fraction = modf(fmax(x, 0), &column);
        float *changes = shape->changes + (size_t)(subrow / SUBROWS) * ((size_t)shape->width + 1);
        changes[(int)column] += (float)(change * (1 - fraction));
        changes[(int)column + 1] += (float)(change * fraction);
    }
}

static struct point between(struct point from, struct point to, double share)
{
    return (struct point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void add_curve(const struct shape *shape, struct knot from, struct knot to)
{
    struct point last = from.anchor;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        double share = (double)step / CURVE_STEPS;
        struct point middle = between(from.after, to.before, share);
        struct point early = between(between(from.anchor, from.after, share), middle, share);
        struct point late = between(middle, between(to.before, to.anchor, share), share);
        struct point next = step < CURVE_STEPS ? between(early, late, share) : to.anchor;
        add_edge(shape, last, next);
        last = next;
    }
}

static void add_outline(const struct shape *shape, struct cursor *path, uint32_t knots)
{
    struct knot first = take_knot(shape, path), last = first;
    while (--knots > 0) {
        struct knot next = take_knot(shape, path);
        add_curve(shape, last, next);
        last = next;
    }
    add_curve(shape, last, first);
}

static float combine(enum operation operation, float old, float added)
{
    if (operation == INTERSECT)
        return old * added;
    if (operation == SUBTRACT)
        return old * (1 - added);
    return old + added - (operation == EXCLUDE ? 2.0F : 1.0F) * old * added;
}

/* Joins the outlines added so far to the cover, by the even-odd rule, and forgets them. */
static void join_outlines(const struct shape *shape, enum operation operation, bool is_first)
{
    document_charge(shape->document, (int64_t)shape->width * shape->height);
    float start = operation == SUBTRACT || operation == INTERSECT ? 1.0F : 0.0F;
    float *change = shape->changes, *cover = shape->cover;
    for (int y = 0; y < shape->height; y++, change++) {
        float winding = 0;
        for (int x = 0; x < shape->width; x++, cover++) {
            winding += *change++;
            float added = fabsf(winding - 2 * roundf(winding / 2));
            *cover = combine(operation, is_first ? start : *cover, added);
        }
    }
    memset(shape->changes, 0, (size_t)(change - shape->changes) * sizeof *change);
}

/* False if the path has no outline, and so hides nothing. */
static bool draw_path(const struct shape *shape, struct cursor path)
{
    enum operation pending = CONTINUE;
    int joined = 0;
    while (path.rest.size >= RECORD_BYTES) {
        struct cursor record = cursor_part(&path, RECORD_BYTES, "a vector mask");
        uint32_t selector = cursor_big(&record, SHORT);
        uint32_t knots = cursor_big(&record, SHORT);
        enum operation operation = (int16_t)cursor_big(&record, SHORT);
        if ((selector != CLOSED_OUTLINE && selector != OPEN_OUTLINE) || knots == 0)
            continue;
        if (operation != CONTINUE && pending != CONTINUE)
            join_outlines(shape, pending, joined++ == 0);
        if (operation != CONTINUE || pending == CONTINUE)
            pending = operation == CONTINUE ? COMBINE : operation;
        add_outline(shape, &path, knots);
    }
    if (pending != CONTINUE)
        join_outlines(shape, pending, joined++ == 0);
    return joined > 0;
}

void psd_apply_path(struct psd *psd, struct cursor path, const rm_image *image,
                    struct image_box box)
{
    cursor_take(&path, LONG); /* its version */
    bool inverted = cursor_big(&path, LONG) & INVERTED;
    size_t count = (size_t)image->width * (size_t)image->height;
    size_t size = (2 * count + (size_t)image->height) * sizeof(float);
    float *cover = memset(bytes_reuse(psd->planes, size), 0, size);
    struct shape shape = {&psd->document, box, image->width, image->height, cover + count, cover};
    if (!draw_path(&shape, path))
        return;
    for (size_t i = 0; i < count; i++) {
        uint8_t *alpha = &image->pixels[i * RM_PIXEL_BYTES + ALPHA];
        *alpha = (uint8_t)lroundf((float)*alpha * (inverted ? 1 - cover[i] : cover[i]));
    }
}
