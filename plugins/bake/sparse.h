#pragma once

#include <rigmill_plugin.h>

rm_value bake_encode(rm_call *call, const rm_value *arguments);
