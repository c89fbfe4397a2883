#include "stance.h"

#include <math.h>

enum {
    ANKLES_PER_HEIGHT = 16,
    SHINS_PER_HEIGHT = 6,
    SAMPLED_ROWS = 32,
    TRUNK_PER_LIMB = 16, /* how much more a pixel weighs inside something thick */
    TIPS_PER_FOOT = 3,
    UNLIKE_COLOURS = 48, /* levels, summed over the channels */
    CHANNELS = 3
};

static const double LONGEST_STRIDE = 0.45; /* from the trunk, as a share of the height */

struct stander {
    const rm_image *image;
    struct image_box box; /* from the head line to the feet line */
    scan_rule rule;
    int height;
    double trunk; /* the column that the body's weight is over */
};

/* One thing that stands in the lowest rows, with clear columns on both sides. */
struct contact {
    struct span span;
    int pixels;
};

struct contacts {
    struct contact *items;
    int count;
};

static bool is_solid(const struct stander *stander, int x, int y)
{
    struct image_box box = stander->box;
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom &&
           images_alpha(stander->image, x, y) >= stander->rule.least_alpha;
}

/* The middle of what is thick, which an arm or a weapon hardly moves. */
static double find_trunk(const struct stander *stander)
{
    int step = 1 + stander->height / SAMPLED_ROWS, reach = 2 * step;
    double mass = 0, moment = 0;
    for (int y = stander->box.top; y < stander->box.bottom; y += step) {
        for (int x = stander->box.left; x < stander->box.right; x += step) {
            if (!is_solid(stander, x, y))
                continue;
            bool is_thick = is_solid(stander, x - reach, y) && is_solid(stander, x + reach, y) &&
                            is_solid(stander, x, y - reach) && is_solid(stander, x, y + reach);
            int weight = is_thick ? TRUNK_PER_LIMB : 1;
            mass += weight;
            moment += weight * (x + 0.5);
        }
    }
    return mass > 0 ? moment / mass : (stander->box.left + stander->box.right) / 2.0;
}

static int first_row_of_lowest(const struct stander *stander, int parts)
{
    return stander->box.bottom - 1 - stander->height / parts;
}

static struct contacts find_contacts(rm_call *call, const struct stander *stander, int parts)
{
    struct image_box box = stander->box;
    int *columns = rm_alloc(call, (size_t)box.right, sizeof *columns);
    for (int y = first_row_of_lowest(stander, parts); y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++)
            columns[x] += images_alpha(stander->image, x, y) >= stander->rule.least_alpha;
    }
    struct contacts contacts = {rm_alloc(call, (size_t)box.right / 2 + 1, sizeof(struct contact))};
    for (int x = box.left; x < box.right; x++) {
        struct contact contact = {{x, x}};
        for (; x < box.right && columns[x] > 0; x++)
            contact = (struct contact){{contact.span.left, x + 1}, contact.pixels + columns[x]};
        if (contact.pixels > 0)
            contacts.items[contacts.count++] = contact;
    }
    return contacts;
}

static struct span span_of(struct contacts contacts)
{
    return (struct span){contacts.items[0].span.left,
                         contacts.items[contacts.count - 1].span.right};
}

static double off_balance(const struct stander *stander, struct span span)
{
    return fabs((span.left + span.right) / 2.0 - stander->trunk);
}

static bool is_under_trunk(const struct stander *stander, struct span span)
{
    return stander->trunk >= span.left && stander->trunk < span.right;
}

struct colour {
    double levels[CHANNELS];
};

/* The mean, up to the shins. */
static struct colour colour_of(const struct stander *stander, struct span span)
{
    struct colour colour = {0};
    int count = 0;
    for (int y = first_row_of_lowest(stander, SHINS_PER_HEIGHT); y < stander->box.bottom; y++) {
        for (int x = span.left; x < span.right; x++) {
            if (!is_solid(stander, x, y))
                continue;
            count++;
            for (int channel = 0; channel < CHANNELS; channel++)
                colour.levels[channel] += images_at(stander->image, x, y)[channel];
        }
    }
    for (int channel = 0; channel < CHANNELS; channel++)
        colour.levels[channel] /= count;
    return colour;
}

/* Feet come in pairs. */
static bool has_twin(const struct stander *stander, struct contact contact, struct contacts others)
{
    struct colour ours = colour_of(stander, contact.span);
    for (int i = 0; i < others.count; i++) {
        struct colour theirs = colour_of(stander, others.items[i].span);
        double distance = 0;
        for (int channel = 0; channel < CHANNELS; channel++)
            distance += fabs(ours.levels[channel] - theirs.levels[channel]);
        if (distance < UNLIKE_COLOURS)
            return true;
    }
    return false;
}

/* How far the clear air between two neighbours reaches up from the ground. */
static int arch_between(const struct stander *stander, const struct contact pair[2])
{
    int tallest = 0;
    for (int x = pair[0].span.right; x < pair[1].span.left; x++) {
        int rows = 0;
        while (rows < stander->height && !is_solid(stander, x, stander->box.bottom - 1 - rows))
            rows++;
        tallest = rows > tallest ? rows : tallest;
    }
    return tallest;
}

/* Legs meet at the hips, and what is held meets them far higher, by way of a hand. */
static bool stands_apart(const struct stander *stander, const struct contact *outer,
                         struct contacts others)
{
    int arch = arch_between(stander, outer < others.items ? outer : outer - 1);
    for (int i = 0; i + 1 < others.count; i++) {
        if (2 * arch_between(stander, others.items + i) >= arch)
            return false;
    }
    return true;
}

/* An outer contact is no foot if the body does without it, and it is also unlike the rest. The body
 * does without one that is slight, or if two others are left that still hold it up. */
static bool is_prop(const struct stander *stander, struct contacts all, struct contacts others)
{
    const struct contact *outer = others.items == all.items ? all.items + others.count : all.items;
    bool is_slight = false;
    for (int i = 0; i < others.count; i++)
        is_slight |= outer->pixels * TIPS_PER_FOOT <= others.items[i].pixels;
    struct span rest = span_of(others);
    bool is_steadier = off_balance(stander, rest) < off_balance(stander, span_of(all));
    bool is_third = others.count >= 2 && (is_steadier || is_under_trunk(stander, rest));
    bool is_far = off_balance(stander, outer->span) > LONGEST_STRIDE * stander->height;
    if (is_far && (is_slight || (is_third && others.count == 2)))
        return true;
    if (is_third && stands_apart(stander, outer, others))
        return true;
    return (is_slight || is_third) && !has_twin(stander, *outer, others);
}

static struct span span_of_feet(const struct stander *stander, struct contacts contacts)
{
    const int most_props = 4; /* which bounds the work on a picture of grass */
    for (int props = 0; props < most_props && contacts.count > 1; props++) {
        struct contacts but_left = {contacts.items + 1, contacts.count - 1};
        struct contacts but_right = {contacts.items, contacts.count - 1};
        if (is_prop(stander, contacts, but_left))
            contacts = but_left;
        else if (is_prop(stander, contacts, but_right))
            contacts = but_right;
        else
            break;
    }
    return span_of(contacts);
}

/* The lowest rows leave out a weapon that is held low. If the body is not above what stands in
 * them, a foot is lifted or a point hangs below the feet, and the shins take the rest in. */
struct span stance_of_feet(rm_call *call, const rm_image *image, struct image_box box,
                           scan_rule rule, scan_lines lines)
{
    struct stander stander = {
        image, {box.left, lines.head, box.right, lines.feet}, rule, lines.feet - lines.head};
    stander.trunk = find_trunk(&stander);
    struct span feet = span_of_feet(&stander, find_contacts(call, &stander, ANKLES_PER_HEIGHT));
    if (is_under_trunk(&stander, feet))
        return feet;
    return span_of_feet(&stander, find_contacts(call, &stander, SHINS_PER_HEIGHT));
}
