/* Every polynomial in this folder is a minimax fit, by Lawson's reweighted least squares on 600
 * Chebyshev nodes, weighted to bound the relative error of the function that it is part of. Float
 * coefficients were rounded one by one from the lowest, and the rest fitted again each time. A
 * comment gives what was fitted, on which interval, and the error that remained. */
#pragma once
#include "vector/vector.h"

INLINE vf32 horner(vf32 x, const float *terms, int count) {
    vf32 sum = v_splat(terms[count - 1]);
    UNROLL for (int k = count - 2; k >= 0; k--) sum = v_fused(sum, x, v_splat(terms[k]));
    return sum;
}

/* Not fused, since a double's fused step cannot be emulated cheaply. */
INLINE vf64 horner_f64(vf64 x, const double *terms, int count) {
    vf64 sum = x * terms[count - 1] + terms[count - 2];
    UNROLL for (int k = count - 3; k >= 0; k--) sum = sum * x + terms[k];
    return sum;
}

/* `terms` is an array, from the constant term up. */
#define POLYNOMIAL(x, terms) horner(x, terms, sizeof terms / sizeof *terms)
#define POLYNOMIAL_F64(x, terms) horner_f64(x, terms, sizeof terms / sizeof *terms)

/* Adding one of these rounds a small number to a whole one, and leaves that in the low bits. */
#define ROUNDER 0x1.8p23f
#define ROUNDER_F64 0x1.8p52

/* A NaN stays. */
INLINE vf32 v_clamp(vf32 x, float lowest, float highest) {
    return v_min(v_splat(highest), v_max(v_splat(lowest), x));
}
