/* The pack format, as docs/pack-format.md describes it. The reader here, the writer in
 * plugins/pack and the rig model in pipelines/pack all follow these lists, so they cannot disagree.
 * Games need only rigpack.h. */
#ifndef RIGPACK_FORMAT_H
#define RIGPACK_FORMAT_H

#include <stdbool.h>

#include "rigpack.h"

#define RIG_MAGIC "\x89RIG\r\n\x1a\n"
#define RIG_NAMES_TAG "NAME"
#define RIG_PAGE_TAG "PNG "
#define RIG_END_TAG "END "

/* X(constant, word, tag). Such a chunk belongs to the page before it. rigpack.h declares them. */
#define RIG_MAPS(X)                                                                                \
    X(RIG_MAP_NORMAL, normal, "nmap")                                                              \
    X(RIG_MAP_EMISSION, emission, "emap")                                                          \
    X(RIG_MAP_MASK, mask, "mmap")

#define RIG_SIZE_LIMIT ((size_t)1 << 30)        /* of a pack, inflated */
#define RIG_TABLES_SIZE_LIMIT ((size_t)1 << 27) /* of all but its pages, inflated */
#define RIG_NUMBER_LIMIT 1e9F

enum {
    RIG_MAP_KINDS = RIG_MAP_MASK + 1,
    RIG_MAGIC_SIZE = 8,
    RIG_HEADER_SIZE = 12, /* magic, version */
    RIG_TAG_SIZE = 4,
    RIG_CHUNK_HEADER_SIZE = 20, /* tag, encoding, stored size, size, CRC-32 */
    RIG_ROW_LIMIT = 1 << 22,
    RIG_NAMED_ROW_LIMIT = 65535, /* bones, slots, skins, clips, variants and pages */
    RIG_PARAMETER_LIMIT = 1024,
    RIG_PAGE_SIDE_LIMIT = 32768,
    RIG_VERTEX_LIMIT = 65535, /* of one mesh */
    RIG_OUTLINE_LIMIT = 256,  /* vertices of a mesh that clips */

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

/* X(constant, word), in the order of their codes. rigpack.h declares the blends. */
/* clang-format off */
#define RIG_WORDS_BLEND(X) \
    X(RIG_BLEND_NORMAL, normal) X(RIG_BLEND_ADDITIVE, additive) \
    X(RIG_BLEND_MULTIPLY, multiply) X(RIG_BLEND_SCREEN, screen)
#define RIG_WORDS_ROLE(X) X(RIG_ROLE_DRAW, draw) X(RIG_ROLE_SHADOW, shadow)
#define RIG_WORDS_SHAPE(X) X(RIG_SHAPE_POINT, point) X(RIG_SHAPE_BOX, box)
#define RIG_WORDS_PARAMETER(X) \
    X(RIG_PARAMETER_NUMBER, number) X(RIG_PARAMETER_FLAG, flag) X(RIG_PARAMETER_TRIGGER, trigger)
#define RIG_WORDS_TEST(X) \
    X(RIG_TEST_IS, is) X(RIG_TEST_IS_NOT, is_not) X(RIG_TEST_ABOVE, above) \
    X(RIG_TEST_BELOW, below) X(RIG_TEST_AT_LEAST, at_least) X(RIG_TEST_AT_MOST, at_most)

/* A Bezier key takes the next row of CURV. */
#define RIG_WORDS_CURVE(X) \
    X(RIG_CURVE_LINEAR, linear) X(RIG_CURVE_STEP, step) X(RIG_CURVE_BEZIER, bezier)

/* X(constant, word, what it moves, unit). A bone's channels add to its rest pose, and the scales
 * multiply it. A slot's replace what it has at rest. Where the unit is a table, values are its rows
 * and never blend: the look that a slot shows, or -1 for none; the bone that carries the slot; the
 * run of ORDR rows to draw by, or -1 for the slots' own order. Version 2 added the channels after
 * RIG_ORDER: a slot's dark tint, and how much of a morph is added to its mesh. */
#define RIG_CHANNELS(X) \
    X(RIG_X, x, bone, LENGTH) X(RIG_Y, y, bone, LENGTH) X(RIG_ROTATION, rotation, bone, ANGLE) \
    X(RIG_SCALE_X, scale_x, bone, NONE) X(RIG_SCALE_Y, scale_y, bone, NONE) \
    X(RIG_SHEAR_X, shear_x, bone, ANGLE) X(RIG_SHEAR_Y, shear_y, bone, ANGLE) \
    X(RIG_RED, red, slot, NONE) X(RIG_GREEN, green, slot, NONE) X(RIG_BLUE, blue, slot, NONE) \
    X(RIG_ALPHA, alpha, slot, NONE) \
    X(RIG_LOOK, look, slot, look) X(RIG_HOLDER, holder, slot, bone) \
    X(RIG_ORDER, order, rig, order) \
    X(RIG_DARK_RED, dark_red, slot, NONE) X(RIG_DARK_GREEN, dark_green, slot, NONE) \
    X(RIG_DARK_BLUE, dark_blue, slot, NONE) X(RIG_MORPH, morph, morph, NONE)

#define RIG_DECLARE_CODE(constant, ...) constant,
typedef enum rig_role { RIG_WORDS_ROLE(RIG_DECLARE_CODE) } rig_role;
typedef enum rig_mark_shape { RIG_WORDS_SHAPE(RIG_DECLARE_CODE) } rig_mark_shape;
typedef enum rig_parameter_kind { RIG_WORDS_PARAMETER(RIG_DECLARE_CODE) } rig_parameter_kind;
typedef enum rig_test { RIG_WORDS_TEST(RIG_DECLARE_CODE) } rig_test;
typedef enum rig_curve_kind { RIG_WORDS_CURVE(RIG_DECLARE_CODE) } rig_curve_kind;
typedef enum rig_channel { RIG_CHANNELS(RIG_DECLARE_CODE) } rig_channel;
/* clang-format on */

/* A clip's tracks are in order of this group, then of subject, and then of channel. */
static inline int rig_channel_group(int32_t channel)
{
    return (channel >= RIG_RED) + (channel >= RIG_ORDER) + (channel >= RIG_DARK_RED) +
           (channel >= RIG_MORPH);
}

/* A Bezier curve is followed as a line through this many pieces, even in its parameter. */
enum {
    RIG_CURVE_PIECES = 10
};

/* X(name, tag, row limit, how many of its columns version 1 has). A tag that begins in lower case
 * is one that a reader may pass over. */
#define RIG_TABLES(X)                                                                              \
    X(rig, "RIG ", 1, 6)                                                                           \
    X(bone, "BONE", RIG_NAMED_ROW_LIMIT, 10)                                                       \
    X(slot, "SLOT", RIG_NAMED_ROW_LIMIT, 10)                                                       \
    X(look, "LOOK", RIG_ROW_LIMIT, 2)                                                              \
    X(part, "PART", RIG_ROW_LIMIT, 12)                                                             \
    X(image, "IMAG", RIG_ROW_LIMIT, 10)                                                            \
    X(page, "PAGE", RIG_NAMED_ROW_LIMIT, 2)                                                        \
    X(skin, "SKIN", RIG_NAMED_ROW_LIMIT, 2)                                                        \
    X(variant, "VARI", RIG_NAMED_ROW_LIMIT, 2)                                                     \
    X(off, "VOFF", RIG_ROW_LIMIT, 1)                                                               \
    X(mark, "MARK", RIG_ROW_LIMIT, 10)                                                             \
    X(clip, "CLIP", RIG_NAMED_ROW_LIMIT, 8)                                                        \
    X(track, "TRAK", RIG_ROW_LIMIT, 3)                                                             \
    X(key, "KEYS", RIG_ROW_LIMIT, 3)                                                               \
    X(curve, "CURV", RIG_ROW_LIMIT, 4)                                                             \
    X(order, "ORDR", RIG_ROW_LIMIT, 1)                                                             \
    X(event, "EVNT", RIG_ROW_LIMIT, 4)                                                             \
    X(ring, "ring", RIG_NAMED_ROW_LIMIT, 5)                                                        \
    X(spoke, "spok", RIG_ROW_LIMIT, 4)                                                             \
    X(pace, "pace", 1, 8)                                                                          \
    X(face, "face", RIG_NAMED_ROW_LIMIT, 4)                                                        \
    X(tool, "tool", RIG_NAMED_ROW_LIMIT, 6)                                                        \
    X(parameter, "parm", RIG_PARAMETER_LIMIT, 3)                                                   \
    X(state, "stat", RIG_NAMED_ROW_LIMIT, 6)                                                       \
    X(transition, "tran", RIG_NAMED_ROW_LIMIT, 4)                                                  \
    X(condition, "cond", RIG_NAMED_ROW_LIMIT, 3)                                                   \
    X(absent, "SOFF", RIG_ROW_LIMIT, 0)                                                            \
    X(mesh, "MESH", RIG_NAMED_ROW_LIMIT, 0)                                                        \
    X(vertex, "VERT", RIG_ROW_LIMIT, 0)                                                            \
    X(weight, "WGHT", RIG_ROW_LIMIT, 0)                                                            \
    X(triangle, "TRIA", RIG_ROW_LIMIT, 0)                                                          \
    X(morph, "MRPH", RIG_NAMED_ROW_LIMIT, 0)                                                       \
    X(offset, "OFFS", RIG_ROW_LIMIT, 0)

/* X(table, column, kind, detail, unit). Columns are only ever added at the end of a table: a
 * reader passes over those it does not know, and gives those that a file lacks their defaults.
 *
 *     kind    holds                                        detail
 *     REAL    a number                                     its default
 *     WHOLE   a whole number, by default 0                 its largest value
 *     NAME    an index into NAME, or -1 for ""             unused
 *     INDEX   a row of another table                       that table
 *     MAYBE   the same, or by default -1 for none          that table
 *     SPAN    how many of another table's rows, taken in turn, are this row's       that table
 *
 * Scaling a rig multiplies what has the unit LENGTH or SPEED. ANGLE is in degrees, TEXELS are
 * pixels of an image, and KEYED is the unit of the track's channel. BLEND, ROLE, SHAPE, CURVE,
 * PARAMETER, TEST and CHANNEL are codes for the words listed above. */
/* clang-format off */
#define RIG_COLUMNS_rig(X, T) \
    X(T, name, NAME, 0, NONE) X(T, flags, WHOLE, INT32_MAX, NONE) \
    X(T, ground_x, REAL, 0, LENGTH) X(T, ground_y, REAL, 0, LENGTH) \
    X(T, shadow_width, REAL, 0, LENGTH) X(T, height, REAL, 0, LENGTH)
#define RIG_COLUMNS_bone(X, T) \
    X(T, name, NAME, 0, NONE) X(T, parent, MAYBE, bone, NONE) \
    X(T, x, REAL, 0, LENGTH) X(T, y, REAL, 0, LENGTH) X(T, rotation, REAL, 0, ANGLE) \
    X(T, scale_x, REAL, 1, NONE) X(T, scale_y, REAL, 1, NONE) X(T, shear_x, REAL, 0, ANGLE) \
    X(T, shear_y, REAL, 0, ANGLE) \
    X(T, length, REAL, 0, LENGTH)
#define RIG_COLUMNS_slot(X, T) \
    X(T, name, NAME, 0, NONE) X(T, bone, INDEX, bone, NONE) X(T, looks, SPAN, look, NONE) \
    X(T, look, MAYBE, look, NONE) \
    X(T, red, REAL, 1, NONE) X(T, green, REAL, 1, NONE) X(T, blue, REAL, 1, NONE) \
    X(T, alpha, REAL, 1, NONE) \
    X(T, blend, WHOLE, RIG_BLEND_SCREEN, BLEND) X(T, role, WHOLE, RIG_ROLE_SHADOW, ROLE) \
    X(T, dark_red, REAL, 0, NONE) X(T, dark_green, REAL, 0, NONE) X(T, dark_blue, REAL, 0, NONE)
#define RIG_COLUMNS_look(X, T) \
    X(T, name, NAME, 0, NONE) X(T, parts, SPAN, part, NONE)
#define RIG_COLUMNS_part(X, T) \
    X(T, skin, INDEX, skin, NONE) X(T, image, INDEX, image, NONE) \
    X(T, a, REAL, 1, NONE) X(T, b, REAL, 0, NONE) X(T, c, REAL, 0, NONE) X(T, d, REAL, 1, NONE) \
    X(T, x, REAL, 0, LENGTH) X(T, y, REAL, 0, LENGTH) \
    X(T, red, REAL, 1, NONE) X(T, green, REAL, 1, NONE) X(T, blue, REAL, 1, NONE) \
    X(T, alpha, REAL, 1, NONE) \
    X(T, bone, MAYBE, bone, NONE) X(T, mesh, MAYBE, mesh, NONE) X(T, clips_until, MAYBE, slot, NONE) \
    X(T, borrowed, WHOLE, 1, NONE)
#define RIG_COLUMNS_image(X, T) \
    X(T, name, NAME, 0, NONE) X(T, page, MAYBE, page, NONE) \
    X(T, x, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) X(T, y, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, width, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, height, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, left, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) X(T, top, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, full_width, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, full_height, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS)
#define RIG_COLUMNS_page(X, T) \
    X(T, width, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS) \
    X(T, height, WHOLE, RIG_PAGE_SIDE_LIMIT, TEXELS)
#define RIG_COLUMNS_skin(X, T) \
    X(T, name, NAME, 0, NONE) X(T, order, MAYBE, order, NONE) \
    X(T, absents, SPAN, absent, NONE)
#define RIG_COLUMNS_variant(X, T) \
    X(T, name, NAME, 0, NONE) X(T, offs, SPAN, off, NONE)
#define RIG_COLUMNS_off(X, T) \
    X(T, bone, INDEX, bone, NONE)
#define RIG_COLUMNS_mark(X, T) \
    X(T, name, NAME, 0, NONE) X(T, bone, INDEX, bone, NONE) \
    X(T, shape, WHOLE, RIG_SHAPE_BOX, SHAPE) \
    X(T, x, REAL, 0, LENGTH) X(T, y, REAL, 0, LENGTH) X(T, rotation, REAL, 0, ANGLE) \
    X(T, width, REAL, 0, LENGTH) X(T, height, REAL, 0, LENGTH) X(T, slot, MAYBE, slot, NONE) \
    X(T, look, MAYBE, look, NONE)
#define RIG_COLUMNS_clip(X, T) \
    X(T, name, NAME, 0, NONE) X(T, duration, REAL, 0, SECONDS) X(T, loop, WHOLE, 1, NONE) \
    X(T, tracks, SPAN, track, NONE) X(T, events, SPAN, event, NONE) \
    X(T, frames, WHOLE, RIG_ROW_LIMIT, NONE) X(T, fps, REAL, 0, NONE) \
    X(T, stride, REAL, 0, LENGTH)
#define RIG_COLUMNS_track(X, T) \
    X(T, channel, WHOLE, RIG_MORPH, CHANNEL) X(T, subject, WHOLE, RIG_NAMED_ROW_LIMIT, NONE) \
    X(T, keys, SPAN, key, NONE)
#define RIG_COLUMNS_key(X, T) \
    X(T, time, REAL, 0, SECONDS) X(T, value, REAL, 0, KEYED) \
    X(T, curve, WHOLE, RIG_CURVE_BEZIER, CURVE)
#define RIG_COLUMNS_curve(X, T) \
    X(T, time1, REAL, 0, SECONDS) X(T, value1, REAL, 0, KEYED) X(T, time2, REAL, 0, SECONDS) \
    X(T, value2, REAL, 0, KEYED)
#define RIG_COLUMNS_order(X, T) \
    X(T, slot, INDEX, slot, NONE)
#define RIG_COLUMNS_event(X, T) \
    X(T, name, NAME, 0, NONE) X(T, time, REAL, 0, SECONDS) X(T, number, REAL, 0, NONE) \
    X(T, text, NAME, 0, NONE)
#define RIG_COLUMNS_ring(X, T) \
    X(T, name, NAME, 0, NONE) X(T, spokes, SPAN, spoke, NONE) X(T, cycle, REAL, 1, SECONDS) \
    X(T, rate_cap, REAL, 0, NONE) \
    X(T, warp, WHOLE, 1, NONE)
#define RIG_COLUMNS_spoke(X, T) \
    X(T, clip, NAME, 0, NONE) X(T, heading, REAL, 0, ANGLE) X(T, speed, REAL, 0, SPEED) \
    X(T, offset, REAL, 0, NONE)
#define RIG_COLUMNS_pace(X, T) \
    X(T, stride, REAL, 0, LENGTH) X(T, planted, REAL, 0, NONE) X(T, lift, REAL, 0, LENGTH) \
    X(T, settle, REAL, 0, SECONDS) \
    X(T, first_foot, INDEX, bone, NONE) X(T, second_foot, INDEX, bone, NONE) \
    X(T, idle, MAYBE, clip, NONE) X(T, walk, MAYBE, clip, NONE)
#define RIG_COLUMNS_face(X, T) \
    X(T, down, MAYBE, skin, NONE) X(T, right, MAYBE, skin, NONE) X(T, up, MAYBE, skin, NONE) \
    X(T, left, MAYBE, skin, NONE)
#define RIG_COLUMNS_tool(X, T) \
    X(T, name, NAME, 0, NONE) X(T, slot, INDEX, slot, NONE) X(T, look, INDEX, look, NONE) \
    X(T, other_hand, MAYBE, bone, NONE) X(T, grip, REAL, 0, LENGTH) X(T, level, WHOLE, 1, NONE)
#define RIG_COLUMNS_parameter(X, T) \
    X(T, name, NAME, 0, NONE) X(T, kind, WHOLE, RIG_PARAMETER_TRIGGER, PARAMETER) \
    X(T, value, REAL, 0, NONE)
#define RIG_COLUMNS_state(X, T) \
    X(T, name, NAME, 0, NONE) X(T, clip, MAYBE, clip, NONE) X(T, travels, WHOLE, 1, NONE) \
    X(T, ring, NAME, 0, NONE) X(T, rate, REAL, 1, NONE) X(T, transitions, SPAN, transition, NONE)
#define RIG_COLUMNS_transition(X, T) \
    X(T, to, INDEX, state, NONE) X(T, at_end, WHOLE, 1, NONE) X(T, fade, REAL, 0, SECONDS) \
    X(T, conditions, SPAN, condition, NONE)
#define RIG_COLUMNS_condition(X, T) \
    X(T, parameter, INDEX, parameter, NONE) X(T, test, WHOLE, RIG_TEST_AT_MOST, TEST) \
    X(T, value, REAL, 0, NONE)
#define RIG_COLUMNS_absent(X, T) \
    X(T, bone, INDEX, bone, NONE)
#define RIG_COLUMNS_mesh(X, T) \
    X(T, name, NAME, 0, NONE) X(T, vertices, SPAN, vertex, NONE) \
    X(T, triangles, SPAN, triangle, NONE) X(T, morphs, SPAN, morph, NONE)
#define RIG_COLUMNS_vertex(X, T) \
    X(T, u, REAL, 0, LENGTH) X(T, v, REAL, 0, LENGTH) X(T, weights, SPAN, weight, NONE)
#define RIG_COLUMNS_weight(X, T) \
    X(T, bone, MAYBE, bone, NONE) X(T, x, REAL, 0, LENGTH) X(T, y, REAL, 0, LENGTH) \
    X(T, weight, REAL, 1, NONE)
#define RIG_COLUMNS_triangle(X, T) \
    X(T, first, WHOLE, RIG_VERTEX_LIMIT, NONE) X(T, second, WHOLE, RIG_VERTEX_LIMIT, NONE) \
    X(T, third, WHOLE, RIG_VERTEX_LIMIT, NONE)
#define RIG_COLUMNS_morph(X, T) \
    X(T, name, NAME, 0, NONE) X(T, offsets, SPAN, offset, NONE)
#define RIG_COLUMNS_offset(X, T) \
    X(T, skip, WHOLE, RIG_ROW_LIMIT, NONE) X(T, x, REAL, 0, LENGTH) X(T, y, REAL, 0, LENGTH)
/* clang-format on */

/* The lists as types: for the table `bone`, RIG_TABLE_bone and rig_bone_row. */

typedef struct rig_span {
    int32_t first, count;
} rig_span;

typedef float rig_cell_REAL;
typedef int32_t rig_cell_WHOLE, rig_cell_NAME, rig_cell_INDEX, rig_cell_MAYBE;
typedef rig_span rig_cell_SPAN;

#define RIG_DECLARE_ID(table, tag, limit, old_columns) RIG_TABLE_##table,
#define RIG_DECLARE_CELL(table, column, kind, detail, unit) rig_cell_##kind column;
#define RIG_DECLARE_ROW(table, tag, limit, old_columns)                                            \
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
    size_t old_column_count; /* in version 1 */
    size_t row_size;
    const rig_column *columns;
    size_t column_count;
} rig_schema;

extern const rig_schema rig_schemas[RIG_TABLE_COUNT];

double rig_column_default(const rig_column *column);

#endif
