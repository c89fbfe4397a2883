/* An open pack: its tables as arrays of rows, all checked, so that nothing later has to. */
#ifndef RIGPACK_PACK_H
#define RIGPACK_PACK_H

#include "chunks.h"
#include "prepared.h"

/* Of an open pack, so that a small file cannot ask for much. */
#define RIG_OPEN_SIZE_LIMIT ((size_t)1 << 28)

typedef struct rig_table {
    void *rows;
    int32_t count;
} rig_table;

struct rig_pack {
    uint32_t version;
    rig_table tables[RIG_TABLE_COUNT];
    const char **names;
    int32_t name_count;
    rig_bytes *pages;
    rig_bytes (*maps)[RIG_MAP_KINDS]; /* for each page */
    void *allocation;                 /* the inflated bytes, if rig_load made the pack */

    /* What rig_prepare works out from the tables. */
    rig_batch *rest;
    rig_span *branches;   /* for each bone: where in `depth_first` it and all below it are */
    int32_t *depth_first; /* the bones */
    rig_cutout *cutouts;  /* for each image */
    rig_score *scores;    /* for each clip */
    rig_line *lines;      /* for each track */
    rig_piece *pieces;
    uint32_t *buckets;
    uint32_t *absences; /* for each skin and batch, a bit for each bone; if any skin lacks one */
    int32_t *last_run;  /* for each slot; only for checking the draw orders */

    /* What rig_prepare_meshes works out. */
    rig_span *mesh_pulls; /* for each mesh */
    struct rig_pull *pulls;
    struct rig_block *blocks;
    int32_t *weight_vertices; /* for each weight, the place of its vertex in its mesh */
    int32_t *pull_of_bone;    /* for each bone, after the carrier; only while preparing */
    rig_room room;
    bool has_avx;
};

#define RIG_ROWS(pack, table) ((const rig_##table##_row *)(pack)->tables[RIG_TABLE_##table].rows)
#define RIG_COUNT(pack, table) ((pack)->tables[RIG_TABLE_##table].count)

const char *rig_text(const rig_pack *pack, int32_t name);

/* Both give false with the error set. The first gives the count of rows from a table's chunk. */
bool rig_table_measure(const rig_schema *schema, const rig_chunk *chunk, int32_t *count,
                       rig_error *error);
bool rig_table_read(rig_pack *pack, rig_table_id id, const rig_chunk *chunk, rig_error *error);

/* The rules that reach across rows and tables. */
bool rig_validate(rig_pack *pack, rig_error *error);

/* For a valid pack. rig_piece_count needs only the tables' counts. */
int32_t rig_piece_count(const rig_pack *pack);
void rig_prepare(rig_pack *pack);

/* As rig_reach, where the limb begins at any bone above the goal's. */
void rig_reach_from(const rig_pack *pack, rig_matrix *bones, int base, const rig_goal *goal,
                    float weight);

/* A NULL name finds the first. */
const rig_ring_row *rig_ring_named(const rig_pack *pack, const char *name);

/* As rig_advance_gaits, for one ring or two. Gives the cycles that they went on by. */
float rig_move_gaits(const rig_ring *rings, int count, rig_gait *gaits, float heading, float speed,
                     float seconds);

static inline int32_t rig_batch_count(const rig_pack *pack)
{
    return (RIG_COUNT(pack, bone) + RIG_BATCH - 1) / RIG_BATCH;
}

static inline bool rig_repeats(const rig_clip_row *clip)
{
    return clip->loop && clip->duration > 0;
}

/* `from` and `to` count from the start of the same cycle as the event's time. */
static inline bool rig_is_passed(const rig_clip_row *clip, const rig_event_row *event, double from,
                                 double to)
{
    if (event->time < clip->duration)
        return from <= event->time && event->time < to;
    if (clip->duration > 0) /* it is at the very end */
        return from < clip->duration && clip->duration <= to;
    return from <= 0 && 0 < to;
}

static inline rig_event rig_event_of(const rig_pack *pack, const rig_event_row *event)
{
    return (rig_event){rig_text(pack, event->name), rig_text(pack, event->text), event->time,
                       event->number};
}

static inline const rig_score *rig_score_of(const rig_pack *pack, const rig_clip *clip)
{
    return &pack->scores[(const rig_clip_row *)clip - RIG_ROWS(pack, clip)];
}

#endif
