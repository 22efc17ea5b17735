/* Floats with a sign, an exponent and a mantissa of fixed widths: float16, fp8 and fp4. */
#ifndef ACLNN_MINIFLOAT_H
#define ACLNN_MINIFLOAT_H

#include "vector.h"

typedef struct {
    int bits, mantissa_bits, bias;
    float largest;
    /* What the code after the largest would be worth, if it were not Inf or NaN. */
    float beyond;
    /* Codes without the sign; 0 where the format has none. */
    int32_t infinity, nan;
} minifloat;

#define FLOAT16 ((minifloat){16, 10, 15, 65504.0f, 65536.0f, 0x7C00, 0x7E00})
#define E5M2 ((minifloat){8, 2, 15, 57344.0f, 65536.0f, 0x7C, 0x7E})
#define E4M3 ((minifloat){8, 3, 7, 448.0f, 480.0f, 0, 0x7F})
#define E2M1 ((minifloat){4, 1, 1, 6.0f, 6.0f, 0, 0})
#define E1M2 ((minifloat){4, 2, 1, 1.75f, 1.75f, 0, 0})

INLINE vf32 v_power_of_two(int exponent) {
    return (vf32)v_splat_i32((127 + exponent) << 23);
}

/* Ties go to even. Saturating, an overflow gives the largest value and NaN gives 0. */
INLINE vi32 encode_minifloat(minifloat format, vf32 value, bool saturate) {
    const int dropped = 23 - format.mantissa_bits;
    vf32 number = v_zero_nans(value);
    vf32 magnitude = v_min(v_abs(number), v_splat(saturate ? format.largest : format.beyond));
    vf32 smallest_normal = v_power_of_two(1 - format.bias);
    vi32 binade = (vi32)v_max(magnitude, smallest_normal) & 0x7F800000;
    /* Beside this anchor, float32's last place is the format's, so the addition rounds. */
    vi32 anchor = binade + (dropped << 23);
    vi32 steps = (vi32)(magnitude + (vf32)anchor) - anchor;
    vi32 sign = (vi32)((vu32)number >> 31 << (format.bits - 1));
    vi32 code = (steps + ((binade - (vi32)smallest_normal) >> dropped)) | sign;
    return saturate ? code : code | ((value != value) & format.nan);
}

INLINE vf32 decode_minifloat(minifloat format, vi32 code) {
    vi32 field = code & ((1 << (format.bits - 1)) - 1);
    vf32 normal = (vf32)((field << (23 - format.mantissa_bits)) + ((127 - format.bias) << 23));
    vf32 subnormal = v_from_i32(field) * v_power_of_two(1 - format.bias - format.mantissa_bits);
    vf32 magnitude = v_select(field < (1 << format.mantissa_bits), subnormal, normal);
    if (format.nan)
        magnitude = v_select(magnitude > format.largest, v_splat(__builtin_nanf("")), magnitude);
    if (format.infinity)
        magnitude = v_select(field == format.infinity, v_splat(__builtin_inff()), magnitude);
    return v_with_sign(magnitude, (vf32)((vu32)code << (32 - format.bits)));
}

/* Ties go to even; the result is the float32 whose upper half is the bfloat16. */
INLINE vf32 round_to_bfloat16(vf32 value) {
    vu32 bits = (vu32)v_canonical_nans(value);
    return (vf32)((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000);
}

#endif
