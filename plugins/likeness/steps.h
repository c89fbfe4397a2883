/* The steps of the likeness plugin. likeness.c says what each takes and gives. */
#pragma once

#include <rigmill_plugin.h>

rm_value likeness_colours(rm_call *call, const rm_value *arguments);
rm_value likeness_changes(rm_call *call, const rm_value *arguments);
