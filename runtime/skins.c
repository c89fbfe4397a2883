#include "skins.h"

const rig_skin *rig_wear_skins(const rig_pack *pack, rig_outfit *outfit,
                               const rig_skin *const *skins, int count)
{
    *outfit = (rig_outfit){RIG_IS_OUTFIT};
    for (int i = 0; i < count && outfit->count < RIG_OUTFIT_LIMIT; i++) {
        if (skins[i] && !rig_is_outfit(skins[i]))
            outfit->skins[outfit->count++] =
                (int32_t)((const rig_skin_row *)skins[i] - RIG_ROWS(pack, skin));
    }
    return outfit->count > 0 ? (const rig_skin *)outfit : NULL;
}

int32_t rig_skin_order(const rig_pack *pack, const rig_skin *skin)
{
    int32_t room, order = -1;
    const int32_t *skins;
    for (int32_t left = rig_worn_skins(pack, skin, &room, &skins); left > 0 && order < 0; left--)
        order = RIG_ROWS(pack, skin)[skins[left - 1]].order;
    return order;
}

uint32_t rig_absent_bones(const rig_pack *pack, const rig_skin *skin, int32_t batch)
{
    int32_t room;
    const int32_t *skins;
    uint32_t absent = UINT32_MAX;
    for (int32_t left = rig_worn_skins(pack, skin, &room, &skins); left > 0; left--)
        absent &= pack->absences[skins[left - 1] * rig_batch_count(pack) + batch];
    return absent;
}

const rig_part_row *rig_outfit_part(const rig_outfit *outfit, const rig_part_row *parts,
                                    int32_t count)
{
    const rig_part_row *fallback = NULL;
    for (int32_t worn = outfit->count - 1; worn >= -1; worn--) {
        int32_t skin = worn < 0 ? 0 : outfit->skins[worn];
        for (const rig_part_row *part = parts; part < parts + count; part++) {
            if (part->skin == skin && !part->borrowed && worn >= 0)
                return part;
            if (part->skin == skin && !fallback)
                fallback = part;
        }
    }
    return fallback;
}

static bool has_bit(const uint32_t *bits, int32_t bone)
{
    return bits[bone / RIG_BATCH] >> bone % RIG_BATCH & 1;
}

/* A bone below one that is absent gets its own bit, since another skin may lack only that one. */
void rig_prepare_absences(rig_pack *pack)
{
    for (int32_t i = 0; RIG_COUNT(pack, absent) > 0 && i < RIG_COUNT(pack, skin); i++) {
        uint32_t *bits = pack->absences + (ptrdiff_t)i * rig_batch_count(pack);
        memset(bits, 0, (size_t)rig_batch_count(pack) * sizeof *bits);
        rig_span absents = RIG_ROWS(pack, skin)[i].absents;
        for (int32_t row = absents.first; row < absents.first + absents.count; row++) {
            int32_t top = RIG_ROWS(pack, absent)[row].bone;
            rig_span branch = has_bit(bits, top) ? (rig_span){0, 0} : pack->branches[top];
            for (int32_t member = 0; member < branch.count; member++) {
                int32_t bone = pack->depth_first[branch.first + member];
                bits[bone / RIG_BATCH] |= 1U << bone % RIG_BATCH;
            }
        }
    }
}
