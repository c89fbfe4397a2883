/* Walks a pack's chunks, checking only the frame around them. */
#ifndef RIGPACK_CHUNKS_H
#define RIGPACK_CHUNKS_H

#include "format.h"

typedef struct rig_chunk {
    char tag[RIG_TAG_SIZE + 1];
    uint32_t encoding, size, checksum; /* size and checksum are those of the plain content */
    const uint8_t *stored;
    uint32_t stored_size;
} rig_chunk;

typedef struct rig_chunk_walk {
    const uint8_t *next;
    size_t left;
    size_t plain_size, tables_size; /* of the pack so far, were it inflated */
    uint32_t version;
    bool ended;
    rig_error *error;
} rig_chunk_walk;

/* `error` is never NULL here. It holds the result once rig_walk_next has said false. */
rig_chunk_walk rig_walk_start(rig_bytes pack, rig_error *error);
bool rig_walk_next(rig_chunk_walk *walk, rig_chunk *chunk);

bool rig_chunk_is(const rig_chunk *chunk, const char *tag);
int rig_chunk_map(const rig_chunk *chunk); /* its rig_map, or -1 */
uint32_t rig_checksum(const uint8_t *bytes, size_t size);
void rig_put_u32(uint8_t *bytes, uint32_t value);

/* Records a failure and gives false. The message is `subject`, if any, and the status's words. */
bool rig_fail(rig_error *error, rig_status status, const char *subject);

/* Gives the status of `error`, and copies it to the caller's, which may be NULL. */
rig_status rig_report(const rig_error *error, rig_error *caller);

#endif
