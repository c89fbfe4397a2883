#include "weld.h"

/* Corners are numbered through all of the net's triangles, and joined into sets. */
static int leader_of(int *leaders, int corner)
{
    while (leaders[corner] != corner)
        corner = leaders[corner] = leaders[leaders[corner]];
    return corner;
}

static void join(int *leaders, int first, int second)
{
    first = leader_of(leaders, first);
    second = leader_of(leaders, second);
    leaders[first > second ? first : second] = first > second ? second : first;
}

static bool shows_paint(const struct shape *shape, const struct spot ends[2], int *cells)
{
    int count = net_cells(shape, ends, 2, cells);
    for (int i = 0; i < count; i++) {
        if (shape->paints[cells[i]] != BLANK)
            return true;
    }
    return false;
}

static int next_corner(int corner)
{
    return corner - corner % CORNERS + (corner + 1) % CORNERS;
}

static int *join_corners(const struct shape *shape, const struct net *net)
{
    int count = net->count * CORNERS;
    int *leaders = rm_alloc(shape->call, (size_t)count, sizeof *leaders);
    int *cells = rm_alloc(shape->call, (size_t)shape->count, sizeof *cells);
    for (int corner = 0; corner < count; corner++)
        leaders[corner] = corner;
    for (int corner = 0; corner < count; corner++) {
        const struct spot *corners = net->triangles[corner / CORNERS].corners;
        const struct spot ends[] = {corners[corner % CORNERS], corners[(corner + 1) % CORNERS]};
        for (int other = 0; other < corner / CORNERS; other++) {
            int side = net_side(&net->triangles[other], ends[1], ends[0]);
            if (side >= 0 && shows_paint(shape, ends, cells)) {
                join(leaders, corner, next_corner(other * CORNERS + side));
                join(leaders, next_corner(corner), other * CORNERS + side);
            }
        }
    }
    return leaders;
}

static bool is_nearer(const struct shape *shape, const struct vertex *vertex, int cell)
{
    return shape_squared_distance(vertex->spot, shape_spot(shape, cell)) <
           shape_squared_distance(vertex->spot, shape_spot(shape, vertex->anchor));
}

struct mesh weld_mesh(const struct shape *shape, const struct net *net)
{
    size_t count = (size_t)net->count * CORNERS;
    int *leaders = join_corners(shape, net), *numbers = rm_alloc(shape->call, count, sizeof(int));
    struct mesh mesh = {rm_alloc(shape->call, count, sizeof(struct vertex)),
                        rm_alloc(shape->call, count, sizeof(int))};
    for (int corner = 0; corner < (int)count; corner++) {
        const struct triangle *triangle = &net->triangles[corner / CORNERS];
        int leader = leader_of(leaders, corner), anchor = triangle->anchors[corner % CORNERS];
        if (!triangle->is_painted)
            continue;
        if (leader == corner) {
            numbers[corner] = mesh.vertex_count++;
            mesh.vertices[numbers[corner]] =
                (struct vertex){triangle->corners[corner % CORNERS], anchor};
        }
        if (is_nearer(shape, &mesh.vertices[numbers[leader]], anchor))
            mesh.vertices[numbers[leader]].anchor = anchor;
        mesh.corners[mesh.corner_count++] = numbers[leader];
    }
    return mesh;
}
