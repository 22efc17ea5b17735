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

/* The bits of v_sqrt. AVX-512's instruction is slower than refining its estimate, where nothing
 * underflows; a test tries every mantissa. */
INLINE vf32 quick_sqrt(vf32 x) {
#ifdef ACLNN_ISA_avx512
    const __m512i above_least = (__m512i)((vu32)x - (vu32)v_splat(0x1p-64f));
    if (!_mm512_cmpge_epu32_mask(above_least, _mm512_set1_epi32(192 << 23))) {
        const vf32 estimate = _mm512_rsqrt14_ps(x);
        vf32 root = x * estimate, half_reciprocal = 0.5f * estimate;
        const vf32 error = v_fma(-root, half_reciprocal, v_splat(0.5f));
        root = v_fma(root, error, root);
        half_reciprocal = v_fma(half_reciprocal, error, half_reciprocal);
        return v_fma(v_fma(-root, root, x), half_reciprocal, root);
    }
#endif
    return v_sqrt(x);
}

/* v_log, with a branch around its limits, which few vectors need. */
INLINE vf32 quick_log(vf32 x) {
    const log_parts parts = split_for_log(x);
    const vf32 ordinary = join_log(parts, log_tail(parts.f));
    const bool has_limits = v_any((vu32)x - 1 >= 0x7F7FFFFF);
    return __builtin_expect(has_limits, false) ? with_log_limits(x, ordinary) : ordinary;
}

VECTORS(rsqrt, F32, F32, 1 / quick_sqrt(a))
SCALARS(rsqrt, F64, F64, 1 / sqrt(a))
SCALARS(rsqrt, C128, C128, 1 / csqrt(a))

#define REAL_FUNCTION(name)                                                                        \
    VECTORS(name, F32, F32, v_##name(a))                                                           \
    SCALARS(name, F64, F64, name(a))

VECTORS(sqrt, F32, F32, quick_sqrt(a))
SCALARS(sqrt, F64, F64, sqrt(a))
REAL_FUNCTION(exp)
REAL_FUNCTION(exp2)
VECTORS(log, F32, F32, quick_log(a))
SCALARS(log, F64, F64, log(a))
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
