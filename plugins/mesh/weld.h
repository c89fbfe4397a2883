/* Makes a mesh of a net's painted triangles. Two share their vertices only where paint crosses the
 * side between them, so a point in a narrow gap becomes a vertex for each bank. */
#pragma once

#include "net.h"
#include "pull.h"

/* The call owns its lists. */
struct mesh {
    struct vertex *vertices;
    int *corners; /* three vertices for each triangle */
    int vertex_count, corner_count;
};

struct mesh weld_mesh(const struct shape *shape, const struct net *net);
