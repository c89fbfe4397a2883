#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

#include "base/memory.h"

/* The same hashes, with the processor's widest vectors. xxHash 0.8.1 leaves their upper halves in
 * use, and narrower vector code then runs at a third of its speed. */
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>

static void release_vectors(void)
{
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroupper");
}
#else
static void release_vectors(void)
{
}
#endif

static struct hash finish(XXH128_hash_t hash)
{
    release_vectors();
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, hash);
    return hash_load(canonical.digest);
}

struct hash hash_of(const void *bytes, size_t size)
{
    return finish(XXH3_128bits(bytes, size));
}

struct hasher hash_begin(void)
{
    struct hasher hasher = {XXH3_createState()};
    if (!hasher.state)
        memory_exhausted();
    XXH3_128bits_reset(hasher.state);
    return hasher;
}

void hash_add(struct hasher hasher, const void *bytes, size_t size)
{
    XXH3_128bits_update(hasher.state, bytes, size);
}

struct hash hash_end(struct hasher hasher)
{
    struct hash hash = finish(XXH3_128bits_digest(hasher.state));
    XXH3_freeState(hasher.state);
    return hash;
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
