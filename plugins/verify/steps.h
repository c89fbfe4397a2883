/* The steps of the verify plugin; verify.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value verify_film(rm_call *call, const rm_value *arguments);
rm_value verify_motion(rm_call *call, const rm_value *arguments);
rm_value verify_contrast(rm_call *call, const rm_value *arguments);
