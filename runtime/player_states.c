/* A player's parameters, and its way through the states of its pack. */
#include "player.h"

static bool has_parameter(const rig_player *player, int parameter)
{
    return parameter >= 0 && parameter < RIG_COUNT(player->pack, parameter);
}

void rig_player_set(rig_player *player, int parameter, float value)
{
    if (!has_parameter(player, parameter) || !rig_is_finite(value))
        return;
    float *kept = &rig_parameters_of(player)[parameter];
    player->is_unsettled |= *kept != value;
    *kept = value;
}

float rig_player_get(const rig_player *player, int parameter)
{
    return has_parameter(player, parameter) ? rig_parameters_of(player)[parameter] : 0;
}

void rig_player_enter(rig_player *player, int state, float fade)
{
    const rig_pack *pack = player->pack;
    if (state < 0 || state >= RIG_COUNT(pack, state))
        return;
    const rig_state_row *row = &RIG_ROWS(pack, state)[state];
    const char *ring = row->ring < 0 ? NULL : rig_text(pack, row->ring);
    if (!row->travels || !rig_begin_ring(player, ring, fade))
        rig_begin_clip(player, rig_clip_at(pack, row->clip), fade, state != player->state);
    rig_newest(player)->rate = row->rate;
    player->state = state;
    player->cue_count = 0;
    player->is_unsettled = true;
}

static bool holds(const rig_condition_row *condition, float value)
{
    switch (condition->test) {
    case RIG_TEST_IS:
        return value == condition->value;
    case RIG_TEST_IS_NOT:
        return value != condition->value;
    case RIG_TEST_ABOVE:
        return value > condition->value;
    case RIG_TEST_BELOW:
        return value < condition->value;
    case RIG_TEST_AT_LEAST:
        return value >= condition->value;
    default:
        return value <= condition->value;
    }
}

static bool all_hold(const rig_player *player, const rig_transition_row *transition)
{
    const float *parameters = rig_parameters_of(player);
    const rig_condition_row *condition =
        RIG_ROWS(player->pack, condition) + transition->conditions.first;
    for (int32_t left = transition->conditions.count; left > 0; left--, condition++) {
        if (!holds(condition, parameters[condition->parameter]))
            return false;
    }
    return true;
}

static bool is_awaited(const rig_pack *pack, rig_span transitions, int32_t parameter)
{
    for (int32_t i = 0; i < transitions.count; i++) {
        const rig_transition_row *transition = &RIG_ROWS(pack, transition)[transitions.first + i];
        for (int32_t j = 0; transition->at_end && j < transition->conditions.count; j++) {
            if (RIG_ROWS(pack, condition)[transition->conditions.first + j].parameter == parameter)
                return true;
        }
    }
    return false;
}

static bool is_trigger(const rig_pack *pack, int32_t parameter)
{
    return RIG_ROWS(pack, parameter)[parameter].kind == RIG_PARAMETER_TRIGGER;
}

/* Any others get their turn in the next state. */
static void use_triggers(rig_player *player, const rig_transition_row *transition)
{
    const rig_condition_row *conditions = RIG_ROWS(player->pack, condition);
    for (int32_t i = 0; i < transition->conditions.count; i++) {
        int32_t parameter = conditions[transition->conditions.first + i].parameter;
        if (is_trigger(player->pack, parameter))
            rig_parameters_of(player)[parameter] = 0;
    }
}

/* A trigger that was kept would fire long after its button was pressed. One stays only while some
 * of `waiting` wants it at the end of the clip, as the next blow of a combination does. */
static void drop_triggers(rig_player *player, rig_span waiting)
{
    const rig_pack *pack = player->pack;
    float *values = rig_parameters_of(player);
    for (int32_t i = 0; i < RIG_COUNT(pack, parameter); i++) {
        if (values[i] != 0 && is_trigger(pack, i) && !is_awaited(pack, waiting, i))
            values[i] = 0;
    }
}

bool rig_follow_transition(rig_player *player, bool at_end)
{
    const rig_pack *pack = player->pack;
    const rig_span none = {0, 0};
    rig_span ways = player->state < 0 ? none : RIG_ROWS(pack, state)[player->state].transitions;
    const rig_transition_row *way = RIG_ROWS(pack, transition) + ways.first;
    for (int32_t left = ways.count; left > 0; left--, way++) {
        if ((at_end || !way->at_end) && all_hold(player, way)) {
            use_triggers(player, way);
            rig_player_enter(player, way->to, way->fade);
            return true;
        }
    }
    drop_triggers(player, at_end ? none : ways);
    return false;
}
