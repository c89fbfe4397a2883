#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

struct hash hash_of(const void *bytes, size_t size)
{
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes, size));
    return hash_load(canonical.digest);
}

struct hash hash_of_string(const char *string)
{
    return hash_of(string, strlen(string));
}

struct hash hash_join(struct hash first, struct hash second)
{
    struct hash both[] = {first, second};
    return hash_of(both, sizeof both);
}

struct hash hash_load(const void *bytes)
{
    struct hash hash;
    memcpy(hash.bytes, bytes, HASH_SIZE);
    return hash;
}

bool hash_equal(struct hash left, struct hash right)
{
    return memcmp(left.bytes, right.bytes, HASH_SIZE) == 0;
}

bool hash_is_missing(struct hash hash)
{
    return hash_equal(hash, (struct hash){{0}});
}

struct hash_name hash_name(struct hash hash)
{
    static const char digits[] = "0123456789abcdef";
    struct hash_name name = {{0}};
    for (size_t i = 0; i < HASH_SIZE; i++) {
        name.text[2 * i] = digits[hash.bytes[i] >> 4];
        name.text[2 * i + 1] = digits[hash.bytes[i] & 0xf];
    }
    return name;
}
