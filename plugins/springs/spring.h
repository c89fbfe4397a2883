/* One bone on a spring, stepped through time. It knows nothing of packs: the caller says where the
 * animation puts the bone at each moment. pipelines/pack/springs.lua says what the settings mean.
 * Steps are implicit, so no setting makes it blow up. */
#pragma once

#include <rigpack.h>

enum setting {
    FREQUENCY,
    DAMPING,
    DRAG,
    INERTIA,
    HANG,
    HANG_TURN,
    WIND,
    GRAVITY,
    AIR,
    MIX,
    SETTING_COUNT
};

/* The ways in which a bone can give: in radians, in pixels of the rig, and as a share of itself. */
enum freedom {
    SWING,
    SWAY_X,
    SWAY_Y,
    STRETCH,
    FREEDOM_COUNT
};

struct point {
    double x, y;
};

struct spring {
    struct point tip; /* in the bone's own space */
    double lever;     /* how far out its weight is, in lengths of `tip` */
    double low, high; /* of the swing */
    double floor;     /* the y below which the tip does not go */
    double top_speed;
    rig_matrix rest;
};

/* Where the animation has the bone and its parent, and the settings then. */
struct moment {
    rig_matrix bone, parent;
    double settings[SETTING_COUNT];
};

struct motion {
    double offsets[FREEDOM_COUNT]; /* from the animated pose */
    double speeds[FREEDOM_COUNT];  /* through the air */
};

void spring_step(const struct spring *spring, const struct moment *from, const struct moment *to,
                 double seconds, struct motion *motion);

/* The offsets as keys hold them: a swing in degrees, and that and the sway in the parent's space.
 */
void spring_in_parent(const struct spring *spring, const struct moment *moment,
                      double offsets[FREEDOM_COUNT]);
