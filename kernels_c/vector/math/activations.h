/* The S-shaped functions, and the activations that are built on them. */
#pragma once
#include "exp.h"

INLINE vf32 v_tanh(vf32 x) {
    /* (tanh(a) / a - 1) / a^2 as a polynomial in a^2, for a <= 0.625: 2^-27. */
    static const float terms[] = {-0.3333328f, 0.13331409f, -0.053736914f, 0.02062981f,
                                  -0.0056944243f};
    vf32 a = v_min(v_splat(10.0f), v_abs(x)), square = a * a;
    vf32 small = v_fused(a, square * POLYNOMIAL(square, terms), a);
    vf32 large = 1.0f - 2.0f / (exp_of_moderate(a + a) + 1.0f);
    return v_with_sign(v_select(a < 0.625f, small, large), x);
}

INLINE vf32 v_erf(vf32 x) {
    /* erf(a) / a - 1 as a polynomial in a^2, for a <= 1: 2^-29. */
    static const float small_terms[] = {0.12837917f,  -0.37612626f,   0.11283579f,  -0.026853347f,
                                        0.005187162f, -0.0007997853f, 7.806903e-05f};
    /* log2 erfc(a) as a polynomial in a - 1, for a from 1 to 4: 2^-27. */
    static const float large_terms[] = {-2.6684167f,  -3.8072214f,    -1.2164017f,   -0.059698768f,
                                        0.013946013f, -0.0023766845f, 0.00019546544f};
    vf32 a = v_min(v_splat(4.0f), v_abs(x));
    vf32 small = v_fused(a, POLYNOMIAL(a * a, small_terms), a);
    vf32 large = 1.0f - exp2_of_moderate(POLYNOMIAL(a - 1.0f, large_terms));
    return v_with_sign(v_select(a < 1.0f, small, large), x);
}

INLINE vf32 v_sigmoid(vf32 x) {
    return 1.0f / one_plus_exp(-x);
}

INLINE vf32 v_silu(vf32 x) {
    return x / one_plus_exp(-x);
}

/* x / 2 * (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))), as a sigmoid: nothing cancels. */
INLINE vf32 v_gelu_tanh(vf32 x) {
    return x / one_plus_exp(x * v_fused(x * x, v_splat(-0.071354816f), v_splat(-1.5957691f)));
}

/* x / 2 * (1 + erf(x / sqrt 2)), from the normal distribution's tail: nothing cancels. */
INLINE vf32 v_gelu_erf(vf32 x) {
    /* log2 of the tail beyond a, for a <= 13.2. The tail is within 2^-23, and 2^-12 of itself. */
    static const float terms[] = {-1.0f,           -1.151112f,     -0.45913783f,
                                  -0.052727506f,   0.0073990235f,  -0.00037689417f,
                                  -0.00010225368f, 2.7970857e-05f, -3.3454817e-06f,
                                  2.2339708e-07f,  -8.042762e-09f, 1.2178784e-10f};
    /* From 13 on, the tail is flushed to 0. That leaves Inf as it is, and makes -Inf a NaN. */
    vf32 size = v_abs(v_min(v_splat(13.0f), x));
    vf32 tail = exp2_of_moderate(POLYNOMIAL(v_min(v_splat(13.0f), size), terms));
    return v_fused(-size, tail, v_max(v_splat(-0.0f), x));
}
