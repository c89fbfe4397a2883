/* Plays the formats that store each frame as a patch over the one before: GIF and APNG. */
#pragma once

#include "lib/document/reel.h"

/* What becomes of a patch's area once its frame has been shown. The values are APNG's. */
enum disposal {
    DISPOSAL_KEEP,
    DISPOSAL_CLEAR,
    DISPOSAL_RESTORE
};

struct patch {
    const rm_image *image;
    int x, y;
    bool replaces; /* its transparent pixels too */
    enum disposal disposal;
    double duration; /* in seconds; 0 if the file gives none */
};

struct player {
    struct reel reel;
    rm_image *canvas;
    struct image_box touched; /* the rest of the canvas is blank, and is never read */
    struct bytes *saved, *shown;
};

struct player player_new(rm_call *call, int width, int height);

/* Adds one frame to the reel. */
void player_show(struct player *player, struct patch patch);
