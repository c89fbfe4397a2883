/* Finds images in the sheet that they were cut from, whichever reader cut them, so that a map in
 * the sheet's layout can be cut at the same places. Readers clear backgrounds and undo
 * premultiplying, which changes only pixels that are not solid: so the solid ones must match, and
 * the alpha of the rest breaks ties. Only the places of an image's rarest colour are tried. */
#include <math.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

enum {
    BUCKET_BITS = 16,
    BUCKETS = 1 << BUCKET_BITS,
    NO_MATCH = INT32_MAX
};

#define HASH_FACTOR 2654435761U
#define SCATTER 1000000007U       /* a prime: stepping by it meets a difference early */
#define MOST_COMPARED (1LL << 31) /* pixels; past this, what is left is not found */

struct sheet {
    const rm_image *image;
    uint32_t *starts; /* by bucket, into `places` */
    uint32_t *places; /* of the pixels that show, by colour and then in reading order */
    bool *is_claimed; /* by an image that was found earlier */
    int64_t compared;
};

struct sought {
    const rm_image *image;
    int solid; /* the highest alpha that it has */
    int anchor_x, anchor_y;
    bool is_expected;
    int expected_x, expected_y;
};

/* The lesser is the better, field by field. */
struct match {
    int misses;
    double distance; /* from where it is expected; if nowhere, 1 for a place that is claimed */
    int x, y;
    bool has_rival;
};

static uint32_t bucket_of(const uint8_t *pixel)
{
    uint32_t colour = 0;
    memcpy(&colour, pixel, COLOURS);
    return colour * HASH_FACTOR >> BUCKET_BITS;
}

static struct sheet index_sheet(rm_call *call, const rm_image *image)
{
    uint32_t count = (uint32_t)image->width * (uint32_t)image->height;
    struct sheet sheet = {image, rm_alloc(call, BUCKETS + 2, sizeof *sheet.starts)};
    for (size_t i = 0; i < count; i++)
        if (image->pixels[i * RM_PIXEL_BYTES + ALPHA] > 0)
            sheet.starts[bucket_of(image->pixels + i * RM_PIXEL_BYTES) + 2]++;
    for (size_t i = 2; i < BUCKETS + 2; i++)
        sheet.starts[i] += sheet.starts[i - 1];
    sheet.places = rm_alloc(call, (size_t)sheet.starts[BUCKETS + 1] + 1, sizeof *sheet.places);
    for (size_t i = 0; i < count; i++)
        if (image->pixels[i * RM_PIXEL_BYTES + ALPHA] > 0)
            sheet.places[sheet.starts[bucket_of(image->pixels + i * RM_PIXEL_BYTES) + 1]++] =
                (uint32_t)i;
    sheet.is_claimed = rm_alloc(call, count, sizeof *sheet.is_claimed);
    return sheet;
}

static void choose_anchor(const struct sheet *sheet, struct sought *sought)
{
    uint32_t fewest = UINT32_MAX;
    for (int y = 0; y < sought->image->height; y++) {
        for (int x = 0; x < sought->image->width; x++) {
            const uint8_t *pixel = images_at(sought->image, x, y);
            const uint32_t *start = sheet->starts + bucket_of(pixel);
            if (pixel[ALPHA] > sought->solid ||
                (pixel[ALPHA] == sought->solid && start[1] - start[0] < fewest)) {
                fewest = start[1] - start[0];
                sought->solid = pixel[ALPHA];
                sought->anchor_x = x;
                sought->anchor_y = y;
            }
        }
    }
}

static struct sought read_sought(rm_call *call, const struct sheet *sheet, rm_value item,
                                 size_t way)
{
    rm_value image = rm_item(rm_get(item, "ways"), way);
    struct sought sought = {rm_expect(call, image, RM_IMAGE, "an image").image};
    sought.is_expected = rm_get(item, "x").type != RM_NIL;
    if (sought.is_expected) {
        int limit = IMAGE_PLACE_LIMIT;
        sought.expected_x = rm_integer_in(call, rm_get(item, "x"), -limit, limit, "x");
        sought.expected_y = rm_integer_in(call, rm_get(item, "y"), -limit, limit, "y");
    }
    choose_anchor(sheet, &sought);
    return sought;
}

/* How many pixels differ in alpha, or NO_MATCH if more than `most` do or a solid one differs. */
static int count_misses(struct sheet *sheet, const struct sought *sought, int x, int y, int most)
{
    const rm_image *image = sought->image;
    if (x < 0 || y < 0 || x + image->width > sheet->image->width ||
        y + image->height > sheet->image->height)
        return NO_MATCH;
    uint32_t count = (uint32_t)image->width * (uint32_t)image->height, step = SCATTER % count;
    int misses = 0;
    for (uint32_t done = 0, at = 0; done < count; done++, at = (at + step) % count) {
        int across = (int)at % image->width, down = (int)at / image->width;
        const uint8_t *own = images_at(image, across, down);
        const uint8_t *other = images_at(sheet->image, x + across, y + down);
        sheet->compared++;
        misses += own[ALPHA] != other[ALPHA];
        if (misses > most ||
            (own[ALPHA] == sought->solid && memcmp(own, other, RM_PIXEL_BYTES) != 0))
            return NO_MATCH;
    }
    return misses;
}

static void try_place(struct sheet *sheet, const struct sought *sought, uint32_t place,
                      struct match *best)
{
    struct match match = {.x = (int)place % sheet->image->width - sought->anchor_x,
                          .y = (int)place / sheet->image->width - sought->anchor_y};
    match.distance = sought->is_expected
                         ? hypot(match.x - sought->expected_x, match.y - sought->expected_y)
                         : sheet->is_claimed[place];
    bool may_rival = !sought->is_expected && !best->has_rival && match.distance == 0;
    int most = match.distance < best->distance || may_rival ? best->misses : best->misses - 1;
    match.misses = most < 0 ? NO_MATCH : count_misses(sheet, sought, match.x, match.y, most);
    if (match.misses == NO_MATCH)
        return;
    if (match.misses < best->misses || match.distance < best->distance)
        *best = match;
    else
        best->has_rival = true;
}

static struct match find(struct sheet *sheet, const struct sought *sought)
{
    struct match best = {NO_MATCH, 0, sought->expected_x, sought->expected_y};
    if (sought->is_expected)
        best.misses = count_misses(sheet, sought, best.x, best.y, NO_MATCH);
    if (best.misses != NO_MATCH)
        return best;
    const uint32_t *start =
        sheet->starts + bucket_of(images_at(sought->image, sought->anchor_x, sought->anchor_y));
    for (uint32_t i = start[0]; i < start[1] && sheet->compared++ < MOST_COMPARED; i++)
        try_place(sheet, sought, sheet->places[i], &best);
    return best;
}

static void claim(struct sheet *sheet, const struct sought *sought, struct match match)
{
    for (int y = 0; y < sought->image->height; y++) {
        bool *row = sheet->is_claimed + (size_t)(match.y + y) * (size_t)sheet->image->width;
        for (int x = 0; x < sought->image->width; x++)
            row[match.x + x] |= images_alpha(sought->image, x, y) == sought->solid;
    }
}

/* A place that is claimed is shared only if the image is nowhere else, in any way. */
static rm_value locate(rm_call *call, struct sheet *sheet, rm_value item)
{
    struct match best = {NO_MATCH};
    size_t best_way = 0;
    for (size_t way = 0; way < rm_count(rm_get(item, "ways")); way++) {
        struct sought sought = read_sought(call, sheet, item, way);
        struct match match = find(sheet, &sought);
        bool is_own = match.misses != NO_MATCH && (sought.is_expected || match.distance == 0);
        if (is_own ? match.misses <= best.misses : best.misses == NO_MATCH) {
            best = match;
            best_way = way;
        }
        if (is_own && best_way == way) {
            claim(sheet, &sought, match);
            break;
        }
    }
    if (best.misses == NO_MATCH)
        return rm_boolean(false);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "x", rm_number(best.x));
    rm_set(call, result, "y", rm_number(best.y));
    rm_set(call, result, "way", rm_number((double)best_way + 1));
    rm_set(call, result, "has_rival", rm_boolean(best.has_rival));
    return result;
}

rm_value maps_locate(rm_call *call, const rm_value *arguments)
{
    struct sheet sheet = index_sheet(call, arguments[0].image);
    rm_value results = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++)
        rm_push(call, results, locate(call, &sheet, rm_item(arguments[1], i)));
    return results;
}
