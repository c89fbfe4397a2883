#include "refine.h"

#include <math.h>

#define LOOSEST 2.9     /* slacks from the paint that a triangle may reach */
#define PARTING 0.004   /* a difference of pull at which two places move apart */
#define TOLERANCE 0.018 /* how far a cell may stray for each radian, in widths of the joint... */
#define LEAST_TOLERANCE 0.3 /* ...and in cells */
#define BOW 0.7 /* of a side's length, if a whole joint lay along it and were bent far */

enum {
    OUTLINE_POINT_LIMIT = 600, /* so that dust leaves points over for the bends */
    TESTED_CELLS = 300,        /* of one triangle, for how well it follows */
    RIM_BONUS = 2,             /* on the squared distance: a point of the outline does more good */
    FINEST = 4                 /* the squared cells between points, but in a gap */
};

enum place {
    NEAR_PAINT,
    ON_RIM, /* where the outline should run: a slack from the paint, or down the middle of a gap */
    FAR_OFF
};

enum fault {
    LOOSE,
    BRIDGING,
    COARSE,
    SLIVER
};

struct judge {
    const struct shape *shape;
    const struct pulls *pulls;
    uint8_t *places, *marks;
    int *cells, *painted, *island; /* of the triangle in hand */
    int cell_count, painted_count;
};

static bool is_inside_border(const struct shape *shape, struct spot spot)
{
    return spot.x > 0 && spot.y > 0 && spot.x < shape->width - 1 && spot.y < shape->height - 1;
}

static struct vertex vertex_of(const struct triangle *triangle, int corner)
{
    return (struct vertex){triangle->corners[corner], triangle->anchors[corner]};
}

static bool move_apart(const struct pulls *pulls, int first, int second)
{
    return pulls_difference(pulls, (struct vertex){shape_spot(pulls->shape, first), first},
                            (struct vertex){shape_spot(pulls->shape, second), second}) > PARTING;
}

static bool is_in_gap(const struct pulls *pulls, const int *nearest, int cell)
{
    const int FAR_APART = 4; /* squared cells; nearer ones are one stretch of the outline */
    for (int i = 0; i < NEIGHBOURS / 2; i++) {
        int own = nearest[cell], other = nearest[cell + pulls->shape->steps[i]];
        if (shape_squared_gap(pulls->shape, own, other) >= FAR_APART &&
            move_apart(pulls, own, other))
            return true;
    }
    return false;
}

static uint8_t *find_places(const struct pulls *pulls)
{
    const struct shape *shape = pulls->shape;
    const int *nearest = shape_nearest(shape, shape->paints, FAINT);
    uint8_t *places = rm_alloc(shape->call, (size_t)shape->count, 1);
    for (int cell = 0; cell < shape->count; cell++) {
        if (shape->paints[cell] != BLANK)
            continue;
        double away = sqrt((double)shape_squared_gap(shape, cell, nearest[cell]));
        if (away > LOOSEST * shape->slack)
            places[cell] = FAR_OFF;
        else if (away < shape->slack + 1 &&
                 (away >= shape->slack || is_in_gap(pulls, nearest, cell)))
            places[cell] = ON_RIM;
    }
    return places;
}

static int nearest_of(const struct shape *shape, const int *cells, int count, struct spot spot)
{
    int nearest = cells[0];
    int64_t least = INT64_MAX;
    for (int i = 0; i < count; i++) {
        int64_t distance = shape_squared_distance(shape_spot(shape, cells[i]), spot);
        if (distance < least) {
            least = distance;
            nearest = cells[i];
        }
    }
    return nearest;
}

static bool is_loose(const struct judge *judge)
{
    for (int i = 0; i < judge->cell_count; i++) {
        if (judge->places[judge->cells[i]] == FAR_OFF)
            return true;
    }
    return false;
}

/* Whether it shows patches of paint that are not joined within it, and move apart. */
static bool is_bridging(const struct judge *judge)
{
    const struct shape *shape = judge->shape;
    for (int i = 0; i < judge->painted_count; i++)
        judge->marks[judge->painted[i]] = 1;
    int first_count = shape_take_island(shape, judge->marks, judge->painted[0], judge->island);
    int *other = judge->island + first_count;
    bool parts = false;
    for (int i = 0; i < judge->painted_count; i++) {
        if (!judge->marks[judge->painted[i]])
            continue;
        int count = shape_take_island(shape, judge->marks, judge->painted[i], other);
        parts = parts || move_apart(judge->pulls, judge->island[0], other[0]) ||
                move_apart(judge->pulls, judge->island[first_count - 1], other[count - 1]);
    }
    return parts;
}

/* How far a cell is from where it should be, for each radian that a bone turns: the triangle
 * carries it with its corners, whose pulls are not its own. */
static double stray_of(const struct pulls *pulls, const struct triangle *triangle, int bone,
                       int cell)
{
    const struct spot *corners = triangle->corners;
    struct spot spot = shape_spot(pulls->shape, cell);
    struct point joint = pulls->skeleton->bones[bone].joint, sum = {0, 0};
    double own = pulls_at(pulls, bone, (struct vertex){spot, cell});
    for (int i = 0; i < CORNERS; i++) {
        int64_t share = net_area(corners[(i + 1) % CORNERS], corners[(i + 2) % CORNERS], spot);
        double excess = (double)share * (pulls_at(pulls, bone, vertex_of(triangle, i)) - own);
        sum.x += excess * (corners[i].x - joint.x);
        sum.y += excess * (corners[i].y - joint.y);
    }
    return sqrt(sum.x * sum.x + sum.y * sum.y) /
           (double)net_area(corners[0], corners[1], corners[2]);
}

static bool is_coarse(const struct judge *judge, const struct triangle *triangle)
{
    const struct pulls *pulls = judge->pulls;
    int stride = 1 + judge->painted_count / TESTED_CELLS;
    for (int bone = 0; bone < pulls->skeleton->count; bone++) {
        double tolerance = fmax(TOLERANCE * pulls->widths[bone], LEAST_TOLERANCE);
        for (int i = 0; pulls->widths[bone] > 0 && i < judge->painted_count; i += stride) {
            int cell = judge->painted[i];
            if (judge->shape->paints[cell] == SOLID &&
                stray_of(pulls, triangle, bone, cell) > tolerance)
                return true;
        }
    }
    return false;
}

/* Whether a bend would bow one of its sides by more than its height, and so turn it over. */
static bool is_sliver(const struct judge *judge, const struct triangle *triangle)
{
    const struct spot *corners = triangle->corners;
    for (int i = 0; i < CORNERS; i++) {
        int next = (i + 1) % CORNERS;
        double rise =
            pulls_difference(judge->pulls, vertex_of(triangle, i), vertex_of(triangle, next));
        if (BOW * rise * (double)shape_squared_distance(corners[i], corners[next]) >
            (double)net_area(corners[0], corners[1], corners[2]))
            return true;
    }
    return false;
}

static void survey(struct judge *judge, struct triangle *triangle)
{
    const struct shape *shape = judge->shape;
    judge->cell_count = net_cells(shape, triangle->corners, CORNERS, judge->cells);
    judge->painted_count = 0;
    for (int i = 0; i < judge->cell_count; i++) {
        if (shape->paints[judge->cells[i]] != BLANK)
            judge->painted[judge->painted_count++] = judge->cells[i];
    }
    triangle->is_judged = true;
    triangle->is_painted = judge->painted_count > 0;
    for (int i = 0; triangle->is_painted && i < CORNERS; i++)
        triangle->anchors[i] =
            nearest_of(shape, judge->painted, judge->painted_count, triangle->corners[i]);
}

/* How good a place in a triangle is for a point that mends a fault; 0 if it is no good. */
static int64_t merit_of(const struct judge *judge, const struct triangle *triangle, int cell,
                        enum fault fault)
{
    struct spot spot = shape_spot(judge->shape, cell);
    bool is_on_rim = judge->places[cell] == ON_RIM;
    bool is_painted = judge->shape->paints[cell] != BLANK;
    bool is_fit = is_on_rim || fault == SLIVER || (fault == COARSE && is_painted);
    if (!is_fit || !is_inside_border(judge->shape, spot) || !net_circle_holds(triangle, spot))
        return 0;
    int64_t room = INT64_MAX;
    for (int i = 0; i < CORNERS; i++) {
        int64_t distance = shape_squared_distance(triangle->corners[i], spot);
        room = distance < room ? distance : room;
    }
    if (room < FINEST && fault != BRIDGING)
        return 0;
    return is_on_rim ? RIM_BONUS * room : room;
}

static bool mend(const struct judge *judge, struct net *net, const struct triangle *triangle,
                 enum fault fault)
{
    int best = NO_CELL;
    int64_t most = 0;
    for (int i = 0; i < judge->cell_count; i++) {
        int64_t merit = merit_of(judge, triangle, judge->cells[i], fault);
        if (merit > most) {
            most = merit;
            best = judge->cells[i];
        }
    }
    if (best != NO_CELL)
        net_add(net, shape_spot(judge->shape, best));
    return best != NO_CELL;
}

static void improve(const struct judge *judge, struct net *net, const struct triangle *triangle)
{
    if (net->point_count < OUTLINE_POINT_LIMIT && is_loose(judge) &&
        mend(judge, net, triangle, LOOSE))
        return;
    if (is_bridging(judge) && mend(judge, net, triangle, BRIDGING))
        return;
    if (is_coarse(judge, triangle) && mend(judge, net, triangle, COARSE))
        return;
    if (is_sliver(judge, triangle))
        mend(judge, net, triangle, SLIVER);
}

/* Taking the largest first spreads the points evenly, also when they run out. */
static struct triangle *next_to_judge(const struct net *net)
{
    struct triangle *largest = NULL;
    int64_t most = 0;
    for (int i = 0; i < net->count; i++) {
        const struct spot *corners = net->triangles[i].corners;
        if (!net->triangles[i].is_judged && net_area(corners[0], corners[1], corners[2]) > most) {
            most = net_area(corners[0], corners[1], corners[2]);
            largest = &net->triangles[i];
        }
    }
    return largest;
}

struct net refine_net(const struct pulls *pulls)
{
    const struct shape *shape = pulls->shape;
    size_t count = (size_t)shape->count;
    struct judge judge = {.shape = shape,
                          .pulls = pulls,
                          .places = find_places(pulls),
                          .marks = rm_alloc(shape->call, count, 1),
                          .cells = rm_alloc(shape->call, count, sizeof(int)),
                          .painted = rm_alloc(shape->call, count, sizeof(int)),
                          .island = rm_alloc(shape->call, count, sizeof(int))};
    struct net net = net_new(shape);
    for (struct triangle *triangle; (triangle = next_to_judge(&net));) {
        survey(&judge, triangle);
        if (triangle->is_painted && net.point_count < POINT_LIMIT)
            improve(&judge, &net, triangle);
    }
    return net;
}
