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
 *     rig_pose_desc desc = { .clip = rig_find_clip(pack, "walk"), .seconds = time };
 *     rig_pose(pack, &desc, bones);                       // rig_count(pack, RIG_BONES) matrices
 *     int count = rig_draw(pack, &desc, bones, quads);    // rig_count(pack, RIG_SLOTS) quads
 *     for (int i = 0; i < count; i++)
 *         draw_quad(textures[quads[i].page], &quads[i]);
 *
 * Space.    x runs right and y down, in pixels. Angles are degrees, clockwise. The origin is on
 *           the ground between the feet.
 * Memory.   Posing allocates nothing and writes only to the arrays that it is given.
 * Threads.  An open pack is read-only and there is no global state, so any number of threads may
 *           pose from one pack at once.
 * Failure.  Opening checks everything, once. Nothing after it can fail on a pack's content.
 */
#ifndef RIGPACK_H
#define RIGPACK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The newest pack format that this library reads. */
#define RIG_FORMAT_VERSION 1

typedef struct rig_pack rig_pack;
typedef struct rig_clip rig_clip;
typedef struct rig_skin rig_skin;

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
    RIG_NO_MEMORY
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
    RIG_PAGES
} rig_kind;

int rig_count(const rig_pack *pack, rig_kind kind);

/* NULL past the end. Pages have no names. */
const char *rig_name(const rig_pack *pack, rig_kind kind, int index);

/* The index, or -1. It compares names one by one, so look them up once. */
int rig_find(const rig_pack *pack, rig_kind kind, const char *name);

/* NULL if there is none. */
const rig_clip *rig_find_clip(const rig_pack *pack, const char *name);
const rig_skin *rig_find_skin(const rig_pack *pack, const char *name);
const rig_clip *rig_clip_at(const rig_pack *pack, int index);
const rig_skin *rig_skin_at(const rig_pack *pack, int index);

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

/* When a flipbook's frame begins. */
float rig_frame_time(const rig_pack *pack, const rig_clip *clip, int frame);

/* Posing ------------------------------------------------------------------------------------- */

/* Puts the point (u, v) at (a*u + b*v + x, c*u + d*v + y). */
typedef struct rig_matrix {
    float a, b, c, d, x, y;
} rig_matrix;

/* Zero selects the default for every member. */
typedef struct rig_pose_desc {
    const rig_clip *clip; /* NULL: the rest pose */
    float seconds;        /* clamped to the clip */
    const rig_skin *skin;
    const uint8_t *off; /* a byte for each bone: set, it and all below it are off */
} rig_pose_desc;

typedef enum rig_blend {
    RIG_BLEND_NORMAL,
    RIG_BLEND_ADDITIVE,
    RIG_BLEND_MULTIPLY,
    RIG_BLEND_SCREEN
} rig_blend;

typedef struct rig_quad {
    float corners[8];  /* x, y of the trimmed picture: top left, top right, bottom right, left */
    float uv[4];       /* its left, top, right and bottom on the page, from 0 to 1 */
    float colour[4];   /* multiplies the picture; straight alpha, from 0 to 1 */
    rig_matrix matrix; /* from pixels of the untrimmed image */
    int32_t page;      /* -1 if the image is blank */
    int32_t image, slot;
    int32_t blend; /* a rig_blend */
} rig_quad;

/* Writes every bone's matrix. */
void rig_pose(const rig_pack *pack, const rig_pose_desc *desc, rig_matrix *bones);

/* Whether a bone of a pose is on. The matrix of one that is off means nothing. */
int rig_is_on(const rig_matrix *bone);

/* Writes what to draw, back to front, and gives the count: at most one quad for each slot. */
int rig_draw(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
             rig_quad *quads);

#ifdef __cplusplus
}
#endif

#endif
