/* HiFloat8: a prefix of each code says how its other bits split into exponent and mantissa. */
#ifndef ACLNN_HIFLOAT8_H
#define ACLNN_HIFLOAT8_H

#include "vector.h"

/* For exponents -16 to 15: the code of that power of two, and 8 times the mantissa's width. */
static const uint8_t HIFLOAT8_BASE[32] = {
    0x07, 0x7E, 0x7C, 0x7A, 0x78, 0x76, 0x74, 0x72, 0x70, 0x5C, 0x58, 0x54, 0x50, 0x38, 0x30, 0x18,
    0x08, 0x10, 0x20, 0x28, 0x40, 0x44, 0x48, 0x4C, 0x60, 0x62, 0x64, 0x66, 0x68, 0x6A, 0x6C, 0x6E};
static const uint8_t HIFLOAT8_WIDTH[32] = {0,  8,  8,  8,  8,  8,  8,  8,  8,  16, 16,
                                           16, 16, 24, 24, 24, 24, 24, 24, 24, 16, 16,
                                           16, 16, 8,  8,  8,  8,  8,  8,  8,  8};
/* At 8 * width + the top three fraction bits: those bits rounded to that width, ties away. A
 * result of 8 is a carry. At width 3 the fourth bit rounds, and has been added beforehand. */
static const uint8_t HIFLOAT8_ROUNDED[32] = {0, 0, 0, 0, 8, 8, 8, 8, 0, 0, 1, 1, 1, 1, 8, 8,
                                             0, 1, 1, 2, 2, 3, 3, 8, 0, 1, 2, 3, 4, 5, 6, 7};

/* Encodes four vectors, ties away. Saturating, an overflow gives 32768 and NaN gives 0. Only the
 * exponent and four fraction bits matter, so the work is done on bytes. */
INLINE vu8 encode_hifloat8(const vf32 values[4], bool saturate) {
    vi32 first_bytes[4], second_bytes[4], nans[4];
    UNROLL for (int k = 0; k < 4; k++) {
        vf32 number = v_zero_nans(values[k]);
        if (!saturate)
            number = v_min(v_max(number, v_splat(-49152.0f)), v_splat(49152.0f));
        first_bytes[k] = (vi32)number >> 24;
        second_bytes[k] = (vi32)((vu32)number << 8) >> 24;
        nans[k] = values[k] != values[k];
    }
    vu8 first = v_pack_i8(first_bytes), second = v_pack_i8(second_bytes);
    vu8 biased = first + first - (vu8)((vi8)second < 0);
    vu8 overflow = saturate ? (vu8)(biased >= 127 + 15) : (vu8){0};
    vi8 exponent = (vi8)((biased & ~overflow) | ((127 + 15) & overflow)) - (127 - 16);
    vu8 fraction = second >> 3 & 15 & ~overflow;

    vu8 width = v_lookup32(HIFLOAT8_WIDTH, (vu8)(exponent & (exponent > 0)));
    vu8 mantissa = v_lookup32(HIFLOAT8_ROUNDED, width | fraction >> 1);
    mantissa += fraction & (vu8)(width == 24) & 1;
    /* Everything from 2^-23 up reaches the smallest code, 2^-22. */
    vi8 carry = (vi8)(mantissa == 8) | (vi8)(exponent == -7);
    exponent -= carry;

    vi8 normal = exponent > 0;
    vu8 code = v_lookup32(HIFLOAT8_BASE, (vu8)(exponent & normal)) + (mantissa & 7);
    code += (vu8)(exponent & ~normal);
    /* Zero takes no sign, since 0x80 is NaN. */
    code = (code | (first & 0x80)) & (vu8)(exponent > -7);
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
