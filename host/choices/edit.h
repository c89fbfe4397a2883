/* The one way in which rigmill.json is changed, by `rigmill set` and by the page.
 *
 * host/lua/rigmill/edits.lua works out the new text. Only a pipeline knows whether a clip exists,
 * so the targets that the edit changes are then built with it, writing nothing. That work is not
 * wasted: the next build finds all of it in the cache. If they bear the edit out, the file is
 * replaced under a lock; or, if somebody has changed it meanwhile, the edit starts again. */
#pragma once

#include "schedule/build.h"

enum edit_result {
    EDIT_STORED,
    EDIT_NEEDLESS, /* the file says so already */
    EDIT_REFUSED,
    EDIT_CONFLICT /* a value is not the one that was expected */
};

/* The owner fills the first group, and zeroes the rest. */
struct edit {
    const struct settings *settings;
    rm_value request; /* a rigmill.Edit; it must outlive the edit */
    void (*finished)(struct edit *edit);

    /* The results, which last until edit_stop. */
    enum edit_result result;
    rm_value findings; /* why it was refused, or what there is to say of the choices */
    rm_value edited;   /* unless it was refused: `undo`, `told` and `choices` */

    struct settings trial_settings, control_settings;
    struct build *trial, *control; /* with the edit, and without */
    int attempts;
};

/* `finished` is called from the loop, never before this returns. */
void edit_start(struct edit *edit);

/* Stops the edit, if it still runs, and frees its results. The file is old or new, and whole. */
void edit_stop(struct edit *edit);
