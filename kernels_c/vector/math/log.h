/* Logarithms: the argument is split as 2^n (1 + f), with 1 + f between sqrt(1/2) and sqrt(2). */
#pragma once
#include "polynomial.h"

typedef struct {
    vf32 n, f;
} log_parts;

/* For a finite x above 0. */
INLINE log_parts split_for_log(vf32 x) {
    enum { ROOT_OF_HALF = 0x3F3504F3 };
    vi32 subnormal = x < 0x1p-126f;
    vu32 offset = (vu32)v_select(subnormal, x * 0x1p23f, x) - ROOT_OF_HALF;
    vi32 n = ((vi32)offset >> 23) - (subnormal & 23);
    return (log_parts){v_from_i32(n), (vf32)((offset & 0x7FFFFF) + ROOT_OF_HALF) - 1.0f};
}

/* ln(1 + f) - f. */
INLINE vf32 log_tail(vf32 f) {
    /* (ln(1 + f) - f) / f^2: 2^-27. */
    static const float terms[] = {-0.49999988f, 0.33333325f,  -0.25001603f,
                                  0.20002007f,  -0.16608667f, 0.14180925f,
                                  -0.13245265f, 0.12911116f,  -0.07624942f};
    return f * f * POLYNOMIAL(f, terms);
}

/* `ordinary` where x is finite and above 0, else what every logarithm gives. */
INLINE vf32 with_log_limits(vf32 x, vf32 ordinary) {
    vf32 limit = v_select(x == 0.0f, v_splat(-__builtin_inff()), (vf32)((vi32)x | (x < 0.0f)));
    return v_select((x > 0.0f) & (x < __builtin_inff()), ordinary, limit);
}

/* n ln 2 + f + tail, from the smallest term up. */
INLINE vf32 join_log(log_parts parts, vf32 tail) {
    vf32 small = v_fused(parts.n, v_splat(-1.9046542e-9f), tail);
    return v_fused(parts.n, v_splat(0.6931472f), parts.f + small);
}

INLINE vf32 v_log(vf32 x) {
    log_parts parts = split_for_log(x);
    return with_log_limits(x, join_log(parts, log_tail(parts.f)));
}

INLINE vf32 v_log1p(vf32 x) {
    vf32 sum = x + 1.0f, lost = x - (sum - 1.0f);
    log_parts parts = split_for_log(sum);
    vf32 result = with_log_limits(sum, join_log(parts, log_tail(parts.f) + lost / sum));
    return v_select(v_abs(x) < 0x1p-25f, x, result);
}

/* small + ln(1 + f) * (factor + factor_rest). */
INLINE vf32 scaled_log(vf32 f, float factor, float factor_rest, vf32 small) {
    small = v_fused(log_tail(f), v_splat(factor), v_fused(f, v_splat(factor_rest), small));
    return v_fused(f, v_splat(factor), small);
}

INLINE vf32 v_log2(vf32 x) {
    log_parts parts = split_for_log(x);
    return with_log_limits(x, parts.n + scaled_log(parts.f, 1.442695f, 1.925963e-8f, (vf32){0}));
}

INLINE vf32 v_log10(vf32 x) {
    log_parts parts = split_for_log(x);
    vf32 fraction = scaled_log(parts.f, 0.4342945f, -1.010305e-8f, parts.n * -1.4320989e-8f);
    return with_log_limits(x, v_fused(parts.n, v_splat(0.30103f), fraction));
}
