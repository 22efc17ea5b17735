/* Our own float32 functions, which give the same bits on every instruction set. A NaN result may be
 * any NaN, so store through v_canonical_nans.
 *
 *   v_exp, v_exp2, v_expm1, v_log, v_log2, v_log10, v_log1p, v_sin, v_cos, v_tan, v_tanh, v_erf
 *                                   within 2 ulp for every argument
 *   v_pow                           within 1 ulp, and exact where the result is a float
 *   v_fmod                          exact
 *   v_sigmoid, v_silu, v_gelu_tanh, v_gelu_erf    compositions: docs/elementwise.md has their
 * bounds
 */
#pragma once
#include "math/activations.h"
#include "math/exp.h"
#include "math/log.h"
#include "math/power.h"
#include "math/trigonometry.h"
