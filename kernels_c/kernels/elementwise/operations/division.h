/* Quotients, remainders and rounding. No integer division here can trap. */
#include "shared.h"

/* Over 0 it is -1, and the most negative integer over -1 wraps. */
INLINE int64_t quotient(int64_t a, int64_t b) {
    return b == 0 ? -1 : b == -1 ? (int64_t)(0 - (uint64_t)a) : a / b;
}

INLINE int64_t rest(int64_t a, int64_t b) {
    return b == 0 || b == -1 ? 0 : a % b;
}

/* Whether flooring differs from truncating, given the remainder that truncating leaves. */
#define FLOORS_LOWER(remainder, divisor)                                                           \
    (((remainder) != 0) & (((remainder) < 0) ^ ((divisor) < 0)))

INLINE bool floors_lower(int64_t a, int64_t b) {
    const int64_t remainder = rest(a, b);
    return FLOORS_LOWER(remainder, b);
}

INLINE vf32 v_floor_mod(vf32 a, vf32 b) {
    vf32 remainder = v_fmod(a, b);
    return v_select(FLOORS_LOWER(remainder, b), remainder + b, remainder);
}

INLINE double floor_mod(double a, double b) {
    double remainder = fmod(a, b);
    return FLOORS_LOWER(remainder, b) ? remainder + b : remainder;
}

/* To the nearest multiple of 10 ** digits, ties to even. From 10 digits on, that is 0. */
INLINE int64_t round_off_digits(int32_t value, int32_t digits) {
    double unit = 1;
    for (int digit = 0; digit < digits && digit < 10; digit++)
        unit *= 10;
    return (int64_t)(rint(value / unit) * unit);
}

FLOATS(reciprocal, 1 / a)
SCALARS(reciprocal, C128, C128, 1 / a)

FLOATS(real_div, a / b)
WITHOUT_CONVERSIONS(real_div, a / b)
SCALARS(real_div, C128, C128, a / b)

VECTORS(truncate_div, F32, F32, v_trunc(a / b))
SCALARS(truncate_div, F64, F64, trunc(a / b))
SCALARS(truncate_div, I32, I32, quotient(a, b))
SCALARS(truncate_div, I64, I64, b == 0 && a >= 0 ? UINT32_MAX : quotient(a, b))
VECTORS(truncate_mul, F32, F32, v_trunc((a * b)))

VECTORS(floor_div, F32, F32, v_floor(a / b))
SCALARS(floor_div, F64, F64, floor(a / b))
SIGNED(floor_div, quotient(a, b) - floors_lower(a, b))

VECTORS(mod, F32, F32, v_fmod(a, b))
SCALARS(mod, F64, F64, fmod(a, b))
SIGNED(mod, b == 0 ? -1 : rest(a, b))

/* For integers, c is the result of a zero divisor. */
VECTORS(floor_mod, F32, F32, v_floor_mod(a, b))
SCALARS(floor_mod, F64, F64, floor_mod(a, b))
SIGNED(floor_mod, b == 0 ? c : rest(a, b) + (floors_lower(a, b) ? b : 0))

VECTORS(addcdiv, F32, F32, v_fused(b / c, d, a))
SCALARS(addcdiv, F64, F64, fma(b / c, d, a))
SCALARS(addcdiv, I64, I64, a + (uint64_t)quotient(b, c) * d)

VECTORS(floor, F32, F32, v_floor(a))
SCALARS(floor, F64, F64, floor(a))
VECTORS(ceil, F32, F32, v_ceil(a))
SCALARS(ceil, F64, F64, ceil(a))
VECTORS(trunc, F32, F32, v_trunc(a))
VECTORS(round, F32, F32, v_rint(a))
SCALARS(round, F64, F64, rint(a))

/* b is a power of ten. */
VECTORS(round_to_fraction, F32, F32, v_rint((a * b)) / b)
SCALARS(round_to_fraction, F64, F64, rint((a * b)) / b)
VECTORS(round_to_multiple, F32, F32, v_rint(a / b) * b)
SCALARS(round_to_multiple, F64, F64, rint(a / b) * b)
SCALARS(round_off_digits, I32, I32, round_off_digits(a, b))
