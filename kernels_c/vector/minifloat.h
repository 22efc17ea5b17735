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

/* The power of two at which the format's binade of a magnitude starts. */
INLINE vf32 binade_in(minifloat format, vf32 magnitude) {
    return (vf32)((vi32)v_max(magnitude, v_power_of_two(1 - format.bias)) & 0x7F800000);
}

/* The code of a number from 0 to format.beyond. Ties go to even. */
INLINE vi32 encode_magnitude(minifloat format, vf32 magnitude) {
    const int dropped = 23 - format.mantissa_bits, mask = (1 << format.bits) - 1;
    const int lowest_binade = (128 - format.bias) << format.mantissa_bits;
    const vf32 binade = binade_in(format, magnitude);
    /* Beside binade * lift, float32's last place is the format's, so the addition rounds. The low
     * bits of lift make the count of binades start at the lowest. */
    const float lift = (float)(1 << dropped) * (1 + (float)(-lowest_binade & mask) * 0x1p-23f);
    return ((vi32)v_fma(binade, v_splat(lift), magnitude) + ((vi32)binade >> dropped)) & mask;
}

/* Saturating, an overflow gives the largest value and NaN gives 0. */
INLINE vi32 encode_minifloat(minifloat format, vf32 value, bool saturate) {
    vf32 number = v_zero_nans(value);
    vf32 magnitude = v_min(v_abs(number), v_splat(saturate ? format.largest : format.beyond));
    vi32 sign = (vi32)((vu32)number >> 31 << (format.bits - 1));
    vi32 code = encode_magnitude(format, magnitude) | sign;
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

/* 2^(code - 127), and NaN for 0xFF. Both ends need the top bit of the mantissa. */
INLINE vf32 decode_e8m0(vi32 code) {
    return (vf32)(code << 23 | (((code == 0) | (code == 0xFF)) & 0x400000));
}

/* Ties go to even; the result is the float32 whose upper half is the bfloat16. */
INLINE vf32 round_to_bfloat16(vf32 value) {
    vu32 bits = (vu32)v_canonical_nans(value);
    return (vf32)((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000);
}

#endif
