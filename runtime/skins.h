/* Which skins a pose wears. A rig_skin is a row of the pack, or else a game's rig_outfit. */
#ifndef RIGPACK_SKINS_H
#define RIGPACK_SKINS_H

#include "pack.h"

/* Where a row has its name, which is never below -1, an outfit has this. */
enum {
    RIG_IS_OUTFIT = -2
};

static inline bool rig_is_outfit(const rig_skin *skin)
{
    return skin && *(const int32_t *)skin == RIG_IS_OUTFIT;
}

/* Gives the count of skins, at least one, and points at their rows' indices. `room` is used for a
 * skin that is worn alone. */
static inline int32_t rig_worn_skins(const rig_pack *pack, const rig_skin *skin, int32_t *room,
                                     const int32_t **skins)
{
    if (rig_is_outfit(skin)) {
        *skins = ((const rig_outfit *)skin)->skins;
        return ((const rig_outfit *)skin)->count;
    }
    *room = skin ? (int32_t)((const rig_skin_row *)skin - RIG_ROWS(pack, skin)) : 0;
    *skins = room;
    return 1;
}

/* The first row of the draw order of the last skin that has one, or -1. */
int32_t rig_skin_order(const rig_pack *pack, const rig_skin *skin);

/* A bit for each bone of a batch that all the skins lack. */
uint32_t rig_absent_bones(const rig_pack *pack, const rig_skin *skin, int32_t batch);

/* Of the parts of one look, that of the last skin which has one of its own, or else of the last
 * which has borrowed one, or else the default's. */
const rig_part_row *rig_outfit_part(const rig_outfit *outfit, const rig_part_row *parts,
                                    int32_t count);

void rig_prepare_absences(rig_pack *pack);

#endif
