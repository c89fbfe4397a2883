/* librigpack poses the characters that rigmill packs. C99; it needs libc, and zlib to inflate.
 *
 *     rig_pack *pack;
 *     rig_error error;
 *     if (rig_load(&pack, (rig_bytes){ file, file_size }, &error) != RIG_OK)
 *         die(error.message);
 *     for (int i = 0; i < rig_count(pack, RIG_PAGES); i++)
 *         textures[i] = load_png(rig_page(pack, i).png);
 *
 *     // every frame
 *     time = rig_clip_time(pack, walk, time + elapsed);   // walk = rig_find_clip(pack, "walk")
 *     rig_pose_desc desc = { .clip = walk, .seconds = time, .x = 320, .y = 200, .mirror = -1 };
 *     rig_pose(pack, &desc, bones);                       // rig_count(pack, RIG_BONES) matrices
 *     int count = rig_draw(pack, &desc, bones, quads);    // rig_count(pack, RIG_SLOTS) quads
 *     for (int i = 0; i < count; i++)
 *         draw_quad(textures[quads[i].page], &quads[i]);
 *
 * State.    There is none to keep in step: a pose follows from its rig_pose_desc alone. A character
 *           is that struct and a matrix for each bone. Clips and skins are those of the same pack.
 *           For fades, queues and states, a player from rigplayer.h fills the struct in.
 * Space.    x runs right and y down, in pixels. Angles are degrees, clockwise. The origin is on
 *           the ground between the feet.
 * Memory.   Posing allocates nothing and writes only to the arrays that it is given.
 * Threads.  An open pack is read-only and there is no global state, so any number of threads may
 *           pose from one pack at once.
 * Failure.  Opening checks everything, once. Nothing after it can fail on a pack's content.
 * NaN.      A time, distance, heading, target or override that is NaN or infinite moves nothing,
 *           and is not kept in a rig_figure, a rig_gait or a matrix.
 */
#ifndef RIGPACK_H
#define RIGPACK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The shared library is built with this, and exports only what its public headers declare. */
#ifdef RIGPACK_SHARED
#pragma GCC visibility push(default)
#endif

/* The newest pack format that this library reads. */
#define RIG_FORMAT_VERSION 2

typedef struct rig_pack rig_pack;
typedef struct rig_clip rig_clip;
typedef struct rig_skin rig_skin;
typedef struct rig_tool rig_tool;

typedef struct rig_bytes {
    const void *data;
    size_t size;
} rig_bytes;

/* Opening ------------------------------------------------------------------------------------ */

typedef enum rig_status {
    RIG_OK,
    RIG_NOT_A_PACK,
    RIG_NEWER,      /* a later format version, or a required chunk that this library lacks */
    RIG_CUT,        /* the file ends early */
    RIG_DAMAGED,    /* a checksum, a stream or a table is wrong */
    RIG_TOO_LARGE,  /* past a limit of the format */
    RIG_COMPRESSED, /* rig_open was given a pack that has not been inflated */
    RIG_NO_MEMORY,
    RIG_NOT_RIGID /* a call that gives quads was given a pack that needs rig_draw_triangles */
} rig_status;

/* Wherever one is asked for, it may be NULL. */
typedef struct rig_error {
    rig_status status;
    char message[188]; /* the cause and the mend */
} rig_error;

/* The easy way: inflates and opens a file's bytes, which may be freed afterwards, with malloc. */
rig_status rig_load(rig_pack **pack, rig_bytes file, rig_error *error);
void rig_free(rig_pack *pack);

/* The same in memory of your own. Inflating gives a pack whose chunks are all stored plain. */
rig_status rig_inflated_size(rig_bytes file, size_t *size, rig_error *error);
rig_status rig_inflate(rig_bytes file, void *plain, size_t size, rig_error *error);

/* `memory` is aligned as malloc's is. It and `plain` must outlive the pack; there is no close. */
rig_status rig_open_size(rig_bytes plain, size_t *size, rig_error *error);
rig_status rig_open(rig_pack **pack, rig_bytes plain, void *memory, size_t size, rig_error *error);

/* What a pack holds -------------------------------------------------------------------------- */

typedef enum rig_kind {
    RIG_BONES, /* parents come before their children */
    RIG_SLOTS,
    RIG_CLIPS,
    RIG_SKINS, /* the first is the default, which the others fall back on */
    RIG_VARIANTS,
    RIG_MARKS,
    RIG_IMAGES,
    RIG_PAGES,
    RIG_TOOLS,
    RIG_MESHES,
    RIG_STATES, /* these two are a player's; see rigplayer.h */
    RIG_PARAMETERS
} rig_kind;

int rig_count(const rig_pack *pack, rig_kind kind);

/* NULL past the end. Pages have no names. */
const char *rig_name(const rig_pack *pack, rig_kind kind, int index);

/* The index, or -1. It compares names one by one, so look them up once. */
int rig_find(const rig_pack *pack, rig_kind kind, const char *name);

/* NULL if there is none. */
const rig_clip *rig_find_clip(const rig_pack *pack, const char *name);
const rig_skin *rig_find_skin(const rig_pack *pack, const char *name);
const rig_tool *rig_find_tool(const rig_pack *pack, const char *name);
const rig_clip *rig_clip_at(const rig_pack *pack, int index);
const rig_skin *rig_skin_at(const rig_pack *pack, int index);
const rig_tool *rig_tool_at(const rig_pack *pack, int index);

#define RIG_OUTFIT_LIMIT 30

/* Private. */
typedef struct rig_outfit {
    int32_t sign, count, skins[RIG_OUTFIT_LIMIT];
} rig_outfit;

/* Several skins as one, such as a body, hair and armour, each over those before it. The result
 * serves wherever a skin does, for as long as `outfit` is kept. A NULL skin is passed over. */
const rig_skin *rig_wear_skins(const rig_pack *pack, rig_outfit *outfit,
                               const rig_skin *const *skins, int count);

typedef struct rig_pack_info {
    const char *name;
    int version;
    int pixel_art;            /* draw it with nearest sampling */
    float ground_x, ground_y; /* where a drop shadow goes */
    float shadow_width, height;
} rig_pack_info;

typedef struct rig_clip_info {
    const char *name;
    float duration;
    int loop;
    int frames;   /* of a flipbook; 0 for a clip that moves bones */
    float fps;    /* what it was made for, or 0 */
    float stride; /* the distance that one cycle covers, or 0 */
} rig_clip_info;

typedef struct rig_page_info {
    rig_bytes png; /* straight alpha */
    int width, height;
} rig_page_info;

/* The picture lies at x, y on its page. It was trimmed from one of the full size, in which it
 * lay at left, top. */
typedef struct rig_image_info {
    int page; /* -1 if it is blank */
    int x, y, width, height;
    int left, top, full_width, full_height;
} rig_image_info;

rig_pack_info rig_about(const rig_pack *pack);
rig_clip_info rig_about_clip(const rig_pack *pack, const rig_clip *clip);
rig_page_info rig_page(const rig_pack *pack, int index);
rig_image_info rig_image(const rig_pack *pack, int index);
int rig_bone_parent(const rig_pack *pack, int bone); /* -1 for a root */
float rig_bone_length(const rig_pack *pack, int bone);

typedef enum rig_map {
    RIG_MAP_NORMAL,
    RIG_MAP_EMISSION,
    RIG_MAP_MASK
} rig_map;

/* A PNG in the layout of a page, for lighting it. Its size is 0 if the page has no such map. */
rig_bytes rig_page_map(const rig_pack *pack, int page, rig_map map);

/* When a flipbook's frame begins. */
float rig_frame_time(const rig_pack *pack, const rig_clip *clip, int frame);

/* Time --------------------------------------------------------------------------------------- */

/* Brings any time into a clip: it wraps round a loop, and is clamped to a one-shot. */
float rig_clip_time(const rig_pack *pack, const rig_clip *clip, float seconds);

/* The time in a walk after `distance` more pixels of the pack, by the clip's stride. Drive a clip
 * by this, keyed or drawn frame by frame, and its feet keep pace with the ground at any speed. */
float rig_clip_travel(const rig_pack *pack, const rig_clip *clip, float seconds, float distance);

typedef struct rig_event {
    const char *name, *text; /* the pack's; never NULL */
    float time;              /* in the clip */
    float number;
} rig_event;

/* Writes, in order, the events that are passed on the way from `from` up to `to`, and gives their
 * count, which stops at `capacity`. `to` may lie any number of loops on, so wrap it afterwards:
 *
 *     int count = rig_events(pack, walk, time, time + elapsed, events, 8);
 *     time = rig_clip_time(pack, walk, time + elapsed);
 *
 * Spans that follow one another give each event once. One at `from` is included and one at `to`
 * is not, except that an event at the clip's very end fires as the end is reached. */
int rig_events(const rig_pack *pack, const rig_clip *clip, float from, float to, rig_event *events,
               int capacity);

/* Posing ------------------------------------------------------------------------------------- */

/* Puts the point (u, v) at (a*u + b*v + x, c*u + d*v + y). */
typedef struct rig_matrix {
    float a, b, c, d, x, y;
} rig_matrix;

typedef enum rig_layer_mode {
    RIG_LAYER_REPLACE, /* towards the clip's whole pose; what it does not key goes to rest */
    RIG_LAYER_KEYED,   /* the same, but what it does not key is left alone: a blink */
    RIG_LAYER_ADDITIVE /* adds how far the clip is from rest: breathing, recoil */
} rig_layer_mode;

/* A clip played over whatever comes before it. A cross-fade is a layer whose weight rises:
 *
 *     rig_layer fade = { .clip = run, .seconds = run_time, .weight = fade_time / 0.2f };
 *     rig_pose_desc desc = { .clip = walk, .seconds = time, .layers = &fade, .layer_count = 1 };
 *
 * Bones turn the shorter way round, and tints blend. What cannot blend (a slot's image, the bone
 * that holds it, the draw order) changes over at a weight of one half. A slot is masked with the
 * bone that holds it at rest; a masked layer changes the draw order only if it keys it. */
typedef struct rig_layer {
    const rig_clip *clip; /* NULL: the rest pose */
    float seconds;        /* clamped to the clip */
    float weight;         /* clamped; at 0 the layer does nothing, and at 1 it is in full force */
    int32_t mode;         /* a rig_layer_mode */
    const uint8_t *mask;  /* NULL, or a byte for each bone: only those that are set are moved */

    /* NULL, or a float for each bone, zeroed as a fade begins, which posing reads and writes. The
     * shorter way round changes sides when a spinning bone passes half a turn; with these the
     * fade keeps to the side that it began on. */
    float *turns;
} rig_layer;

/* Of a bone, in its parent's space. */
typedef enum rig_property {
    RIG_BONE_X,
    RIG_BONE_Y,
    RIG_BONE_ROTATION,
    RIG_BONE_SCALE_X,
    RIG_BONE_SCALE_Y,
    RIG_BONE_SHEAR_X,
    RIG_BONE_SHEAR_Y
} rig_property;

/* Has the last word on one number of one bone: { head, RIG_BONE_ROTATION, -15, .add = 1 }. */
typedef struct rig_override {
    int32_t bone;     /* one that does not exist, such as -1, is passed over */
    int32_t property; /* a rig_property */
    float value;
    int32_t add; /* set, the value adds to what the clips gave instead of replacing it */
} rig_override;

/* Zero selects the default for every member. */
typedef struct rig_pose_desc {
    const rig_clip *clip; /* NULL: the rest pose */
    float seconds;        /* clamped to the clip */
    const rig_skin *skin;
    const uint8_t *off; /* a byte for each bone: set, it and all below it are off */

    const rig_layer *layers;       /* applied in order, over the clip */
    const rig_override *overrides; /* applied in order, over the layers */
    int32_t layer_count, override_count;

    float x, y;     /* where the origin goes */
    float scale;    /* about the origin; by default 1 */
    int32_t mirror; /* +1, the default, or -1 to face the other way */
} rig_pose_desc;

/* Writes every bone's matrix. */
void rig_pose(const rig_pack *pack, const rig_pose_desc *desc, rig_matrix *bones);

/* Poses `count` characters. The matrices of each follow those of the one before. */
void rig_pose_many(const rig_pack *pack, const rig_pose_desc *descs, int count, rig_matrix *bones);

/* Whether a bone of a pose is on. The matrix of one that is off means nothing. */
int rig_is_on(const rig_matrix *bone);

/* These fill a `mask` or an `off`, and leave its other bytes as they are. The first gives a value
 * to a bone and all below it; the second sets the bones that a variant switches off. */
void rig_select_branch(const rig_pack *pack, int bone, uint8_t value, uint8_t *bytes);
void rig_select_variant(const rig_pack *pack, int variant, uint8_t *bytes);

/* Steering a pose ---------------------------------------------------------------------------- */

/* Call these between posing and drawing, in any order. They work in the space of the matrices,
 * carry along all that hangs below the bone, and touch nothing else. A bone that is off, or that
 * does not exist, is left alone.
 *
 *     rig_aim(pack, bones, &(rig_goal){ .bone = gun, .x = mouse_x, .y = mouse_y }, 1);
 *     rig_reach(pack, bones, &(rig_goal){ .bone = shin, .x = step_x, .y = step_y }, 1); */
typedef struct rig_goal {
    int32_t bone;
    float x, y;         /* the target */
    float tip_x, tip_y; /* a point in the bone's own space; by default its end, along its x axis */
    int32_t bend; /* of a reaching joint, before any mirror: +1 clockwise, -1 not, 0 as it is */
} rig_goal;

void rig_shift(const rig_pack *pack, rig_matrix *bones, int bone, float x, float y);
void rig_place(const rig_pack *pack, rig_matrix *bones, int bone, const rig_matrix *matrix);

/* Turns the bone so that its tip points at the target. `weight` runs from 0 to 1. */
void rig_aim(const rig_pack *pack, rig_matrix *bones, const rig_goal *goal, float weight);

/* Two-bone IK: turns the bone and its parent so that the tip is on the target, or else as near to
 * it as it gets. Nothing stretches. */
void rig_reach(const rig_pack *pack, rig_matrix *bones, const rig_goal *goal, float weight);

/* Drawing ------------------------------------------------------------------------------------ */

typedef enum rig_blend {
    RIG_BLEND_NORMAL,
    RIG_BLEND_ADDITIVE,
    RIG_BLEND_MULTIPLY,
    RIG_BLEND_SCREEN
} rig_blend;

/* A mirror reverses the winding of the corners, so draw without culling. */
typedef struct rig_quad {
    float corners[8];  /* x, y of the trimmed picture: top left, top right, bottom right, left */
    float uv[4];       /* its left, top, right and bottom on the page, from 0 to 1 */
    float colour[4];   /* multiplies the picture; straight alpha, from 0 to 1 */
    rig_matrix matrix; /* from pixels of the untrimmed image */
    int32_t page;      /* -1 if the image is blank */
    int32_t image, slot;
    int32_t blend; /* a rig_blend */
} rig_quad;

/* Writes what to draw, back to front, and gives the count: at most one quad for each slot.
 * Quads cannot show meshes, clipping or a dark tint, so for a pack of version 2 this and the calls
 * like it write nothing and give -RIG_NOT_RIGID. rig_draw_triangles draws every pack. */
int rig_draw(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
             rig_quad *quads);

/* The same for the slots that only cast shadows, which rig_draw leaves out. */
int rig_draw_shadows(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                     rig_quad *quads);

/* One list for all that rig_pose_many posed, in their order; `quads` has room for all slots of
 * each. `ends` is NULL, or gets for each character the count of quads up to and with its own. */
int rig_draw_many(const rig_pack *pack, const rig_pose_desc *descs, int count,
                  const rig_matrix *bones, rig_quad *quads, int32_t *ends);

/* Triangles ---------------------------------------------------------------------------------- */

/* Any pack, as triangles in as few batches as its order allows:
 *
 *     rig_room room = rig_triangles_room(pack);
 *     rig_triangles list = { room, .positions = calloc(2 * room.vertices, sizeof(float)), ... };
 *
 *     list.used = (rig_room){ 0 };
 *     rig_draw_triangles(pack, &desc, bones, &list);       // and again for each other character
 *     for (int i = 0; i < list.used.batches; i++)
 *         draw(textures[list.batches[i].page], list.indices + list.batches[i].first_index, ...);
 *
 * A mirror reverses their winding, so draw without culling. */
typedef struct rig_room {
    int32_t vertices, indices, batches, shapes;
} rig_room;

typedef struct rig_draw_batch {
    int32_t page, blend;
    int32_t first_index, index_count;
    int32_t has_dark; /* set, some of its vertices have a dark tint that is not black */
} rig_draw_batch;

/* What one slot shows. */
typedef struct rig_shape {
    rig_quad quad; /* of a mesh, the corners and the matrix are zero */
    float dark[4];
    int32_t mesh; /* -1 for a rigid part, whose four vertices are the quad's corners */
    int32_t is_clipped;
    int32_t first_vertex, vertex_count; /* its own, in the source's order and before clipping */
    int32_t first_index, index_count;
} rig_shape;

/* The caller gives the arrays, each as long as `room` says. Any but `positions` may be NULL, and
 * then costs nothing; without `indices` there are no batches, and nothing is clipped. */
typedef struct rig_triangles {
    rig_room room;
    float *positions;  /* x, y for each vertex */
    float *uvs;        /* u, v on its page, from 0 to 1 */
    float *colours;    /* r, g, b, a, as in a quad */
    float *darks;      /* r, g, b, 0: a pixel becomes texel * colour + (1 - texel) * dark */
    uint32_t *indices; /* three vertices for each triangle, back to front */
    rig_draw_batch *batches;
    rig_shape *shapes;
    int32_t shadows; /* set, it lists the slots that only cast shadows instead */
    rig_room used;   /* drawing adds to the list; zero this to begin again */
} rig_triangles;

/* Enough for one character in any pose. With clipping, that is far more than a pose mostly uses. */
rig_room rig_triangles_room(const rig_pack *pack);

/* Gives the count of shapes that it added; or -RIG_NO_MEMORY, having added nothing, if the room ran
 * out. A vertex that follows a bone that is off is NaN, and its triangles are left out. */
int rig_draw_triangles(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                       rig_triangles *list);

/* Marks -------------------------------------------------------------------------------------- */

/* A named point or box, posed: a muzzle, a grip, a hit box. */
typedef struct rig_mark {
    rig_matrix matrix; /* its x, y is the point, or the box's top left corner */
    float corners[8];  /* as those of a quad; a point's are all the same */
    int32_t is_box;
} rig_mark;

/* Gives 0 and writes nothing if the mark is not there: its bone is off, or it belongs to an image
 * that its slot does not show now. One that belongs to an image is handed over with it. */
int rig_pose_mark(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                  int index, rig_mark *mark);

/* A flipbook's box is a mark for each frame, all of one name. Given the first, as rig_find does,
 * this poses the one that is there. */
int rig_pose_namesake(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                      int index, rig_mark *mark);

/* Whether two marks overlap or touch: a hit box and a hurt box, say. It reads only their corners.
 */
int rig_marks_meet(const rig_mark *first, const rig_mark *second);

/* Walking in any direction ------------------------------------------------------------------- */

/* A ring is a set of clips that are in phase, each at the heading in which it travels. It says
 * what to play and leaves the posing to you, so it serves a 3D engine as well as a rig.
 *
 *     rig_advance_gait(&ring, &gait, heading, ground_speed, frame_seconds);
 *     rig_layer layer = { gait.clips[1], gait.seconds[1], gait.weights[1] };
 *     rig_pose_desc desc = { gait.clips[0], gait.seconds[0], .layers = &layer, .layer_count = 1 };
 *
 * Headings are degrees: 0 is ahead (in 2D, up the screen), and 90 is to the right. */
#define RIG_SPOKE_LIMIT 32

typedef struct rig_spoke {
    const char *name;     /* of the clip */
    const rig_clip *clip; /* NULL if the pack has none of that name */
    float heading;
    float speed;      /* over the ground, when one cycle takes the ring's `cycle` */
    float offset;     /* the clip's own phase at the ring's 0: what whole frames could not shift */
    int32_t mirrored; /* set: the clip flips the first bone, and blends only with others that do */
} rig_spoke;

/* Plain data, which a game may change or fill in itself. */
typedef struct rig_ring {
    rig_spoke spokes[RIG_SPOKE_LIMIT];
    int32_t count;
    float cycle;    /* seconds */
    float rate_cap; /* by default 1.8 */
    int32_t warp;   /* set: play the nearest clip, and leave the rest of the heading to the hips */
    float sweep;    /* degrees a second at which warping changes clips; by default 540 */
} rig_ring;

/* Zero it once for each character, and keep it from frame to frame. */
typedef struct rig_gait {
    int32_t spokes[2]; /* the two that play... */
    const rig_clip *clips[2];
    float weights[2]; /* ...which add up to 1... */
    float seconds[2]; /* ...and where each is */
    float phase;      /* from 0 to 1 */
    float rate;       /* 1 is the clips' own pace */
    int32_t capped;   /* set: the speed needs more than the cap, so the feet slide */
    float heading;    /* in which the legs step */
    float warp;   /* turn the hips by this and the spine back: heading + warp is what you gave */
    int32_t goal; /* private */
} rig_gait;

/* A NULL name finds the first. Gives 0 if there is none. It compares names, so call it once. */
int rig_find_ring(const rig_pack *pack, const char *name, rig_ring *ring);

/* Moves the gait on by `seconds` of travel at a heading and a ground speed. */
void rig_advance_gait(const rig_ring *ring, rig_gait *gait, float heading, float speed,
                      float seconds);

/* The same for two rings that are in step, the walks and then the runs, with a gait for each.
 * Between their speeds both play, and all four weights add up to 1. */
void rig_advance_gaits(const rig_ring rings[2], rig_gait gaits[2], float heading, float speed,
                       float seconds);

/* Figures ------------------------------------------------------------------------------------ */

/* A character that walks, faces four ways and holds a tool, in one struct and two calls:
 *
 *     rig_figure hero = { .skin = rig_find_skin(pack, "fern"), .scale = 1.5f };
 *     rig_parts parts = { bones, quads, shadows };
 *
 *     // every frame
 *     rig_walk(pack, &hero, dx, dy, elapsed);
 *     hero.x += dx, hero.y += dy, hero.facing = rig_facing_of(dx, dy, hero.facing);
 *     rig_draw_figure(pack, &hero, &parts);
 *
 * A copy with another place and scale is its portrait. What a pack lacks is left out: with no pace
 * there is only the clip, and with no facings only a mirror for the left. */

typedef enum rig_facing {
    RIG_FACING_DOWN,
    RIG_FACING_RIGHT,
    RIG_FACING_UP,
    RIG_FACING_LEFT
} rig_facing;

/* A foot's step lasts one stride, from landing to landing. The feet are half a stride apart. */
typedef struct rig_pace {
    float stride;  /* pixels of the pack, so `stride * scale` in the world */
    float planted; /* the share of its step for which a foot stays on the ground */
    float lift;    /* how high it then rises, in pixels of the pack */
    float settle;  /* seconds from stopping to standing at rest */
} rig_pace;

typedef struct rig_foot {
    float x, y, lift; /* from its place at rest, along the world's axes, in pixels of the pack */
    int32_t moving;   /* 0 while it is planted */
} rig_foot;

/* What rig_walk keeps. All zeros is standing at rest. */
typedef struct rig_stride {
    rig_foot feet[2];
    float phase;  /* through the stride, from 0 to 1 */
    float weight; /* from 0, standing, to 1, in full stride */
    float still;  /* seconds since it last moved */
} rig_stride;

/* Zero selects the default for every member. */
typedef struct rig_figure {
    const rig_skin *skin; /* the character; `facing` chooses among its views */
    const rig_tool *tool; /* NULL: empty hands */

    /* NULL: the idle. What a clip keys plays over the walk, and one that keys a foot, such as a
     * dash, takes over from it. */
    const rig_clip *clip;
    const rig_pace *pace; /* NULL: the pack's */
    const uint8_t *off;   /* as in a rig_pose_desc */

    float seconds;      /* into the clip or the idle: wrapped round a loop, else clamped */
    float x, y, scale;  /* as in a rig_pose_desc */
    int32_t facing;     /* a rig_facing */
    float aim_x, aim_y; /* the way that the tool points and swings; 0, 0 carries it at ease */
    float sink;         /* on a slope: how far below `y` the body stands, */
    float ground[2];    /* and each foot. rig_stand_figure in rigground.h sets these. */
    rig_stride walk;
} rig_figure;

/* The caller gives the room: a matrix for each bone, and in each list a quad for each slot. */
typedef struct rig_parts {
    rig_matrix *bones;
    rig_quad *quads;   /* back to front */
    rig_quad *shadows; /* may be NULL */
    int32_t quad_count, shadow_count;
} rig_parts;

/* All zeros if the pack has none. */
rig_pace rig_about_pace(const rig_pack *pack);

/* Moves the feet on by the way that the figure has gone over its ground in `elapsed` seconds: leave
 * out what a platform carried it, and seen from the side give no `dy`. Changes only `walk`. Gives
 * bit 0 or 1 for each foot that has landed. */
int rig_walk(const rig_pack *pack, rig_figure *figure, float dx, float dy, float elapsed);

/* The facing nearest to a direction. It stays `otherwise` for 0, 0, or while that is as near. */
int rig_facing_of(float x, float y, int otherwise);

/* The counts are as rig_draw gives them: negative for a pack that needs triangles. */
void rig_draw_figure(const rig_pack *pack, const rig_figure *figure, rig_parts *parts);

/* Poses the figure into `bones`, and adds it to a list as rig_draw_triangles does. */
int rig_draw_figure_triangles(const rig_pack *pack, const rig_figure *figure, rig_matrix *bones,
                              rig_triangles *list);

/* How far to the right of `x` foot 0 or 1 of the walk is, in the world. */
float rig_foot_across(const rig_pack *pack, const rig_figure *figure, int foot);

#ifdef RIGPACK_SHARED
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
