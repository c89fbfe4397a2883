/* Tagged blocks: how they are framed, and what little is read from the descriptors in them. */
#include <math.h>

#include "psd.h"

#define WIDE_KEYS "LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 FEid FXid PxSD lnkE cinf "
#define ADJUSTMENT_KEYS                                                                            \
    "brit levl curv expA vibA hue  hue2 blnc blwh phfl mixr clrL nvrt post thrs grdm selc "

enum {
    SHORTEST_BLOCK = 12
};

bool psd_key_in(const char *key, const char *keys)
{
    for (; *keys; keys += KEY_BYTES + 1)
        if (memcmp(key, keys, KEY_BYTES) == 0)
            return true;
    return false;
}

bool psd_next_block(const struct psd *psd, struct cursor *cursor, struct psd_block *block)
{
    /* Writers differ on whether a length counts its padding. */
    while (cursor->rest.size > 0 && cursor->rest.data[0] == 0)
        cursor_take(cursor, 1);
    if (cursor->rest.size < SHORTEST_BLOCK)
        return false;
    const char *signature = (const char *)cursor_take(cursor, KEY_BYTES);
    if (!psd_key_in(signature, "8BIM 8B64 "))
        rm_fail(cursor->call, DAMAGED("a block of layer data has no signature"));
    *block = (struct psd_block){0};
    memcpy(block->key, cursor_take(cursor, KEY_BYTES), KEY_BYTES);
    bool wide = psd->large && (psd_key_in(block->key, WIDE_KEYS) || psd_key_in(signature, "8B64 "));
    block->data = cursor_part(cursor, psd_take_length(cursor, wide), "a block of layer data");
    return true;
}

/* A descriptor stores a switch as its key, "bool" and a byte. */
static bool holds(const struct psd_block *block, const char *text, size_t length)
{
    return memmem(block->data.rest.data, block->data.rest.size, text, length) != NULL;
}

#define HOLDS(block, text) holds(block, text, sizeof(text) - 1)

const char *psd_block_problem(const struct psd_block *block)
{
    rm_bytes data = block->data.rest;
    if (psd_key_in(block->key, ADJUSTMENT_KEYS))
        return "an adjustment";
    if (psd_key_in(block->key, "lfx2 lmfx lfxs ") && HOLDS(block, "enabbool\1") &&
        !HOLDS(block, "masterFXSwitchbool\0"))
        return "a layer effect";
    if (psd_key_in(block->key, "artb artd abdd "))
        return "an artboard's edges and background";
    if (psd_key_in(block->key, "knko ") && data.size > 0 && data.data[0])
        return "a knockout";
    if (psd_key_in(block->key, "brst ") && data.size > 0)
        return "a colour channel switched off";
    return NULL;
}

bool psd_block_colour(const struct psd_block *block, uint8_t *colour)
{
    static const char *const keys[] = {"Rd  doub", "Grn doub", "Bl  doub"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        struct cursor data = block->data;
        const uint8_t *key = memmem(data.rest.data, data.rest.size, keys[i], strlen(keys[i]));
        if (!key)
            return false;
        cursor_take(&data, (size_t)(key - data.rest.data) + strlen(keys[i]));
        uint64_t bits = (uint64_t)cursor_big(&data, LONG) << 32;
        bits |= cursor_big(&data, LONG);
        double level;
        memcpy(&level, &bits, sizeof level);
        colour[i] = (uint8_t)lround(fmin(fmax(level, 0), UINT8_MAX));
    }
    return true;
}
