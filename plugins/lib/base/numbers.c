#include "lib/base/numbers.h"

#include <math.h>

#define FINEST_SCALE 1e12

rm_value numbers_from_float(float number)
{
    for (int64_t scale = 1; scale <= (int64_t)FINEST_SCALE; scale *= 10) {
        double decimal = round((double)number * (double)scale) / (double)scale;
        if ((float)decimal == number)
            return rm_number(decimal + 0); /* adding zero turns -0 into 0 */
    }
    return rm_number(number);
}

rm_value numbers_list_of_floats(rm_call *call, const float *numbers, size_t count)
{
    rm_value list = rm_new_table(call);
    for (size_t i = 0; i < count; i++)
        rm_push(call, list, numbers_from_float(numbers[i]));
    return list;
}

rm_value numbers_list_of_ints(rm_call *call, const int *numbers, size_t count)
{
    rm_value list = rm_new_table(call);
    for (size_t i = 0; i < count; i++)
        rm_push(call, list, rm_number(numbers[i]));
    return list;
}
