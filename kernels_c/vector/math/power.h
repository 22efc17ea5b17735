/* pow and fmod, with the special cases of C's. */
#pragma once
#include "log.h"

/* (2^n (1 + f))^y within 2^-29, or something beyond float's range if that is. */
INLINE vf64 power_of_parts(vf64 n, vf64 f, vf64 y) {
    /* log2((1 + s) / (1 - s)) / s as a polynomial in s^2, for |s| <= 0.1716: 2^-37. */
    static const double log_terms[] = {2.8853900817901597, 0.9617966732574617, 0.5770835999063055,
                                       0.41167187273104444, 0.34074506150223166};
    /* 2^r for |r| <= 1/2: 2^-34. */
    static const double exp_terms[] = {1.0,
                                       0.6931471807045348,
                                       0.24022651066564893,
                                       0.055504103659830654,
                                       0.009618038131618193,
                                       0.001333393506182277,
                                       0.00015466756436095393,
                                       1.5196155189841533e-05};
    vf64 s = f / (f + 2.0);
    vf64 exponent = y * (n + s * POLYNOMIAL_F64(s * s, log_terms));
    vf64 rounded = exponent + (ROUNDER_F64 + 1023);
    vf64 r = exponent - (rounded - (ROUNDER_F64 + 1023));
    return POLYNOMIAL_F64(r, exp_terms) * (vf64)((vu64)rounded << 52);
}

/* |x|^y for a finite x other than 0. */
INLINE vf32 power_of_magnitude(vf32 magnitude, vf32 y) {
    log_parts parts = split_for_log(magnitude);
    /* n + f is within a factor of 1.8 of log2 |x|, so this y still overflows where the true one
     * does, but never in a double. */
    vf32 limit = 400.0f / v_max(v_abs(parts.n + parts.f), v_splat(0x1p-30f));
    vf64_pair n = v_widen(parts.n), f = v_widen(parts.f),
              by = v_widen(v_min(limit, v_max(-limit, y)));
    return v_narrow(power_of_parts(n.low, f.low, by.low), power_of_parts(n.high, f.high, by.high));
}

INLINE vf32 v_pow(vf32 x, vf32 y) {
    const float infinity = __builtin_inff();
    vf32 magnitude = v_abs(x);
    vi32 ordinary = (magnitude > 0.0f) & (magnitude < infinity);
    vf32 extreme = (vf32)((vi32)v_splat(infinity) & ((magnitude == 0.0f) == (y < 0.0f)));
    vf32 result = v_select(ordinary, power_of_magnitude(magnitude, y), extreme);
    vi32 whole = v_rint(y) == y, odd = whole & (v_rint(y * 0.5f) != y * 0.5f);
    vi32 undefined = (x != x) | (y != y) | ((x < 0.0f) & ordinary & ~whole);
    result = (vf32)((vi32)result | ((vi32)x & odd & INT32_MIN) | undefined);
    return v_select((x == 1.0f) | (y == 0.0f), v_splat(1.0f), result);
}

/* fmodf is exact, so every libm gives the same bits. */
OUTLINE vf32 fmod_of_each(vf32 x, vf32 y) {
    for (int i = 0; i < LANES; i++)
        x[i] = __builtin_fmodf(x[i], y[i]);
    return x;
}

INLINE vf32 v_fmod(vf32 x, vf32 y) {
    vf32 dividend = v_abs(x), by = v_abs(y), quotient = v_trunc(dividend / by);
    if (v_any((quotient >= 0x1p24f) | (by == __builtin_inff())))
        return fmod_of_each(x, y);
    /* The division may have rounded up to a whole number. Both steps are exact. */
    vf32 rest = v_fused(-quotient, by, dividend);
    return v_with_sign(v_select(rest < 0.0f, rest + by, rest), x);
}
