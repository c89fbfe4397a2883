/* The 128-bit content hash that names everything in the cache. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HASH_SIZE = 16
};

/* All zeros stands for something that does not exist. */
struct hash {
    uint8_t bytes[HASH_SIZE];
};

struct hash_name {
    char text[2 * HASH_SIZE + 1];
};

struct hash hash_of(const void *bytes, size_t size);
struct hash hash_of_string(const char *string);
struct hash hash_join(struct hash first, struct hash second);
struct hash hash_load(const void *bytes);
bool hash_equal(struct hash left, struct hash right);
bool hash_is_missing(struct hash hash);
struct hash_name hash_name(struct hash hash);

/* For bytes that come in parts. hash_end frees the state, and gives what hash_of would. */
struct hasher {
    void *state;
};

struct hasher hash_begin(void);
void hash_add(struct hasher hasher, const void *bytes, size_t size);
struct hash hash_end(struct hasher hasher);
