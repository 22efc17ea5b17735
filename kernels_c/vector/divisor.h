/* Division of many values by one, in fused multiplications, for results that become 8-bit codes. */
#ifndef ACLNN_DIVISOR_H
#define ACLNN_DIVISOR_H

#include "vector.h"

/* Whether divide_exactly pays even beside an encoder that keeps the other units busy. */
enum { DIVISION_IS_SLOW = LANES == 16 };

/* 1 / value, as a float and what that float leaves over. */
typedef struct {
    vf32 value, reciprocal, remainder;
} divisor;

/* In this range only quotients underflow that are too small to move a code. A mantissa of all
 * ones is the one for which divide_for_int8 can be wrong, by a search of all at every tie. */
INLINE vi32 is_quick_divisor(vf32 value) {
    return (value > 0x1p-60f) & (value < 0x1p60f) & (((vi32)value & 0x7FFFFF) != 0x7FFFFF);
}

INLINE divisor divisor_of(vf32 value) {
    vf32 reciprocal = 1.0f / value;
    return (divisor){value, reciprocal, v_fma(-reciprocal, value, v_splat(1.0f)) * reciprocal};
}

/* The bits of a / by.value, if that is finite and does not underflow: the estimate's error is found
 * by a fused step, and one correction by it rounds as a division would. The signs are
 * arranged so that a zero keeps its own. */
INLINE vf32 divide_exactly(vf32 a, divisor by) {
    if (!HAS_FMA)
        return a / by.value;
    vf32 estimate = a * by.reciprocal;
    return v_fma(v_fma(estimate, by.value, -a), -by.reciprocal, estimate);
}

/* Can be one last place from a / by.value, but always rounds to the same int8. */
INLINE vf32 divide_for_int8(vf32 a, divisor by) {
    return HAS_FMA ? v_fma(a, by.reciprocal, a * by.remainder) : a / by.value;
}

#endif
