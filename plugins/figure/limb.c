/* Finds a limb that the silhouette does not show: two straight bands, end to end, each with an
 * edge along both sides and none along its middle, and an edge round the end. Every pose is tried.
 */
#include "edges.h"

#include <math.h>

enum {
    SAMPLES = 8,  /* along a band */
    CAP_STEP = 2, /* headings between the samples round its end */
    DOWN = HEADINGS / 4,
    LIST_LIMIT = 64
};

#define MIDDLE_WEIGHT 0.5F
#define OUTSIDE_COST 2.0F
#define CAP_WEIGHT 0.35F

struct disc {
    struct spot centre;
    float radius, score;
};

struct discs {
    struct disc list[LIST_LIMIT];
    int count;
};

struct search {
    struct edges edges;
    struct spot ways[HEADINGS];
    struct discs starts, ends, avoid;
    float lift_cost, bend_cost;
};

struct pose {
    struct spot start, middle, end;
    float radius, length, score;
    int heading; /* of the first band */
};

static struct spot moved(const struct search *search, struct spot from, int heading, float distance)
{
    struct spot way = search->ways[heading % HEADINGS];
    return (struct spot){from.x + way.x * distance, from.y + way.y * distance};
}

/* The score of the disc that counts most at a spot. Each fades towards its rim. */
static float score_in(const struct discs *discs, struct spot spot)
{
    float most = 0;
    for (int i = 0; i < discs->count; i++) {
        const struct disc *disc = &discs->list[i];
        float across = spot.x - disc->centre.x, down = spot.y - disc->centre.y;
        float inside = 1 - (across * across + down * down) / (disc->radius * disc->radius);
        most = MAX(most, inside * disc->score);
    }
    return most;
}

static bool is_outside(const struct search *search, struct spot spot)
{
    return image_alpha(search->edges.sketch, (int)(spot.x + 0.5F), (int)(spot.y + 0.5F)) == 0;
}

static float band_score(const struct search *search, struct spot from, int heading,
                        const struct pose *pose)
{
    float sum = 0, sides[2] = {0};
    for (int sample = 1; sample <= SAMPLES; sample++) {
        struct spot middle = moved(search, from, heading, pose->length * (float)sample / SAMPLES);
        for (int side = 0; side < 2; side++) {
            int outwards = heading + DOWN + side * HEADINGS / 2;
            sides[side] +=
                edges_at(&search->edges, moved(search, middle, outwards, pose->radius), heading);
            if (is_outside(search, moved(search, middle, outwards, pose->radius / 2)))
                sum -= OUTSIDE_COST / 2;
        }
        sum -= MIDDLE_WEIGHT * edges_at(&search->edges, middle, heading) +
               score_in(&search->avoid, middle);
    }
    /* One edge alone is any outline. */
    return (sum + sqrtf(sides[0] * sides[1])) / SAMPLES;
}

static float cap_score(const struct search *search, struct spot end, int heading, float radius)
{
    float sum = 0;
    int count = 0;
    for (int turn = -2 * CAP_STEP; turn <= 2 * CAP_STEP; turn += CAP_STEP, count++) {
        int outwards = heading + turn + HEADINGS;
        sum += edges_at(&search->edges, moved(search, end, outwards, radius), outwards + DOWN);
    }
    return CAP_WEIGHT * sum / (float)count + score_in(&search->ends, end);
}

/* From 0 for the same heading to 1 for the opposite. */
static float turn_between(const struct search *search, int first, int second)
{
    return (1 - search->ways[(first - second + HEADINGS) % HEADINGS].x) / 2;
}

static void try_second_bands(const struct search *search, struct pose pose, struct pose *best)
{
    float first = pose.score;
    for (int heading = 0; heading < HEADINGS; heading++) {
        pose.end = moved(search, pose.middle, heading, pose.length);
        float bend = turn_between(search, heading, pose.heading);
        if (is_outside(search, pose.end))
            continue;
        pose.score = first + band_score(search, pose.middle, heading, &pose) / 2 +
                     cap_score(search, pose.end, heading, pose.radius) -
                     search->bend_cost * bend * bend;
        if (pose.score > best->score)
            *best = pose;
    }
}

static void try_poses(const struct search *search, struct disc start, float length,
                      struct pose *best)
{
    struct pose pose = {start.centre, .radius = start.radius, .length = length};
    for (pose.heading = 0; pose.heading < HEADINGS; pose.heading++) {
        pose.middle = moved(search, pose.start, pose.heading, length);
        pose.score = start.score + band_score(search, pose.start, pose.heading, &pose) / 2 -
                     search->lift_cost * turn_between(search, pose.heading, DOWN);
        if (!is_outside(search, pose.middle) && pose.score + 1 > best->score)
            try_second_bands(search, pose, best);
    }
}

static void read_discs(rm_call *call, rm_value list, struct discs *discs)
{
    if (rm_count(list) > LIST_LIMIT)
        rm_fail(call, "a list has more than %d discs", LIST_LIMIT);
    for (; discs->count < (int)rm_count(list); discs->count++) {
        rm_value disc = rm_item(list, discs->count);
        discs->list[discs->count] = (struct disc){
            edges_read_spot(call, disc),
            (float)rm_number_in(call, rm_get(disc, "radius"), 1, SKETCH_SIDE_LIMIT, "a radius"),
            (float)rm_expect(call, rm_get(disc, "score"), RM_NUMBER, "a score").number};
    }
}

static rm_value describe_spot(rm_call *call, struct spot spot)
{
    rm_value table = rm_new_table(call);
    rm_set(call, table, "x", rm_number(spot.x));
    rm_set(call, table, "y", rm_number(spot.y));
    return table;
}

rm_value figure_limb(rm_call *call, const rm_value *arguments)
{
    rm_value options = arguments[1], lengths = rm_get(options, "lengths");
    struct search search = {edges_measure(call, figure_read_sketch(call, arguments[0]))};
    for (int heading = 0; heading < HEADINGS; heading++) {
        double angle = 2 * M_PI * heading / HEADINGS;
        search.ways[heading] = (struct spot){(float)cos(angle), (float)sin(angle)};
    }
    read_discs(call, rm_get(options, "starts"), &search.starts);
    read_discs(call, rm_get(options, "ends"), &search.ends);
    read_discs(call, rm_get(options, "avoid"), &search.avoid);
    search.lift_cost = (float)rm_get(options, "lift_cost").number;
    search.bend_cost = (float)rm_get(options, "bend_cost").number;

    struct pose best = {.score = -INFINITY};
    for (size_t i = 0; i < rm_count(lengths); i++) {
        float length =
            (float)rm_number_in(call, rm_item(lengths, i), 0, SKETCH_SIDE_LIMIT, "a length");
        for (int start = 0; start < search.starts.count; start++)
            try_poses(&search, search.starts.list[start], length, &best);
    }
    if (isinf(best.score))
        return rm_nil();
    rm_value result = rm_new_table(call);
    rm_push(call, result, describe_spot(call, best.start));
    rm_push(call, result, describe_spot(call, best.middle));
    rm_push(call, result, describe_spot(call, best.end));
    rm_set(call, result, "radius", rm_number(best.radius));
    rm_set(call, result, "score", rm_number(best.score));
    return result;
}
