/* Ground contact: keeps a character's body on the ground, and its picture on its body. It is an
 * optional part of librigpack, and no physics engine: gravity and speed are the game's.
 *
 *     rig_world world = { .tiles = level, .obstacles = platforms, .obstacle_count = 3 };
 *     rig_actor hero = { .box = { x, y, 10 * RIG_UNIT, 24 * RIG_UNIT }, .step = 4 * RIG_UNIT };
 *
 *     // every tick
 *     rig_move_obstacle(&world, 0, drift, 0, &hero, 1);
 *     fall = hero.grounded.kind != RIG_AIR ? GRAVITY : fall + GRAVITY;
 *     rig_move_actor(&world, &hero, run, fall);
 *
 * Positions are integers, RIG_UNIT to the pixel, with y down. Boxes are half-open, so two that
 * abut do not touch and nothing needs an air gap. The caller owns all memory, and may change any
 * field between calls. Zero is the default for every field.
 */
#ifndef RIGGROUND_H
#define RIGGROUND_H

#include "rigpack.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef RIGPACK_SHARED
#pragma GCC visibility push(default)
#endif

#define RIG_UNIT 4096

/* No edge of a box may lie further from 0 than this: 262,144 pixels. */
#define RIG_RANGE (1 << 30)

typedef struct rig_point {
    int32_t x, y;
} rig_point;

typedef struct rig_box {
    int32_t x, y, width, height;
} rig_box;

int rig_boxes_touch(rig_box first, rig_box second);

/* Obstacles ---------------------------------------------------------------------------------- */

enum {
    RIG_SIDE_LEFT = 1,
    RIG_SIDE_RIGHT = 2,
    RIG_SIDE_TOP = 4,
    RIG_SIDE_BOTTOM = 8
};

/* The usual bits of a board's mask; the others are the game's. */
enum {
    RIG_BOARD_NORMAL = 1,     /* an actor drops through by ignoring this bit */
    RIG_BOARD_SCAFFOLD = 2,   /* for those who climb: most actors ignore it */
    RIG_BOARD_NO_DROPPING = 4 /* which no actor should ignore */
};

typedef enum rig_ground_kind {
    RIG_AIR,       /* nothing; an obstacle of this kind is switched off */
    RIG_BLOCK,     /* stops what crosses one of its solid sides from outside */
    RIG_BARRICADE, /* solid in one direction: it also lifts out what has sunk into it */
    RIG_BOARD      /* a thin floor that holds only what comes from above */
} rig_ground_kind;

/* The shape of a barricade's or a board's solid side, from left to right or from top to bottom.
 * Heights count from the opposite side of its box. */
typedef struct rig_surface {
    const int32_t *heights;
    int32_t count;
    int32_t stepped; /* each height holds up to the next, instead of a line from edge to edge */
} rig_surface;

typedef struct rig_obstacle {
    int32_t kind; /* a rig_ground_kind */
    rig_box box;
    uint32_t open;   /* of a block: the sides that are not solid */
    uint32_t facing; /* of a barricade: its solid side; by default the top */
    uint32_t mask;   /* of a board; by default RIG_BOARD_NORMAL */
    rig_surface surface;
    rig_point fraction; /* of a pixel that rig_move_obstacle still owes */
    void *user;
} rig_obstacle;

/* A cell holds 0 for air. Any other value is a solid block, or where there are `kinds` an index
 * into them, counting from 1: an obstacle whose box is taken to be the cell. */
typedef struct rig_tiles {
    const uint8_t *cells; /* row by row */
    int32_t columns, rows;
    rig_box first; /* the top left cell */
    const rig_obstacle *kinds;
    int32_t kind_count;
} rig_tiles;

typedef struct rig_world {
    rig_tiles tiles;
    rig_obstacle *obstacles;
    int32_t obstacle_count;
} rig_world;

/* Actors ------------------------------------------------------------------------------------- */

typedef struct rig_ground {
    int32_t kind;           /* a rig_ground_kind */
    int32_t obstacle, tile; /* one is an index and the other -1, unless the kind is RIG_AIR */
    float normal_x, normal_y;
    void *user;
} rig_ground;

typedef struct rig_actor {
    rig_box box;
    int32_t step;     /* how far it steps up, and follows the ground down, without leaving it */
    uint32_t ignored; /* it falls through a board whose mask has no other bits */

    /* Results. */
    rig_ground grounded;
    uint32_t blocked; /* its sides that were stopped in the last move */
    int32_t crushed;  /* since its last move, an obstacle pushed it against another */
} rig_actor;

/* Moves along x and then y, as far as the world allows, at any speed. Both functions give 0, and
 * move nothing, if a box is malformed or would pass RIG_RANGE. */
int rig_move_actor(const rig_world *world, rig_actor *actor, int32_t dx, int32_t dy);

/* Moves an obstacle by whole pixels and keeps the fraction. On each axis in turn, it pushes the
 * actors in its way and carries those that stand on it. */
int rig_move_obstacle(rig_world *world, int index, int32_t dx, int32_t dy, rig_actor *actors,
                      int actor_count);

/* A box rests on the highest point under it, so on a slope its feet need to reach down. */
typedef struct rig_stance {
    float sink;    /* pixels by which to lower the hips */
    float feet[2]; /* pixels from the bottom of the box down to the ground under each foot */
    int narrow;    /* a foot has no ground in reach: play a narrow stance instead of using IK */
} rig_stance;

/* `feet` are pixels from the middle of the box; `reach` is how far a foot may be lowered. */
rig_stance rig_stand(const rig_world *world, const rig_actor *actor, const float feet[2],
                     float reach);

/* The same for a figure that is drawn at the actor, after rig_walk: finds where its feet are, and
 * sets its `sink` and `ground`. */
rig_stance rig_stand_figure(const rig_world *world, const rig_actor *actor, const rig_pack *pack,
                            rig_figure *figure, float reach);

/* Pictures ----------------------------------------------------------------------------------- */

/* The nearest pixel. Round everything through this, and each pixel is equally wide to cross. */
int32_t rig_to_pixel(int32_t units);

typedef enum rig_anchor {
    RIG_AT_ACTOR, /* the middle of the bottom of its box */
    RIG_AT_PREVIOUS,
    RIG_AT_WORLD,
    RIG_AT_VIEWPORT
} rig_anchor;

typedef struct rig_sprite {
    int32_t anchor; /* a rig_anchor */
    rig_point offset;
    float depth; /* for parallax in the world: 0 moves with it, 1 stays with the viewport */
} rig_sprite;

/* Writes each sprite's pixel in a viewport whose top left corner is at `camera`. Anchor and offset
 * are rounded apart, so sprites on one actor never shift against each other. */
void rig_place_sprites(rig_point camera, const rig_actor *actor, const rig_sprite *sprites,
                       int count, rig_point *pixels);

/* Puts the quads of a pixel rig, posed at the origin, on whole pixels and moves them to `pixel`. */
void rig_place_quads(rig_quad *quads, int count, rig_point pixel);

/* The same for a list that has shapes, from shape `first` on. What bends or is clipped is moved,
 * but not rounded. */
void rig_place_triangles(rig_triangles *list, int first, rig_point pixel);

/* Keeps a rectangle of a quad, in pixels of its untrimmed image, so that the cut turns and flips
 * with it. Gives 0 if nothing is left. The quad of a mesh cannot be cut: use clipping for that. */
int rig_crop_quad(const rig_pack *pack, rig_quad *quad, float left, float top, float right,
                  float bottom);

#ifdef RIGPACK_SHARED
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
