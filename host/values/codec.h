/* Values as bytes, for pipes and for the cache. Equal values give equal bytes, so the encoding is
 * also what gets hashed. Images and blobs are written as their hashes. */
#pragma once

#include "base/hash.h"
#include "base/text.h"
#include "values/value.h"

void codec_encode(struct text *out, rm_value value);
struct hash codec_hash(rm_value value);

/* False if the bytes are not exactly one value. */
bool codec_decode(struct arena *arena, const void *bytes, size_t size, rm_value *value);

/* Replaces every folded field inside `value` with its table. */
void codec_unfold(struct arena *arena, rm_value *value);

/* The length of the list that these bytes hold. */
size_t codec_count_items(const void *bytes, size_t size);

/* A message is its size and then one value. */
typedef uint32_t message_size;
void codec_encode_message(struct text *out, rm_value value);

/* A deep copy, which outlives the arena of the original. Its buffers must be in the cache. */
rm_value codec_copy(struct arena *arena, rm_value value);
