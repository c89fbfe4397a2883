/* Finds one figure again in others: as a whole, and by the parts that say where it stands. */
#include "stance.h"

#include <math.h>

/* Each search uses the smallest level that has at least this side. */
enum {
    SEARCH_SIDE = 10, /* every offset of the whole is tried here */
    ROUGH_SIDE = 40,  /* and the best is followed up to here, or to the full figure */
    HIPS_SIDE = 20,
    FEET_SIDE = 50
};

/* Rows of a figure, as shares of its height. */
struct band {
    double from, to;
};

static const struct band WHOLE = {0, 1}, HIPS = {0.68, 0.92}, ANKLES = {0.85, 1};

/* Two figures at one level. */
struct pair {
    const struct pyramid *fixed, *moving;
    int level;
};

/* Where the corner of the fixed figure lies in the other, in pixels of their finest level. */
struct place {
    double dx, dy;
};

static const rm_image *fixed_of(struct pair pair)
{
    return &pair.fixed->levels[pair.level];
}

static const rm_image *moving_of(struct pair pair)
{
    return &pair.moving->levels[pair.level];
}

static struct pair at_side(struct pair pair, int side)
{
    return (struct pair){pair.fixed, pair.moving, pyramid_level_for(pair.fixed, side)};
}

static struct offset offset_of(struct pair pair, struct place place)
{
    return (struct offset){(int)lround(ldexp(place.dx, -pair.level)),
                           (int)lround(ldexp(place.dy, -pair.level))};
}

static struct place place_of(struct pair pair, double dx, double dy)
{
    return (struct place){ldexp(dx, pair.level), ldexp(dy, pair.level)};
}

static struct image_box box_of(struct pair pair, struct band band)
{
    double rows = ldexp(pair.fixed->levels[0].height, -pair.level);
    return (struct image_box){0, (int)(band.from * rows), fixed_of(pair)->width,
                              (int)ceil(band.to * rows)};
}

static double share_agreeing(struct pair pair, struct band band, struct offset at)
{
    struct image_box part = box_of(pair, band);
    float all = pyramid_agreement(fixed_of(pair), part, fixed_of(pair), 0, 0);
    float found = pyramid_agreement(fixed_of(pair), part, moving_of(pair), at.dx, at.dy);
    return all > 0 ? found / all : 0;
}

static struct place peak_near(struct pair pair, struct band band, struct offset at)
{
    struct image_box part = box_of(pair, band);
    return place_of(pair, at.dx + search_fraction(fixed_of(pair), part, moving_of(pair), at, true),
                    at.dy + search_fraction(fixed_of(pair), part, moving_of(pair), at, false));
}

/* With the point of the other's canvas at which the fixed canvas has its corner. */
static rm_value describe_place(rm_call *call, struct pair pair, struct place place)
{
    const struct pyramid *fixed = pair.fixed, *moving = pair.moving;
    rm_value part = rm_new_table(call);
    rm_set(call, part, "x",
           rm_number(moving->left + (place.dx - fixed->left / fixed->step) * moving->step));
    rm_set(call, part, "y",
           rm_number(moving->top + (place.dy - fixed->top / fixed->step) * moving->step));
    return part;
}

static rm_value describe(rm_call *call, struct pair pair, struct place place, double share)
{
    rm_value part = describe_place(call, pair, place);
    rm_set(call, part, "share", rm_number(share));
    return part;
}

static struct offset search_whole(struct pair finest)
{
    struct pair pair = at_side(finest, SEARCH_SIDE);
    const rm_image *a = fixed_of(pair), *b = moving_of(pair);
    struct image_box half_overlaps = {-a->width / 2, -a->height / 2, b->width - a->width / 2 + 1,
                                      b->height - a->height / 2 + 1};
    struct offset offset = search_all(a, box_of(pair, WHOLE), b, half_overlaps);
    while (pair.level-- > finest.level) {
        offset = (struct offset){offset.dx * 2, offset.dy * 2};
        offset = search_climb(fixed_of(pair), box_of(pair, WHOLE), moving_of(pair), offset);
    }
    return offset;
}

/* A head may lean far from where the body stands, so the hips are also found on their own. */
static rm_value find_hips(rm_call *call, struct pair pair, struct place body)
{
    struct offset whole = offset_of(pair, body);
    int sideways = 1 + fixed_of(pair)->height / 6, upright = 1 + fixed_of(pair)->height / 16;
    struct image_box range = {whole.dx - sideways, whole.dy - upright, whole.dx + sideways + 1,
                              whole.dy + upright + 1};
    struct offset offset = search_all(fixed_of(pair), box_of(pair, HIPS), moving_of(pair), range);
    return describe(call, pair, peak_near(pair, HIPS, offset), share_agreeing(pair, HIPS, offset));
}

static struct stander stander_of(const struct pyramid *pyramid, int level)
{
    return (struct stander){&pyramid->levels[level], ldexp(pyramid->sole, -level)};
}

static void add_stance(rm_call *call, rm_value match, struct pair pair, struct place body,
                       int slack)
{
    struct stance stance =
        stance_find(call, stander_of(pair.fixed, pair.level), stander_of(pair.moving, pair.level),
                    offset_of(pair, body).dy, slack);
    const struct {
        const char *name;
        struct offset at;
    } parts[] = {{"feet", stance.both}, {"left", stance.left}, {"right", stance.right}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        struct place place = place_of(pair, parts[i].at.dx, parts[i].at.dy);
        rm_set(call, match, parts[i].name, describe(call, pair, place, parts[i].at.agreement));
    }
    const struct {
        const char *name;
        double dx;
    } middles[] = {
        {"footing", stance.footing}, {"balance", stance.balance}, {"weight", stance.weight}};
    for (size_t i = 0; i < sizeof middles / sizeof *middles; i++) {
        struct place place = {place_of(pair, middles[i].dx, 0).dx,
                              pair.moving->sole - pair.fixed->sole};
        rm_set(call, match, middles[i].name, describe_place(call, pair, place));
    }
}

static rm_value match_of(rm_call *call, struct pair pair, rm_value options)
{
    bool precise = rm_get(options, "precise").boolean;
    struct pair rough = precise ? pair : at_side(pair, ROUGH_SIDE);
    struct offset offset = search_whole(rough);
    struct place body = peak_near(rough, WHOLE, offset);
    rm_value match = rm_new_table(call);
    rm_set(call, match, "body", describe(call, rough, body, share_agreeing(rough, WHOLE, offset)));
    if (rm_get(options, "parts").boolean) {
        rm_set(call, match, "ankles",
               describe(call, rough, body, share_agreeing(rough, ANKLES, offset)));
        rm_set(call, match, "hips", find_hips(call, at_side(pair, HIPS_SIDE), body));
        add_stance(call, match, precise ? pair : at_side(pair, FEET_SIDE), body, !precise);
    }
    return match;
}

rm_value figure_register(rm_call *call, const rm_value *arguments)
{
    struct comparison comparison = comparison_of(call, arguments);
    rm_value matches = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++) {
        struct pyramid moving = comparison_other(call, &comparison, rm_item(arguments[1], i));
        rm_push(call, matches,
                match_of(call, (struct pair){&comparison.fixed, &moving}, arguments[2]));
    }
    return matches;
}
