#include <math.h>

#include "psd.h"

#define WIDE_KEYS "LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 FEid FXid PxSD lnkE cinf "
#define ADJUSTMENT_KEYS                                                                            \
    "brit levl curv expA vibA hue  hue2 blnc blwh phfl mixr clrL nvrt post thrs grdm selc "

enum {
    KEY_BYTES = 4,
    SHORTEST_BLOCK = 12
};

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_PAIRED = 0x10000,
    REPLACEMENT = 0xFFFD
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
        rm_fail(cursor->call, PSD_DAMAGED("a block of layer data has no signature"));
    *block = (struct psd_block){0};
    memcpy(block->key, cursor_take(cursor, KEY_BYTES), KEY_BYTES);
    bool wide = psd->large && (psd_key_in(block->key, WIDE_KEYS) || psd_key_in(signature, "8B64 "));
    block->data = cursor_part(cursor, psd_take_length(cursor, wide), "a block of layer data");
    return true;
}

static char *put_utf8(char *text, uint32_t point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= FIRST_PAIRED);
    *text++ = (char)(leads[trailing] | point >> 6 * trailing);
    while (trailing-- > 0)
        *text++ = (char)(0x80 | (point >> 6 * trailing & 0x3F));
    return text;
}

static bool is_surrogate(uint32_t unit, uint32_t first)
{
    return unit >= first && unit < first + SURROGATE_COUNT;
}

const char *psd_take_unicode(struct cursor *cursor)
{
    struct cursor units = cursor_part(cursor, 2 * (size_t)cursor_big(cursor, 4), "a layer's name");
    char *text = rm_alloc(cursor->call, 2 * units.rest.size + 1, 1);
    for (char *end = text; units.rest.size > 0;) {
        uint32_t point = cursor_big(&units, 2);
        if (is_surrogate(point, HIGH_SURROGATE) && units.rest.size > 0) {
            uint32_t low = cursor_big(&units, 2);
            if (is_surrogate(low, LOW_SURROGATE))
                point =
                    FIRST_PAIRED + (point - HIGH_SURROGATE) * SURROGATE_COUNT + low - LOW_SURROGATE;
        }
        bool unpaired = is_surrogate(point, HIGH_SURROGATE) || is_surrogate(point, LOW_SURROGATE);
        end = put_utf8(end, unpaired ? REPLACEMENT : point);
    }
    return text;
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
        uint64_t bits = (uint64_t)cursor_big(&data, 4) << 32;
        bits |= cursor_big(&data, 4);
        double level;
        memcpy(&level, &bits, sizeof level);
        colour[i] = (uint8_t)lround(fmin(fmax(level, 0), UINT8_MAX));
    }
    return true;
}
