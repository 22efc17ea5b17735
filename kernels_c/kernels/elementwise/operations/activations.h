/* Activation functions. */
#include "shared.h"

/* Where `wanted`, makes the coming rounding to 16 bits send ties away from zero: the lowest bit
 * moves a tie outward, and no other value across one. */
INLINE vf32 ties_away(vf32 value, vf32 wanted) {
    return (vf32)((vi32)value | ((wanted != 0) & (v_abs(value) < INFINITY) & 1));
}

INLINE vf32 clamped(vf32 value, float highest) {
    return v_min(v_splat(highest), v_max(v_splat(0), value));
}

VECTORS(relu, F32, F32, v_max(v_splat(0), a))
VECTORS(relu, I32, I32, (a & (a > 0)))
SCALARS(relu, I64, I64, a > 0 ? a : 0)

VECTORS(leaky_relu, F32, F32, v_select(a > 0, a, (a * b)))
SCALARS(leaky_relu, F64, F64, a > 0 ? a : a * b)

/* b is alpha, c the scale and d the input's scale. */
VECTORS(elu, F32, F32, v_select(a > 0, a, v_expm1((a * d)) * b) * c)
SCALARS(elu, F64, F64, (a > 0 ? a : expm1(a * d) * b) * c)
VECTORS(elu_at_limit, F32, F32, v_select(a <= 0, -b, a) * c)
SCALARS(elu_at_limit, F64, F64, (a <= 0 ? -b : a) * c)

VECTORS(sigmoid, F32, F32, v_sigmoid(a))
SCALARS(sigmoid, F64, F64, 1 / (1 + exp(-a)))
SCALARS(sigmoid, C128, C128, 1 / (1 + cexp(-a)))

VECTORS(silu, F32, F32, v_silu(a))
VECTORS(gelu_tanh, F32, F32, v_gelu_tanh(a))
VECTORS(gelu_erf, F32, F32, v_gelu_erf(a))
VECTORS(fast_gelu, F32, F32, a / (1 + v_exp(-1.702f * a)))

/* b is beta, c the threshold and d is 1 / beta. */
VECTORS(softplus, F32, F32, v_select((a * b) > c, a, v_log1p(v_exp((a * b))) * d))

/* b says whether ties round away from zero. */
VECTORS(hard_sigmoid, F32, F32, ties_away(clamped((1.0f / 6) * a + 0.5f, 1), b))
VECTORS(hard_sigmoid, I32, BOOL, a >= 3)
VECTORS(hard_swish, F32, F32, ties_away(v_max(v_splat(-3), a) * clamped(a + 3, 6) * (1.0f / 6), b))
