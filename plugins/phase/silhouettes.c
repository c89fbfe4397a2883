/* Measures a loop of frames from its outlines. Those show when the feet are furthest apart and how
 * the sole moves along the ground, but not which foot is which. */
#include <complex.h>

#include "gait.h"
#include "lib/base/images.h"
#include "steps.h"

/* Lengths are in the figure's height. */
#define LEG_BAND 0.2      /* above its lowest point: where the legs' spread is read */
#define SOLE_BAND 0.025   /* above the ground: what touches it */
#define LEAST_PARTING 0.1 /* how much a walk's legs open and close, from the side */
#define LEAST_LIFT 0.02   /* the same, from the front */

/* A step is at least as long as the legs part, and in a run a few times that. */
#define SHORTEST_STEP 0.6
#define LONGEST_STEP 3.0

enum {
    OPAQUE = 128,
    LEAST_FRAMES = 4,
    TRIED_STEPS = 200
};

struct outline {
    int *lows; /* for each column, one past its lowest opaque row; 0 if it has none */
    int width, top, bottom;
    int sole_start, sole_end, sole_count; /* the columns that touch the ground */
    double phase, share;                  /* when the frame begins, and how long it lasts */
};

struct walk {
    struct outline *outlines;
    size_t count;
    int height;
    int sole_line; /* a column that reaches below it touches the ground */
};

/* Around all the frames. Outlines are measured from its corner. */
static struct image_box canvas_of(rm_call *call, rm_value frames)
{
    struct image_box canvas = {0};
    for (size_t i = 0; i < rm_count(frames); i++) {
        struct image_piece piece = images_read_piece(call, rm_item(frames, i));
        if (piece.image.type == RM_NIL)
            continue;
        const rm_image *image = piece.image.image;
        canvas = images_unite(canvas,
                              (struct image_box){piece.left, piece.top, piece.left + image->width,
                                                 piece.top + image->height});
    }
    if (!images_box_is_empty(canvas))
        images_check_size(call, canvas.right - canvas.left, 1);
    return canvas;
}

static struct outline outline_of(rm_call *call, struct image_piece piece, struct image_box canvas)
{
    int width = canvas.right - canvas.left, down = piece.top - canvas.top;
    struct outline outline = {rm_alloc(call, (size_t)width, sizeof(int)), width};
    if (piece.image.type == RM_NIL)
        return outline;
    const rm_image *image = piece.image.image;
    struct image_box box = images_box(image, OPAQUE);
    int *lows = outline.lows + (piece.left - canvas.left);
    for (int y = box.top; y < box.bottom; y++) {
        int end = images_last_shown(image, y, 0, OPAQUE);
        for (int x = images_first_shown(image, y, end, OPAQUE); x < end; x++)
            lows[x] = images_alpha(image, x, y) >= OPAQUE ? down + y + 1 : lows[x];
    }
    if (!images_box_is_empty(box)) {
        outline.top = down + box.top;
        outline.bottom = down + box.bottom;
    }
    return outline;
}

static bool touches(const struct walk *walk, const struct outline *frame, int x)
{
    return x >= frame->sole_start && x < frame->sole_end && frame->lows[x] > walk->sole_line;
}

static void find_sole(const struct walk *walk, struct outline *frame)
{
    for (int x = 0; x < frame->width; x++) {
        if (frame->lows[x] > walk->sole_line) {
            frame->sole_start = frame->sole_count++ == 0 ? x : frame->sole_start;
            frame->sole_end = x + 1;
        }
    }
}

static struct walk walk_of(rm_call *call, rm_value frames, rm_value phases)
{
    struct walk walk = {rm_alloc(call, rm_count(frames), sizeof *walk.outlines), rm_count(frames)};
    struct image_box canvas = canvas_of(call, frames);
    double end = 1, ground = 0;
    for (size_t i = walk.count; i-- > 0;) {
        struct outline *outline = &walk.outlines[i];
        *outline = outline_of(call, images_read_piece(call, rm_item(frames, i)), canvas);
        outline->phase = rm_number_in(call, rm_item(phases, i), 0, end, "a frame's phase");
        outline->share = end - outline->phase;
        end = outline->phase;
        ground = fmax(ground, outline->bottom);
        walk.height = (int)fmax(walk.height, outline->bottom - outline->top);
    }
    walk.sole_line = (int)floor(ground - fmax(SOLE_BAND * walk.height, 1));
    for (size_t i = 0; i < walk.count; i++)
        find_sole(&walk, &walk.outlines[i]);
    return walk;
}

/* How far apart the feet are: across the legs, or from the front, between their two halves. */
static double parting_of(const struct outline *outline, int height, bool from_front)
{
    int left = outline->width, right = 0, lows[SIDES] = {0};
    for (int x = 0; x < outline->width; x++) {
        if (outline->lows[x] > outline->bottom - LEG_BAND * height) {
            left = x < left ? x : left;
            right = x + 1;
        }
    }
    for (int x = left; x < right; x++) {
        if (fabs(x + 0.5 - (left + right) / 2.0) > (right - left) / 6.0) {
            int *low = &lows[2 * x >= left + right];
            *low = (int)fmax(*low, outline->lows[x]);
        }
    }
    return from_front ? fabs((double)lows[LEFT] - lows[RIGHT]) : fmax(right - left, 0);
}

struct rhythm {
    double crest, range, regularity;
};

/* The feet part twice in a cycle. */
static struct rhythm rhythm_of(const struct walk *walk, bool from_front)
{
    double complex wave = 0, bias = 0;
    double mean = 0, squares = 0, low = INFINITY, high = 0;
    for (const struct outline *frame = walk->outlines; frame < walk->outlines + walk->count;
         frame++) {
        double parting = parting_of(frame, walk->height, from_front);
        double complex spin = frame->share * cexp(2 * I * TURN * frame->phase);
        wave += parting * spin;
        bias += spin;
        mean += parting * frame->share;
        squares += parting * parting * frame->share;
        low = fmin(low, parting);
        high = fmax(high, parting);
    }
    wave -= mean * bias;
    return (struct rhythm){fraction_of(carg(wave) / TURN) / 2, high - low,
                           high > low ? 2 * pow(cabs(wave), 2) / (squares - mean * mean) : 0};
}

/* How well each frame's soles land on the next one's, if the ground moves a stride in a cycle. */
static double grip_of(const struct walk *walk, double stride)
{
    double grip = 0, pairs = 0;
    for (size_t i = 0; i < walk->count; i++) {
        const struct outline *frame = &walk->outlines[i];
        const struct outline *next = &walk->outlines[(i + 1) % walk->count];
        int moved = (int)lround(stride * frame->share), both = 0;
        for (int x = frame->sole_start; x < frame->sole_end; x++)
            both += touches(walk, frame, x) && touches(walk, next, x - moved);
        grip += both > 0 ? both / sqrt((double)frame->sole_count * next->sole_count) : 0;
        pairs += frame->sole_count > 0 && next->sole_count > 0;
    }
    return pairs > 0 ? grip / pairs : 0;
}

/* Positive to the right. Whole pixels make equal scores, of which it takes the middle. */
static double stride_of(const struct walk *walk, double parting, double *best_grip)
{
    double first = 0, last = 0;
    *best_grip = 0;
    for (int tried = -TRIED_STEPS; tried <= TRIED_STEPS; tried++) {
        double step = LONGEST_STEP * tried / TRIED_STEPS, stride = 2 * step * parting;
        double grip = fabs(step) >= SHORTEST_STEP ? grip_of(walk, stride) : 0;
        if (grip > *best_grip) {
            *best_grip = grip;
            first = stride;
        }
        last = grip == *best_grip && stride * first > 0 ? stride : last;
    }
    return (first + last) / 2;
}

static rm_value foot_at(rm_call *call, double plant)
{
    rm_value foot = rm_new_table(call);
    rm_set(call, foot, "plant", rm_number(plant));
    rm_set(call, foot, "mid_stance", rm_number(fraction_of(plant + 0.25)));
    rm_set(call, foot, "by_harmonic", rm_number(fraction_of(plant + 0.25)));
    return foot;
}

rm_value phase_measure_frames(rm_call *call, const rm_value *arguments)
{
    struct walk walk = walk_of(call, arguments[0], arguments[1]);
    bool from_front = arguments[2].boolean;
    rm_value result = rm_new_table(call);
    rm_set(call, result, "in_place", rm_boolean(true));
    rm_set(call, result, "confidence", rm_number(0));
    if (walk.count < LEAST_FRAMES || walk.height == 0)
        return result;

    struct rhythm rhythm = rhythm_of(&walk, from_front);
    double least = (from_front ? LEAST_LIFT : LEAST_PARTING) * walk.height, grip = 0;
    double confidence =
        fmin(ramp(rhythm.regularity, 0.4, 0.8), ramp(rhythm.range / least, 0.5, 1.5));
    rm_set(call, result, "confidence", rm_number(confidence));
    if (confidence < LEAST_CONFIDENCE)
        return result;
    rm_set(call, result, "sides", rm_string("undecided"));
    rm_set(call, result, "left", foot_at(call, rhythm.crest));
    rm_set(call, result, "right", foot_at(call, rhythm.crest + 0.5));
    double stride = from_front ? 0 : stride_of(&walk, rhythm.range, &grip);
    if (grip >= LEAST_CONFIDENCE) {
        rm_set(call, result, "stride", rm_number(fabs(stride)));
        rm_set(call, result, "heading_deg", rm_number(copysign(90, stride)));
    }
    return result;
}
