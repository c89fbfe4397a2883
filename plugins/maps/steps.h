/* The steps of the maps plugin; maps.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

/* fit.c */
rm_value maps_fit(rm_call *call, const rm_value *arguments);
rm_value maps_where_alike(rm_call *call, const rm_value *arguments);
rm_value maps_normalise(rm_call *call, const rm_value *arguments);
rm_value maps_invert(rm_call *call, const rm_value *arguments);

/* locate.c */
rm_value maps_locate(rm_call *call, const rm_value *arguments);

/* recolour.c */
rm_value maps_recolour(rm_call *call, const rm_value *arguments);
