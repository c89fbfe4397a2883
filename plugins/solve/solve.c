/* Solves inherit modes and constraints when building, and fits what comes out to ordinary keys. */
#include "tracks.h"

#define LEAST_TOLERANCE 1e-9

static double tolerance_of(rm_call *call, rm_value value)
{
    return rm_number_in(call, value, LEAST_TOLERANCE, RIG_NUMBER_LIMIT, "the tolerance");
}

static rm_value fit(rm_call *call, const rm_value *arguments)
{
    struct line line = line_read(call, arguments[0]);
    for (size_t i = 1; i < line.count; i++) {
        if (line.knots[i].time <= line.knots[i - 1].time)
            rm_fail(call, "sample %zu is no later than the one before it", i + 1);
    }
    line_thin(&line, tolerance_of(call, arguments[1]));
    return line_write(call, line);
}

static rm_value rest(rm_call *call, const rm_value *arguments)
{
    struct skeleton skeleton = skeleton_read(call, arguments[0], rm_nil());
    struct samples samples = samples_take(call, &skeleton, INFINITY);
    rm_value places = rm_new_table(call);
    for (int i = 0; i < skeleton.bone_count; i++) {
        rm_value place = rm_new_table(call);
        for (int j = 0; j < PROPERTIES; j++)
            rm_set(call, place, PROPERTY_NAMES[j], rm_number(samples.rest[i].of[j]));
        rm_push(call, places, place);
    }
    return places;
}

static rm_value clip(rm_call *call, const rm_value *arguments)
{
    double tolerance = tolerance_of(call, arguments[2]);
    struct skeleton skeleton = skeleton_read(call, arguments[0], arguments[1]);
    struct samples samples = samples_take(call, &skeleton, tolerance);
    rm_value stranded = rm_new_table(call);
    for (int i = 0; i < skeleton.bone_count; i++) {
        if (samples.is_stranded[i])
            rm_push(call, stranded, rm_number(i + 1));
    }
    rm_value result =
        rm_count(stranded) > 0 ? rm_new_table(call) : tracks_fit(call, &samples, tolerance);
    rm_set(call, result, "stranded", stranded);
    return result;
}

/* clang-format off */
#define SKELETON_PARAMETER {"skeleton", RM_TABLE, "{ bones, constraints }"}
/* clang-format on */

RM_PLUGIN("Solves constraints, and fits keys to samples.",
          {"fit", "Gives few linear keys that pass near every sample.", "a list of keys", fit,
           RM_PARAMETERS({"samples", RM_TABLE, "A list of { time, value }; times must rise."},
                         {"tolerance", RM_NUMBER, "How near."})},
          {"rest", "Solves the setup pose.", "each bone's place in its parent", rest,
           RM_PARAMETERS(SKELETON_PARAMETER)},
          {"clip", "Solves a clip, and fits keys that count from the solved setup pose.",
           "{ tracks, miss, stranded }; only the last if it lists bones, which must then be lifted",
           clip,
           RM_PARAMETERS(SKELETON_PARAMETER,
                         {"clip", RM_TABLE, "{ name, duration, bones, constraints, morphs }"},
                         {"tolerance", RM_NUMBER, "How far off a point on a bone may be."})});
