#include "channelwise.h"

/* Divide: the device does, and a reciprocal moves ties (45.5 / 7). */
INLINE vf32 divide_and_shift(vf32 x, vf32 scale, vf32 zero_point, const void *params) {
    (void)params;
    return x / scale + zero_point;
}

#define QUANTIZE_KERNEL(name, y_dtype)                                                             \
    static void name##_segment(const segment *part) {                                              \
        map_float_segment(part, y_dtype, divide_and_shift);                                        \
    }                                                                                              \
    KERNEL(name) {                                                                                 \
        return run_channelwise(launch, name##_segment);                                            \
    }

QUANTIZE_KERNEL(quantize_int8, DT_INT8)
QUANTIZE_KERNEL(quantize_uint8, DT_UINT8)
QUANTIZE_KERNEL(quantize_int32, DT_INT32)
QUANTIZE_KERNEL(quantize_hifloat8, DT_HIFLOAT8)
QUANTIZE_KERNEL(quantize_e4m3, DT_E4M3)
QUANTIZE_KERNEL(quantize_e5m2, DT_E5M2)
