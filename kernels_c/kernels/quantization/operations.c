/* FakeQuantAffineCachemask, on the loop engine. The inputs are x, scale, zero point, and the lowest
 * and highest code. */
#include "kernels/elementwise/operation.h"

INLINE vf32 whole(vf32 value) {
    return v_from_i32(saturate_to_i32(value));
}

INLINE vi32 is_between(vf32 code, vf32 lowest, vf32 highest) {
    return (code >= lowest) & (code <= highest);
}

/* With `drops_nans`, a NaN takes code 0, whatever the limits. */
INLINE vf32 limited(vf32 code, vf32 lowest, vf32 highest, vf32 x, bool drops_nans) {
    code = v_min(v_max(code, lowest), highest);
    return drops_nans ? v_select(x == x, code, v_splat(0.0f)) : code;
}

#define FAKE_QUANT(name, code, drops_nans)                                                         \
    VECTORS(name, F32, F32, (limited(code, d, e, a, drops_nans) - c) * b)                          \
    VECTORS(name##_mask, F32, BOOL, is_between(code, d, e))

/* Ascend910B compares the codes of a float16 call as float16. */
#define FAKE_QUANT_A2(name, code)                                                                  \
    FAKE_QUANT(name, code, true)                                                                   \
    VECTORS(name##_mask16, F32, BOOL,                                                              \
            is_between(round_to_float16(code), round_to_float16(d), round_to_float16(e)))

FAKE_QUANT_A2(fake_shift_last, whole(a * (1.0f / b)) + c)
FAKE_QUANT_A2(fake_shift_first, whole(a * (1.0f / b) + c))
FAKE_QUANT(fake_divided, whole(a / b + c), false)
FAKE_QUANT(fake_fused, whole(v_fused(a, 1.0f / b, c)), false)
