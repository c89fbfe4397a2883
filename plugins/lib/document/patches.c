#include "lib/document/patches.h"

#include "lib/document/blend.h"

struct player player_new(rm_call *call, int width, int height)
{
    return (struct player){.reel = reel_new(call, width, height),
                           .canvas = rm_new_image(call, width, height).image,
                           .saved = bytes_new(call),
                           .shown = bytes_new(call)};
}

void player_show(struct player *player, struct patch patch)
{
    struct reel *reel = &player->reel;
    struct image_box box = {patch.x, patch.y, patch.x + patch.image->width,
                            patch.y + patch.image->height};
    rm_image afterwards = reel_scratch(reel, player->saved, box);
    if (patch.disposal == DISPOSAL_RESTORE)
        images_copy(&afterwards, player->canvas, -patch.x, -patch.y);

    if (patch.replaces)
        images_copy(player->canvas, patch.image, patch.x, patch.y);
    else
        blend_image(player->canvas, patch.image, patch.x, patch.y,
                    (struct blend){BLEND_NORMAL, UINT8_MAX});

    player->touched = images_unite(player->touched, images_intersect(box, reel->canvas));
    rm_image shown = reel_scratch(reel, player->shown, player->touched);
    images_copy(&shown, player->canvas, -player->touched.left, -player->touched.top);
    reel_add(reel, &shown, player->touched.left, player->touched.top, patch.duration);

    if (patch.disposal != DISPOSAL_KEEP)
        images_copy(player->canvas, &afterwards, patch.x, patch.y);
}
