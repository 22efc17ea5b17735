/* HiFloat8: a prefix of each code says how its other bits split into exponent and mantissa. */
#ifndef ACLNN_HIFLOAT8_H
#define ACLNN_HIFLOAT8_H

#include "vector.h"

/* For exponents -16 to 15: the code of that power of two, and half a last place, in 256ths. */
static const uint8_t HIFLOAT8_BASE[32] = {
    0x07, 0x7E, 0x7C, 0x7A, 0x78, 0x76, 0x74, 0x72, 0x70, 0x5C, 0x58, 0x54, 0x50, 0x38, 0x30, 0x18,
    0x08, 0x10, 0x20, 0x28, 0x40, 0x44, 0x48, 0x4C, 0x60, 0x62, 0x64, 0x66, 0x68, 0x6A, 0x6C, 0x6E};
static const uint8_t HIFLOAT8_HALF[32] = {128, 64, 64, 64, 64, 64, 64, 64, 64, 32, 32,
                                          32,  32, 16, 16, 16, 16, 16, 16, 16, 32, 32,
                                          32,  32, 64, 64, 64, 64, 64, 64, 64, 64};
/* The mantissa in four bits that hold it, then a 1, then zeros: mmm1, mm10, m100 or 1000. */
static const uint8_t HIFLOAT8_MANTISSA[16] = {0, 0, 0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1, 6, 3, 7};

/* Encodes four vectors, ties away. Saturating, an overflow gives 32768 and NaN gives 0. Only the
 * exponent and four fraction bits matter, so the work is done on bytes. */
INLINE vu8 encode_hifloat8(const vf32 values[4], bool saturate) {
    vi32 first_bytes[4], second_bytes[4], nans[4];
    UNROLL for (int k = 0; k < 4; k++) {
        vf32 number = v_zero_nans(values[k]);
        if (!saturate)
            number = v_min(v_max(number, v_splat(-49152.0f)), v_splat(49152.0f));
        first_bytes[k] = (vi32)number >> 24;
        second_bytes[k] = (vi32)number >> 16 & 0xFF;
        nans[k] = values[k] != values[k];
    }
    vu8 first = v_pack_i8(first_bytes), second = v_pack_u8(second_bytes);
    vu8 biased = first + first - (vu8)((vi8)second < 0), fraction = second + second;
    if (saturate) {
        biased -= v_excess_u8(biased, (vu8){0} + (127 + 15));
        fraction &= ~(vu8)(biased == 127 + 15);
    }
    const vu8 lowest = (vu8){0} + (127 - 16);
    vu8 half = v_lookup32(HIFLOAT8_HALF, v_excess_u8(biased, lowest));
    vu8 rounded = fraction + half;
    /* Everything from 2^-23 up reaches the smallest code, 2^-22. */
    vu8 carry = (vu8)((vi8)(fraction & ~rounded) < 0) | (vu8)(biased == 127 - 23);
    biased -= carry;

    vu8 code = v_lookup32(HIFLOAT8_BASE, v_excess_u8(biased, lowest));
    code = v_excess_u8(code, v_excess_u8(lowest, biased));
    code += v_lookup16(HIFLOAT8_MANTISSA, ((rounded & -half) | half) >> 4);
    /* Zero takes no sign, since 0x80 is NaN. */
    code |= first & 0x80 & ~(vu8)(code == 0);
    return saturate ? code : code | (v_pack_i8(nans) & 0x80);
}

/* The hybrid mode, as a value that encode_hifloat8 then leaves alone. Away from 1 it rounds up if
 * the 14 highest dropped bits reach the value's own 14 lowest; near 1 it is the usual rounding. */
INLINE vf32 round_hybrid(vf32 value) {
    vi32 bits = (vi32)value, exponent = (bits >> 23 & 0xFF) - 127, threshold = bits & 0x3FFF;
    vi32 size = v_max_i32(exponent, -exponent);
    vi32 dropped = 23 + (size < 16) + (size < 8);
    vi32 up = (bits >> (dropped - 14) & 0x3FFF) >= threshold;
    vi32 moved = (vi32)((vu32)((bits >> dropped) - up) << dropped);
    bits = v_select_i32((size >= 4) & (exponent >= -22) & (exponent < 15), moved, bits);
    /* Just below the smallest code, the leading 1 is dropped too. */
    vi32 vanishes = (exponent == -23) & ((0x2000 | (bits >> 10 & 0x1FFF)) < threshold);
    return (vf32)(bits & ~vanishes);
}

INLINE vf32 decode_hifloat8(vi32 code) {
    vi32 field = code & 0x7F;
    vi32 long_prefix = field < 0x20;
    vi32 width = 3 + (field >= 0x40) + (field >= 0x60);
    vi32 size = v_select_i32(long_prefix, field >> 4, ((field & 15) | 16) >> width);
    vi32 negative = (field & v_select_i32(long_prefix, v_splat_i32(8), v_splat_i32(16))) != 0;
    vi32 exponent = 127 + v_select_i32(negative, -size, size);
    vi32 bits = exponent << 23 | (field << (23 - width) & 0x7FFFFF);
    bits = v_select_i32(field < 8, (field + 127 - 23) << 23 & (field != 0), bits);
    bits = v_select_i32(field == 0x6F, v_splat_i32(0x7F800000), bits);
    bits = v_select_i32(code == 0x80, v_splat_i32(0x7FC00000), bits);
    return v_with_sign((vf32)bits, (vf32)((vu32)code << 24));
}

#endif
