/* The Range operator: element i is start + i * step, rounded once. */
#include <math.h>

#include "kernels/kernel.h"
#include "params/arange.h"

KERNEL(arange) {
    const arange_params p = *(const arange_params *)launch->params;
    char *y = launch->operands[0];
    for (int64_t i = 0; i < p.count; i++) {
        if (p.dtype == DT_FLOAT) {
            float value = fmaf((float)i, (float)p.reals[1], (float)p.reals[0]);
            memcpy(y + 4 * i, &(float){canonical_float(value)}, 4);
        } else if (p.dtype == DT_DOUBLE) {
            memcpy(y + 8 * i, &(double){canonical_double(fma(i, p.reals[1], p.reals[0]))}, 8);
        } else {
            memcpy(y + 8 * i, &(uint64_t){p.integers[0] + (uint64_t)i * p.integers[1]}, 8);
        }
    }
    return NULL;
}
