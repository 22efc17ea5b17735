/* Powers, roots and transcendental functions. FLOAT is ours; DOUBLE and complex are libm's. */
#include "shared.h"

/* Wraps. A negative power is 0, unless the base is 1 or -1. */
INLINE uint64_t integer_power(int64_t base, int64_t exponent) {
    if (exponent < 0 && base != 1 && base != -1)
        return 0;
    uint64_t power = 1, factor = base;
    for (uint64_t bits = exponent; bits; bits >>= 1, factor *= factor)
        power *= bits & 1 ? factor : 1;
    return power;
}

INLINE int64_t saturated_power(int64_t base, int64_t exponent, int64_t lowest, int64_t highest) {
    if (exponent < 0 || (base >= -1 && base <= 1))
        return (int64_t)integer_power(base, exponent);
    int64_t power = 1;
    for (int64_t done = 0; done < exponent; done++)
        if (__builtin_mul_overflow(power, base, &power) || power < lowest || power > highest)
            return base < 0 && exponent & 1 ? lowest : highest;
    return power;
}

VECTORS(pow, F32, F32, v_pow(a, b))
SCALARS(pow, F64, F64, pow(a, b))
SCALARS(pow, C128, C128, b == 0 ? 1 : cpow(a, b))
SIGNED(pow, integer_power(a, b))
SIGNED(saturating_pow, saturated_power(a, b, c, d))

FLOATS(square, (a * a))
SIGNED(square, ((uint64_t)a * a))
SCALARS(square, C128, C128, (a * a))
VECTORS(cube, F32, F32, (a * a * a))

VECTORS(rsqrt, F32, F32, 1 / v_sqrt(a))
SCALARS(rsqrt, F64, F64, 1 / sqrt(a))
SCALARS(rsqrt, C128, C128, 1 / csqrt(a))

#define REAL_FUNCTION(name)                                                                        \
    VECTORS(name, F32, F32, v_##name(a))                                                           \
    SCALARS(name, F64, F64, name(a))

REAL_FUNCTION(sqrt)
REAL_FUNCTION(exp)
REAL_FUNCTION(exp2)
REAL_FUNCTION(log)
REAL_FUNCTION(log2)
REAL_FUNCTION(log10)
REAL_FUNCTION(log1p)
REAL_FUNCTION(sin)
REAL_FUNCTION(cos)
REAL_FUNCTION(tan)
REAL_FUNCTION(erf)
VECTORS(expm1, F32, F32, v_expm1(a))
VECTORS(tanh, F32, F32, v_tanh(a))

SCALARS(sqrt, C128, C128, csqrt(a))
SCALARS(exp, C128, C128, cexp(a))
SCALARS(log, C128, C128, clog(a))
SCALARS(log2, C128, C128, clog(a) / M_LN2)
SCALARS(log10, C128, C128, clog(a) / M_LN10)
SCALARS(sin, C128, C128, csin(a))
SCALARS(cos, C128, C128, ccos(a))
SCALARS(tan, C128, C128, ctan(a))
