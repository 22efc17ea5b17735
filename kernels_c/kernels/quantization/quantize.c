#include "channelwise.h"
#include "vector/divisor.h"

/* Divide: the device does, and a reciprocal moves ties (45.5 / 7). */
INLINE vf32 divide_and_shift(vf32 x, vf32 scale, vf32 zero_point, const void *params) {
    (void)params;
    return x / scale + zero_point;
}

typedef struct {
    channelwise_params base;
    divisor by;
} one_scale;

INLINE vf32 divide_by_one_scale(vf32 x, vf32 scale, vf32 zero_point, const void *params) {
    (void)scale;
    const divisor by = ((const one_scale *)params)->by;
    /* The correction turns an infinite quotient into NaN. */
    const vf32 quotient = divide_exactly(x, by);
    return v_select(quotient == quotient, quotient, x * by.reciprocal) + zero_point;
}

INLINE void quantize_segment(const segment *part, int y_dtype) {
    const vf32 scale = v_load(part->scale.values), zero_point = v_load(part->offset.values);
    if (DIVISION_IS_SLOW && (y_dtype == DT_INT8 || y_dtype == DT_UINT8) && !part->scale.mask &&
        is_quick_divisor(scale)[0] && v_abs(zero_point)[0] < 0x1p60f) {
        const one_scale params = {*(const channelwise_params *)part->params, divisor_of(scale)};
        segment quick = *part;
        quick.params = &params;
        map_float_segment(&quick, y_dtype, divide_by_one_scale);
    } else {
        map_float_segment(part, y_dtype, divide_and_shift);
    }
}

#define QUANTIZE_KERNEL(name, y_dtype)                                                             \
    static void name##_segment(const segment *part) {                                              \
        quantize_segment(part, y_dtype);                                                           \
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
