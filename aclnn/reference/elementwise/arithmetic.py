"""Sums, products, powers and extremes."""

from collections.abc import Collection

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.elementwise.division import truncated_quotient
from aclnn.reference.elementwise.steps import (
    Formula,
    Meaning,
    approximately,
    either_zero,
    epsilon,
    exactly,
    fused,
    operands,
    rounded,
    single,
)
from aclnn.reference.formats import INTEGER_RANGES, PARTS, Array, saturated
from aclnn.reference.promotion import (
    BF16,
    F16,
    F32,
    F64,
    FD,
    FL,
    HALVES,
    IN,
    B,
    as_older_chips,
    as_torch,
    is_fractional,
    promoted,
    scalar_as,
    survives,
    with_rank_0,
)
from aclnn.reference.values import Values
from executor import Chip, DType

A950 = Chip.A950


def _for_scalars(chip: Chip, x: Values, other: Values, out: Values | None, *more: Values) -> DType:
    """Ascend950 keeps a 16-bit float only if that keeps the scalars. Others look at `out`."""
    if chip is A950:
        dtype = as_torch(x.dtype, other.dtype)
        is_lossy = dtype in HALVES and not all(survives(each, dtype) for each in (other, *more))
        return F32 if is_lossy else dtype
    if out and not is_fractional(x.dtype) and (other.dtype, out.dtype) == (F64, F32):
        return F32
    return as_older_chips(x.dtype, other.dtype)


def _scaled_sum(
    dtype: DType, a: Values, sign: int, alpha: Values, b: Values, fuses: Collection[DType]
) -> Values:
    """a + sign * alpha * b. Where it is not fused, alpha and the product are rounded too."""
    combine = np.add if sign > 0 else np.not_equal if dtype is B else np.subtract
    if alpha.item() == 1:
        return exactly(combine, dtype, a, b)
    if dtype in fuses:
        return exactly(lambda a, b: fused(b, sign * single(alpha), a), dtype, a, b)
    alpha = scalar_as(alpha, dtype)
    if dtype in PARTS:
        error = 4 * epsilon(dtype) * np.abs(alpha.wide() * b.wide())
        return approximately(lambda a, k, b: combine(a, k * b), dtype, a, alpha, b, error=error)
    return exactly(combine, dtype, a, exactly(np.multiply, dtype, b, alpha))


def add(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    dtype = promoted(x.dtype, other.dtype)
    return _scaled_sum(dtype, x, 1, alpha, other, FL if chip is A950 else (F32, F16))


def sub(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    dtype = promoted(x.dtype, other.dtype)
    is_widened = chip is not A950 and dtype in HALVES and alpha.item() != 1
    return _scaled_sum(F32 if is_widened else dtype, x, -1, alpha, other, FL)


def rsub(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    return _scaled_sum(promoted(x.dtype, other.dtype), other, -1, alpha, x, FL * (chip is A950))


def adds(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    dtype = _for_scalars(chip, x, other, out, alpha)
    return add(chip, converted(x, dtype), scalar_as(other, dtype), alpha, out)


def subs(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    dtype = _for_scalars(chip, x, other, out, alpha)
    return _scaled_sum(dtype, x, -1, alpha, scalar_as(other, dtype), FL)


def rsubs(chip: Chip, x: Values, other: Values, alpha: Values, out: Values) -> Values:
    dtype = _for_scalars(chip, x, other, None, alpha)
    return rsub(chip, converted(x, dtype), scalar_as(other, dtype), alpha, out)


def mul(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    return rounded(np.multiply, promoted(x.dtype, other.dtype), x, other)


def muls(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    pair, dtype = (x.dtype, other.dtype), _for_scalars(chip, x, other, out)
    if pair == (BF16, F64) or (chip is A950 and x.dtype in HALVES and other.dtype in FD):
        return exactly(lambda v: v * single(other), x.dtype, x)
    if chip is not A950 and (dtype is BF16 or pair == (B, F64)):
        dtype = F32
    return rounded(np.multiply, dtype, x, scalar_as(other, dtype))


def _plus_scaled(formula: Formula, for_integers: Formula) -> Meaning:
    def meaning(chip: Chip, x: Values, a: Values, b: Values, value: Values, out: Values) -> Values:
        dtype = promoted(x.dtype, a.dtype, b.dtype)
        is_kept = chip is A950 and x.dtype in HALVES and dtype in FL and value.dtype in FD
        factor = scalar_as(value, F32 if is_kept else dtype).numbers()
        term = (formula if dtype in FD else for_integers)(*operands(dtype, a, b))
        if dtype in FL:
            return exactly(lambda v: fused(term, factor, v), dtype, x)
        if dtype is not F64:
            return exactly(lambda v: v + term * factor, dtype, x)
        error = epsilon(F64) * np.abs(term * factor)
        return approximately(lambda v: v + term * factor, F64, x, ulps=0.5, error=error)

    return meaning


addcmul = _plus_scaled(np.multiply, np.multiply)
addcdiv = _plus_scaled(np.divide, lambda a, b: np.where(b == 0, -1, truncated_quotient(a, b)))


def _whole_power(base: Array, exponent: Array) -> Array:
    of_a_unit = np.where(np.abs(base) == 1, base ** (exponent % 2), 0)
    return np.where(exponent < 0, of_a_unit, base ** np.maximum(exponent, 0))


def _power(chip: Chip, dtype: DType, base: Values, exponent: Values) -> Values:
    if dtype in PARTS:
        # The error of exponent * log(base) is a relative error of the result.
        size = np.abs(exponent.wide() * np.log(base.wide().astype(complex)))
        return approximately(np.power, dtype, base, exponent, ulps=2 + np.nan_to_num(size))
    if dtype in FD:
        # Given a lone exponent of 0.5, np.power takes a square root, which differs at -Inf.
        return approximately(np.float_power, dtype, base, exponent)
    result = exactly(_whole_power, dtype, base, exponent)
    if chip is not Chip.A310P:
        return result
    a, b = operands(dtype, base, exponent)
    exact = np.abs(a.astype(float)) ** b * np.where((a < 0) & (b % 2 == 1), -1, 1)
    is_over = (np.abs(exact) > INTEGER_RANGES[dtype][1]) & (b > 0)
    return Values(dtype, np.where(is_over, saturated(dtype, exact), result.codes))


def _for_powers(chip: Chip, tensor: DType, scalar: DType, exponent: DType, out: DType) -> DType:
    if chip is A950:
        return as_torch(tensor, scalar)
    return F32 if (exponent, out) == (F64, F32) else as_older_chips(tensor, scalar)


def pow_tensor_tensor(chip: Chip, x: Values, exponent: Values, out: Values) -> Values:
    return _power(chip, promoted(x.dtype, exponent.dtype), x, exponent)


def pow_tensor_scalar(chip: Chip, x: Values, exponent: Values, out: Values) -> Values:
    dtype = _for_powers(chip, x.dtype, exponent.dtype, exponent.dtype, out.dtype)
    exponent = scalar_as(exponent, dtype)
    if exponent.item() == 0.5:
        return approximately(np.sqrt, dtype, x)
    if exponent.item() == -0.5 and chip is not A950 and dtype in FL:
        return approximately(lambda v: 1 / np.sqrt(v), dtype, x)
    return _power(chip, dtype, x, exponent)


def pow_scalar_tensor(chip: Chip, base: Values, x: Values, out: Values) -> Values:
    dtype = _for_powers(chip, x.dtype, base.dtype, x.dtype, out.dtype)
    return _power(chip, dtype, scalar_as(base, dtype), x)


def _extreme(formula: Formula) -> Meaning:
    def meaning(chip: Chip, x: Values, other: Values, out: Values) -> Values:
        dtype = with_rank_0(chip, x, other)
        if chip is A950 and x.dtype is other.dtype and x.dtype in IN and out.dtype in IN:
            is_resigned = (dtype is DType.UINT8) != (out.dtype is DType.UINT8)
            dtype = out.dtype if out.dtype.bits < dtype.bits or is_resigned else dtype
        return either_zero(exactly(formula, dtype, x, other))

    return meaning


maximum, minimum = _extreme(np.maximum), _extreme(np.minimum)
