"""Comparisons, logic and bits."""

from collections.abc import Callable

import numpy as np

from aclnn.reference.elementwise.steps import Formula, Meaning, exactly, operands
from aclnn.reference.formats import Array
from aclnn.reference.promotion import (
    F32,
    F64,
    FD,
    I32,
    I64,
    B,
    as_older_chips,
    as_torch,
    promoted,
    scalar_as,
    survives,
    with_rank_0,
)
from aclnn.reference.values import Values
from executor import Chip, DType

#: The dtype in which the chips before Ascend950 take a tensor's dtype and a scalar.
_Older = Callable[[DType, Values], DType]


def _for_equality(dtype: DType, scalar: Values) -> DType:
    return as_older_chips(dtype, scalar.dtype)


def _for_less(dtype: DType, scalar: Values) -> DType:
    return dtype if dtype in FD else F32 if scalar.dtype is F64 else promoted(dtype, scalar.dtype)


def _for_greater(dtype: DType, scalar: Values) -> DType:
    is_kept = dtype in FD and scalar.dtype is F64 and survives(scalar, dtype)
    return dtype if is_kept else promoted(dtype, scalar.dtype)


def _for_and(dtype: DType, scalar: Values) -> DType:
    return promoted(dtype, scalar.dtype)


def _for_or(dtype: DType, scalar: Values) -> DType:
    is_narrowed = scalar.dtype is I64 and -(2**31) <= scalar.item() < 2**31
    return promoted(dtype, I32 if is_narrowed else scalar.dtype)


def _of_a_scalar(of_tensors: Meaning, older: _Older) -> Meaning:
    def meaning(chip: Chip, x: Values, other: Values, out: Values) -> Values:
        dtype = as_torch(x.dtype, other.dtype) if chip is Chip.A950 else older(x.dtype, other)
        return of_tensors(dtype, x, scalar_as(other, dtype))

    return meaning


def _comparison(formula: Formula, older: _Older) -> tuple[Meaning, Meaning]:
    def compare(dtype: DType, x: Values, other: Values) -> Values:
        return Values.of(B, formula(*operands(dtype, x, other)))

    def of_tensors(chip: Chip, x: Values, other: Values, out: Values) -> Values:
        return compare(with_rank_0(chip, x, other), x, other)

    return of_tensors, _of_a_scalar(compare, older)


def _bitwise(formula: Formula, older: _Older) -> tuple[Meaning, Meaning]:
    return (
        lambda chip, x, other, out: exactly(formula, promoted(x.dtype, other.dtype), x, other),
        _of_a_scalar(lambda *given: exactly(formula, *given), older),
    )


def _logical(formula: Formula) -> Meaning:
    return lambda chip, *tensors: exactly(formula, B, *tensors[:-1])


eq_tensor, eq_scalar = _comparison(np.equal, _for_equality)
ne_tensor, ne_scalar = _comparison(np.not_equal, _for_equality)
lt_tensor, lt_scalar = _comparison(np.less, _for_less)
le_tensor, le_scalar = _comparison(np.less_equal, _for_less)
gt_tensor, gt_scalar = _comparison(np.greater, _for_greater)
ge_tensor, ge_scalar = _comparison(np.greater_equal, _for_greater)
and_tensor, and_scalar = _bitwise(np.bitwise_and, _for_and)
or_tensor, or_scalar = _bitwise(np.bitwise_or, _for_or)
xor_tensor, xor_scalar = _bitwise(np.bitwise_xor, _for_or)
logical_and, logical_or, logical_xor, logical_not = map(
    _logical, (np.logical_and, np.logical_or, np.logical_xor, np.logical_not)
)


def bitwise_not(chip: Chip, x: Values, out: Values) -> Values:
    return exactly(np.invert, x.dtype, x)


def is_close(
    chip: Chip, x: Values, other: Values, rtol: float, atol: float, equal_nan: bool, out: Values
) -> Values:
    a, b = operands(F32, x, other)
    is_near = np.isfinite(b) & (np.abs(a - b) <= np.float32(atol) + np.float32(rtol) * np.abs(b))
    return Values.of(B, (a == b) | is_near | (np.isnan(a) & np.isnan(b) & equal_nan))


def _shifted_left(x: Array, count: Array) -> Array:
    is_inside = (count >= 0) & (count < 8 * x.itemsize)
    return np.where(is_inside, x << (count * is_inside), 0)


def left_shift(chip: Chip, x: Values, count: Values, out: Values) -> Values:
    return exactly(_shifted_left, promoted(x.dtype, count.dtype), x, count)


def right_shift(chip: Chip, x: Values, count: Values, out: Values) -> Values:
    dtype = promoted(x.dtype, count.dtype)
    return exactly(lambda v, by: v >> np.clip(by, 0, dtype.bits - 1), dtype, x, count)
