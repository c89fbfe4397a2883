#include "palette.h"

enum {
    LEGS_PER_HEIGHT = 4,
    PIXELS_PER_STRAY = 200, /* a colour rarer than this is a blend of others */
    MOST_SPREAD = 3         /* a colour that has spread further than this is a smear's */
};

static struct census census_of(const rm_image *image, int first_row)
{
    struct census census = {0};
    for (int y = first_row; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (images_alpha(image, x, y) >= FIGURE_SOLID_ALPHA)
                census.counts[palette_index(images_at(image, x, y))]++;
        }
    }
    for (int colour = 0; colour < PALETTE_COLOURS; colour++)
        census.total += census.counts[colour];
    return census;
}

struct palette_model palette_model_of(const rm_image *image)
{
    int legs = image->height - 1 - image->height / LEGS_PER_HEIGHT;
    return (struct palette_model){census_of(image, legs), census_of(image, 0)};
}

/* A smear adds colours to the character's, and a flash takes their place. */
static bool is_flash(const struct census *body, const struct census *seen, double coarseness)
{
    double kept = 0, cover = coarseness * coarseness;
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        double ours = (double)body->counts[colour], theirs = (double)seen->counts[colour] * cover;
        kept += theirs < ours ? theirs : ours;
    }
    return kept * 2 < (double)body->total;
}

/* The colours of the legs, and those of the rest in about their usual amounts: a white smear is not
 * excused by the whites of the eyes. */
struct palette palette_in(const struct palette_model *model, const rm_image *image,
                          double coarseness)
{
    const struct census *legs = &model->legs, *body = &model->body;
    struct census seen = census_of(image, 0);
    struct palette palette;
    bool flashes = is_flash(body, &seen, coarseness);
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        palette.has[colour] =
            flashes || legs->counts[colour] * PIXELS_PER_STRAY >= legs->total ||
            seen.counts[colour] * body->total <= MOST_SPREAD * body->counts[colour] * seen.total;
    }
    return palette;
}
