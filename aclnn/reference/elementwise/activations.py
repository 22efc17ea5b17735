"""The activation functions. Those made of several steps have bounds of their own."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.elementwise.steps import (
    Formula,
    approximately,
    either_zero,
    epsilon,
    exactly,
    real_valued,
    single,
)
from aclnn.reference.elementwise.unary import error_function
from aclnn.reference.formats import Array
from aclnn.reference.promotion import BF16, F32, HALVES, scalar_as
from aclnn.reference.values import Values
from executor import Chip, DType

_SIXTH = np.float32(1 / 6)
# Where exp overflows, a logistic function gives 0 in place of a subnormal.
_LEAST_NORMAL = 2.0**-126


def relu(chip: Chip, x: Values, out: Values) -> Values:
    return either_zero(exactly(lambda v: np.maximum(v, 0), x.dtype, x))


def leaky_relu(chip: Chip, x: Values, slope: Values, out: Values) -> Values:
    return exactly(lambda v: np.where(v > 0, v, single(slope) * v), x.dtype, x)


def threshold(chip: Chip, x: Values, limit: Values, value: Values, out: Values) -> Values:
    given = x, scalar_as(limit, x.dtype), scalar_as(value, x.dtype)
    return exactly(lambda v, limit, value: np.where(v <= limit, value, v), x.dtype, *given)


def elu(chip: Chip, x: Values, *scalars_and_out: Values) -> Values:
    alpha, scale, input_scale = (float(single(each)) for each in scalars_and_out[:3])

    def formula(v: Array) -> Array:
        if not np.isfinite([alpha, input_scale]).all():
            return scale * np.where(v <= 0, -alpha, v)
        return scale * np.where(v > 0, v, alpha * np.expm1(input_scale * v))

    ulps = 4 + np.clip(np.nan_to_num(input_scale * np.minimum(x.wide(), 0)), 0, 100)
    return approximately(formula, x.dtype, x, ulps=ulps, error=_LEAST_NORMAL)


def sigmoid(chip: Chip, x: Values, out: Values) -> Values:
    dtype = real_valued(x.dtype, out.dtype)
    return approximately(lambda v: 1 / (1 + np.exp(-v)), dtype, x, ulps=3, error=_LEAST_NORMAL)


def _gated(x: Values, gate: Formula, roundings: int) -> Values:
    """x * sigmoid(gate(x)). exp magnifies each rounding of the gate by the gate's size."""
    size = np.clip(np.nan_to_num(-gate(x.wide())), 0, 100)
    ulps, error = 4 + roundings * size, np.minimum(np.abs(x.wide()), 200) * _LEAST_NORMAL
    return approximately(lambda v: v / (1 + np.exp(-gate(v))), x.dtype, x, ulps=ulps, error=error)


def silu(chip: Chip, x: Values, out: Values) -> Values:
    return _gated(x, lambda v: v, 0)


def fast_gelu(chip: Chip, x: Values, out: Values) -> Values:
    return _gated(x, lambda v: 1.702 * v, 2)


def gelu(chip: Chip, x: Values, out: Values) -> Values:
    return _gated(x, lambda v: 1.595769121 * (v + 0.044715 * v**3), 4)


def gelu_v2(chip: Chip, x: Values, approximate: int, out: Values) -> Values:
    if approximate == 1:
        return gelu(chip, x, out)
    # Below 0, 1 + erf cancels, so the error is a share of x.
    error = np.clip(-x.wide(), 0, 13) * 2 * epsilon(F32)
    return approximately(
        lambda v: v / 2 * (1 + error_function(v / np.sqrt(2))), x.dtype, x, ulps=4, error=error
    )


def softplus(chip: Chip, x: Values, beta: Values, limit: Values, out: Values) -> Values:
    """exp overflows in float32 here, which a high threshold lets it do."""
    scaled = single(beta) * x.floats()
    inverse = np.inf if abs(single(beta)) <= 2**-23 else 1 / float(single(beta))
    power = np.where(np.exp(scaled) == np.inf, np.inf, np.exp(scaled.astype(float)))
    smooth, error = np.log1p(power) * inverse, _LEAST_NORMAL * min(abs(inverse), 2**23)
    return approximately(
        lambda v: np.where(scaled > single(limit), v, smooth), x.dtype, x, ulps=6, error=error
    )


def hardsigmoid(chip: Chip, x: Values, out: Values) -> Values:
    result = np.clip(x.floats() * _SIXTH + np.float32(0.5), 0, 1)
    return (
        _ties_away(result, BF16) if x.dtype is BF16 else converted(Values.of(F32, result), x.dtype)
    )


def hardswish(chip: Chip, x: Values, out: Values) -> Values:
    v = x.floats()
    result = np.maximum(v, -3) * np.clip(v + 3, 0, 6) * _SIXTH
    return _ties_away(result, x.dtype) if x.dtype in HALVES else Values.of(F32, result)


def _ties_away(singles: Array, dtype: DType) -> Values:
    """No tie has its last float32 bit set, so setting it moves only the ties, and outwards."""
    nudged = np.asarray(np.asarray(singles).view(np.uint32) | np.uint32(1)).view(np.float32)
    return Values.of(dtype, np.where(np.isfinite(singles), nudged, singles))
