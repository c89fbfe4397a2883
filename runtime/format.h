/* The pack format, as docs/pack-format.md describes it. The reader here and the writer in
 * plugins/pack both follow these lists, so they cannot disagree. Games need only rigpack.h. */
#ifndef RIGPACK_FORMAT_H
#define RIGPACK_FORMAT_H

#include <stdbool.h>

#include "rigpack.h"

#define RIG_MAGIC "\x89RIG\r\n\x1a\n"
#define RIG_NAMES_TAG "NAME"
#define RIG_PAGE_TAG "PNG "
#define RIG_END_TAG "END "

#define RIG_SIZE_LIMIT ((size_t)1 << 30)        /* of a pack, inflated */
#define RIG_TABLES_SIZE_LIMIT ((size_t)1 << 27) /* of all but its pages, inflated */
#define RIG_NUMBER_LIMIT 1e9F

enum {
    RIG_MAGIC_SIZE = 8,
    RIG_HEADER_SIZE = 12, /* magic, version */
    RIG_TAG_SIZE = 4,
    RIG_CHUNK_HEADER_SIZE = 20, /* tag, encoding, stored size, size, CRC-32 */
    RIG_ROW_LIMIT = 1 << 22,
    RIG_NAMED_ROW_LIMIT = 65535, /* bones, slots, skins, clips, variants and pages */
    RIG_PAGE_SIDE_LIMIT = 32768,

    /* A cell is a varint: a zigzag integer, and in the low bits its count of decimal places. */
    RIG_PLACES_BITS = 3,
    RIG_PLACES_RAW = 7 /* the upper bits are a binary32 instead */
};

typedef enum rig_encoding {
    RIG_PLAIN,
    RIG_ZLIB
} rig_encoding;

enum {
    RIG_FLAG_PIXEL_ART = 1
};

typedef enum rig_role {
    RIG_ROLE_DRAW,
    RIG_ROLE_SHADOW
} rig_role;

typedef enum rig_mark_shape {
    RIG_SHAPE_POINT,
    RIG_SHAPE_BOX
} rig_mark_shape;

typedef enum rig_channel {
    RIG_X, /* of a bone: these add to its rest pose, and the scales multiply it */
    RIG_Y,
    RIG_ROTATION,
    RIG_SCALE_X,
    RIG_SCALE_Y,
    RIG_SHEAR_X,
    RIG_SHEAR_Y,
    RIG_RED, /* of a slot: these replace what it has at rest */
    RIG_GREEN,
    RIG_BLUE,
    RIG_ALPHA,
    RIG_LOOK,   /* from here on, values are indices and never blend. -1 shows nothing. */
    RIG_HOLDER, /* the bone that carries the slot */
    RIG_ORDER   /* of the rig: which run of ORDR rows to draw by, or -1 for the slots' own order */
} rig_channel;

typedef enum rig_curve_kind {
    RIG_CURVE_LINEAR,
    RIG_CURVE_STEP,
    RIG_CURVE_BEZIER /* takes the next row of CURV */
} rig_curve_kind;

/* A Bezier curve is followed as a line through this many pieces, even in its parameter. */
enum {
    RIG_CURVE_PIECES = 10
};

/* X(name, tag, row limit). A tag that begins in lower case is one that a reader may pass over. */
#define RIG_TABLES(X)                                                                              \
    X(rig, "RIG ", 1)                                                                              \
    X(bone, "BONE", RIG_NAMED_ROW_LIMIT)                                                           \
    X(slot, "SLOT", RIG_NAMED_ROW_LIMIT)                                                           \
    X(look, "LOOK", RIG_ROW_LIMIT)                                                                 \
    X(part, "PART", RIG_ROW_LIMIT)                                                                 \
    X(image, "IMAG", RIG_ROW_LIMIT)                                                                \
    X(page, "PAGE", RIG_NAMED_ROW_LIMIT)                                                           \
    X(skin, "SKIN", RIG_NAMED_ROW_LIMIT)                                                           \
    X(variant, "VARI", RIG_NAMED_ROW_LIMIT)                                                        \
    X(off, "VOFF", RIG_ROW_LIMIT)                                                                  \
    X(mark, "MARK", RIG_ROW_LIMIT)                                                                 \
    X(clip, "CLIP", RIG_NAMED_ROW_LIMIT)                                                           \
    X(track, "TRAK", RIG_ROW_LIMIT)                                                                \
    X(key, "KEYS", RIG_ROW_LIMIT)                                                                  \
    X(curve, "CURV", RIG_ROW_LIMIT)                                                                \
    X(order, "ORDR", RIG_ROW_LIMIT)                                                                \
    X(event, "EVNT", RIG_ROW_LIMIT)                                                                \
    X(ring, "ring", RIG_NAMED_ROW_LIMIT)                                                           \
    X(spoke, "spok", RIG_ROW_LIMIT)                                                                \
    X(pace, "pace", 1)                                                                             \
    X(face, "face", RIG_NAMED_ROW_LIMIT)                                                           \
    X(tool, "tool", RIG_NAMED_ROW_LIMIT)

/* X(table, column, kind, detail). Columns are only ever added at the end of a table: a reader
 * passes over those it does not know, and gives those that a file lacks their defaults.
 *
 *     kind    holds                                        detail
 *     REAL    a number                                     its default
 *     WHOLE   a whole number, by default 0                 its largest value
 *     NAME    an index into NAME, or -1 for ""             unused
 *     INDEX   a row of another table                       that table
 *     MAYBE   the same, or by default -1 for none          that table
 *     SPAN    how many of another table's rows, taken in turn, are this row's       that table */
/* clang-format off */
#define RIG_COLUMNS_rig(X, T) \
    X(T, name, NAME, 0) X(T, flags, WHOLE, INT32_MAX) \
    X(T, ground_x, REAL, 0) X(T, ground_y, REAL, 0) X(T, shadow_width, REAL, 0) X(T, height, REAL, 0)
#define RIG_COLUMNS_bone(X, T) \
    X(T, name, NAME, 0) X(T, parent, MAYBE, bone) \
    X(T, x, REAL, 0) X(T, y, REAL, 0) X(T, rotation, REAL, 0) \
    X(T, scale_x, REAL, 1) X(T, scale_y, REAL, 1) X(T, shear_x, REAL, 0) X(T, shear_y, REAL, 0) \
    X(T, length, REAL, 0)
#define RIG_COLUMNS_slot(X, T) \
    X(T, name, NAME, 0) X(T, bone, INDEX, bone) X(T, looks, SPAN, look) X(T, look, MAYBE, look) \
    X(T, red, REAL, 1) X(T, green, REAL, 1) X(T, blue, REAL, 1) X(T, alpha, REAL, 1) \
    X(T, blend, WHOLE, RIG_BLEND_SCREEN) X(T, role, WHOLE, RIG_ROLE_SHADOW)
#define RIG_COLUMNS_look(X, T) \
    X(T, name, NAME, 0) X(T, parts, SPAN, part)
#define RIG_COLUMNS_part(X, T) \
    X(T, skin, INDEX, skin) X(T, image, INDEX, image) \
    X(T, a, REAL, 1) X(T, b, REAL, 0) X(T, c, REAL, 0) X(T, d, REAL, 1) \
    X(T, x, REAL, 0) X(T, y, REAL, 0) \
    X(T, red, REAL, 1) X(T, green, REAL, 1) X(T, blue, REAL, 1) X(T, alpha, REAL, 1)
#define RIG_COLUMNS_image(X, T) \
    X(T, name, NAME, 0) X(T, page, MAYBE, page) \
    X(T, x, WHOLE, RIG_PAGE_SIDE_LIMIT) X(T, y, WHOLE, RIG_PAGE_SIDE_LIMIT) \
    X(T, width, WHOLE, RIG_PAGE_SIDE_LIMIT) X(T, height, WHOLE, RIG_PAGE_SIDE_LIMIT) \
    X(T, left, WHOLE, RIG_PAGE_SIDE_LIMIT) X(T, top, WHOLE, RIG_PAGE_SIDE_LIMIT) \
    X(T, full_width, WHOLE, RIG_PAGE_SIDE_LIMIT) X(T, full_height, WHOLE, RIG_PAGE_SIDE_LIMIT)
#define RIG_COLUMNS_page(X, T) \
    X(T, width, WHOLE, RIG_PAGE_SIDE_LIMIT) X(T, height, WHOLE, RIG_PAGE_SIDE_LIMIT)
#define RIG_COLUMNS_skin(X, T) \
    X(T, name, NAME, 0) X(T, order, MAYBE, order)
#define RIG_COLUMNS_variant(X, T) \
    X(T, name, NAME, 0) X(T, offs, SPAN, off)
#define RIG_COLUMNS_off(X, T) \
    X(T, bone, INDEX, bone)
#define RIG_COLUMNS_mark(X, T) \
    X(T, name, NAME, 0) X(T, bone, INDEX, bone) X(T, shape, WHOLE, RIG_SHAPE_BOX) \
    X(T, x, REAL, 0) X(T, y, REAL, 0) X(T, rotation, REAL, 0) \
    X(T, width, REAL, 0) X(T, height, REAL, 0) X(T, slot, MAYBE, slot) X(T, look, MAYBE, look)
#define RIG_COLUMNS_clip(X, T) \
    X(T, name, NAME, 0) X(T, duration, REAL, 0) X(T, loop, WHOLE, 1) \
    X(T, tracks, SPAN, track) X(T, events, SPAN, event) \
    X(T, frames, WHOLE, RIG_ROW_LIMIT) X(T, fps, REAL, 0) X(T, stride, REAL, 0)
#define RIG_COLUMNS_track(X, T) \
    X(T, channel, WHOLE, RIG_ORDER) X(T, subject, WHOLE, RIG_NAMED_ROW_LIMIT) X(T, keys, SPAN, key)
#define RIG_COLUMNS_key(X, T) \
    X(T, time, REAL, 0) X(T, value, REAL, 0) X(T, curve, WHOLE, RIG_CURVE_BEZIER)
#define RIG_COLUMNS_curve(X, T) \
    X(T, time1, REAL, 0) X(T, value1, REAL, 0) X(T, time2, REAL, 0) X(T, value2, REAL, 0)
#define RIG_COLUMNS_order(X, T) \
    X(T, slot, INDEX, slot)
#define RIG_COLUMNS_event(X, T) \
    X(T, name, NAME, 0) X(T, time, REAL, 0) X(T, number, REAL, 0) X(T, text, NAME, 0)
#define RIG_COLUMNS_ring(X, T) \
    X(T, name, NAME, 0) X(T, spokes, SPAN, spoke) X(T, cycle, REAL, 1) X(T, rate_cap, REAL, 0) \
    X(T, warp, WHOLE, 1)
#define RIG_COLUMNS_spoke(X, T) \
    X(T, clip, NAME, 0) X(T, heading, REAL, 0) X(T, speed, REAL, 0) X(T, offset, REAL, 0)
#define RIG_COLUMNS_pace(X, T) \
    X(T, stride, REAL, 0) X(T, planted, REAL, 0) X(T, lift, REAL, 0) X(T, settle, REAL, 0) \
    X(T, first_foot, INDEX, bone) X(T, second_foot, INDEX, bone) \
    X(T, idle, MAYBE, clip) X(T, walk, MAYBE, clip)
#define RIG_COLUMNS_face(X, T) \
    X(T, down, MAYBE, skin) X(T, right, MAYBE, skin) X(T, up, MAYBE, skin) X(T, left, MAYBE, skin)
#define RIG_COLUMNS_tool(X, T) \
    X(T, name, NAME, 0) X(T, slot, INDEX, slot) X(T, look, INDEX, look) \
    X(T, other_hand, MAYBE, bone) X(T, grip, REAL, 0) X(T, level, WHOLE, 1)
/* clang-format on */

/* The lists as types: for the table `bone`, RIG_TABLE_bone and rig_bone_row. */

typedef struct rig_span {
    int32_t first, count;
} rig_span;

typedef float rig_cell_REAL;
typedef int32_t rig_cell_WHOLE, rig_cell_NAME, rig_cell_INDEX, rig_cell_MAYBE;
typedef rig_span rig_cell_SPAN;

#define RIG_DECLARE_ID(table, tag, limit) RIG_TABLE_##table,
#define RIG_DECLARE_CELL(table, column, kind, detail) rig_cell_##kind column;
#define RIG_DECLARE_ROW(table, tag, limit)                                                         \
    typedef struct rig_##table##_row {                                                             \
        RIG_COLUMNS_##table(RIG_DECLARE_CELL, table)                                               \
    } rig_##table##_row;

typedef enum rig_table_id {
    RIG_TABLES(RIG_DECLARE_ID) RIG_TABLE_COUNT
} rig_table_id;

RIG_TABLES(RIG_DECLARE_ROW)

/* The lists as data. */

typedef enum rig_column_kind {
    RIG_COLUMN_REAL,
    RIG_COLUMN_WHOLE,
    RIG_COLUMN_NAME,
    RIG_COLUMN_INDEX,
    RIG_COLUMN_MAYBE,
    RIG_COLUMN_SPAN
} rig_column_kind;

typedef struct rig_column {
    const char *name;
    rig_column_kind kind;
    int32_t detail;
    size_t offset; /* in the row */
} rig_column;

typedef struct rig_schema {
    const char *name, *tag;
    int32_t row_limit;
    size_t row_size;
    const rig_column *columns;
    size_t column_count;
} rig_schema;

extern const rig_schema rig_schemas[RIG_TABLE_COUNT];

double rig_column_default(const rig_column *column);

#endif
