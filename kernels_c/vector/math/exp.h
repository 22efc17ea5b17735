/* Exponentials: the argument is split as n ln 2 + r, and a polynomial in r is scaled by 2^n. */
#pragma once
#include "polynomial.h"

#define LOG2_E 1.442695f
/* The first part is short, so that its product with any n is exact. */
#define LN2_SHORT 0x1.62E4p-1f
#define LN2_REST 1.4286068e-6f

/* `exponent` has n plus a bias in its low bits. */
typedef struct {
    vf32 n;
    vu32 exponent;
} binade;

INLINE binade binade_of(vf32 rounded, int bias) {
    return (binade){rounded - (ROUNDER + (float)bias), (vu32)rounded};
}

/* The power of two that is nearest to e^x. */
INLINE binade binade_of_exp(vf32 x, int bias) {
    return binade_of(v_fused(x, v_splat(LOG2_E), v_splat(ROUNDER + (float)bias)), bias);
}

/* The power of two that is nearest to 2^x. */
INLINE binade binade_of_exp2(vf32 x, int bias) {
    return binade_of(x + (ROUNDER + (float)bias), bias);
}

/* 2^(exponent - 127), or 0 for an exponent of 0. */
INLINE vf32 power_of_two(vu32 exponent) {
    return (vf32)(exponent << 23);
}

/* value * 2^n, for a bias of 254. Two steps reach subnormals and infinity with one rounding. */
INLINE vf32 scale_widely(vf32 value, binade by) {
#ifdef ACLNN_ISA_avx512
    return _mm512_scalef_ps(value, by.n);
#else
    vu32 half = by.exponent >> 1;
    return value * power_of_two(half) * power_of_two(by.exponent - half);
#endif
}

/* x - n * LN2_SHORT, which is exact with or without fusing. */
INLINE vf32 minus_short_ln2(vf32 x, vf32 n) {
    return v_fma(n, v_splat(-LN2_SHORT), x);
}

/* e^x / 2^n. */
INLINE vf32 exp_within(vf32 x, vf32 n) {
    /* e^r for |r| <= ln 2 / 2: 2^-28. */
    static const float terms[] = {1.0f,        1.0f,         0.49999994f,  0.16666521f,
                                  0.04166829f, 0.008368704f, 0.0013818939f};
    return POLYNOMIAL(v_fused(n, v_splat(-LN2_REST), minus_short_ln2(x, n)), terms);
}

/* 2^x / 2^n. */
INLINE vf32 exp2_within(vf32 x, vf32 n) {
    /* 2^r for |r| <= 1/2: 2^-28. */
    static const float terms[] = {1.0f,         0.6931472f,   0.24022648f,   0.055503596f,
                                  0.009618499f, 0.001339097f, 0.00015329309f};
    return POLYNOMIAL(x - n, terms);
}

INLINE vf32 v_exp(vf32 x) {
    /* On AVX2, a test for |x| <= 87 costs less than the steps that a normal result can do without.
     */
    if (LANES == 8 && __builtin_expect(!v_any((vi32)v_abs(x) > (vi32)v_splat(87.0f)), true)) {
        binade near = binade_of_exp(x, 0);
        return (vf32)((vu32)exp_within(x, near.n) + (near.exponent << 23));
    }
    /* Past 89 the polynomial is nonsense, but positive; AVX-512's scaling still makes it Inf. */
    x = LANES == 16 ? v_max(v_splat(-105.0f), x) : v_clamp(x, -105.0f, 89.0f);
    binade near = binade_of_exp(x, 254);
    return scale_widely(exp_within(x, near.n), near);
}

INLINE vf32 v_exp2(vf32 x) {
    x = v_clamp(x, -151.0f, 129.0f);
    binade near = binade_of_exp2(x, 254);
    return scale_widely(exp2_within(x, near.n), near);
}

/* Quicker, for x from -88 to 88 or NaN. A result below 2^-126.5 becomes 0. */
INLINE vf32 exp_of_moderate(vf32 x) {
    binade near = binade_of_exp(x, 127);
    return exp_within(x, near.n) * power_of_two(near.exponent);
}

/* The same for x from -127.4 to 127. */
INLINE vf32 exp2_of_moderate(vf32 x) {
    binade near = binade_of_exp2(x, 127);
    return exp2_within(x, near.n) * power_of_two(near.exponent);
}

/* For softmax: x <= 0 or NaN. A result below 2^-126.5 becomes 0. */
INLINE vf32 v_exp_nonpositive(vf32 x) {
    return exp_of_moderate(v_max(v_splat(-88.0f), x));
}

/* 1 + e^x. Half of 2^n is a float for every n that matters, and the product is exact. */
INLINE vf32 one_plus_exp(vf32 x) {
    x = v_clamp(x, -87.0f, 89.0f);
    binade near = binade_of_exp(x, 126);
    vf32 within = exp_within(x, near.n);
    return v_fma(within + within, power_of_two(near.exponent), v_splat(1.0f));
}

INLINE vf32 v_expm1(vf32 x) {
    /* (e^r - 1 - r) / r^2 for |r| <= ln 2 / 2: 2^-31. */
    static const float terms[] = {0.5f,         0.16666666f,   0.041666493f,
                                  0.008333543f, 0.0013932365f, 0.00019764336f};
    vf32 bounded = v_clamp(x, -20.0f, 89.0f);
    binade near = binade_of_exp(bounded, 126);
    vf32 head = minus_short_ln2(bounded, near.n), rest = near.n * -LN2_REST, r = head + rest;
    vf32 tail = v_fused(r * r, POLYNOMIAL(r, terms), rest);
    /* Half the result is summed, since 2^n itself can overflow. */
    vf32 scale = power_of_two(near.exponent);
    vf32 half = v_fused(scale, tail, v_fused(scale, head, scale - 0.5f));
    return v_select(v_abs(x) < 0x1p-25f, x, half + half);
}
