"""Clamps, choices, fills, the copy and Arange."""

from math import ceil, prod

import numpy as np

from aclnn.reference.bounds import near, partly, ulp
from aclnn.reference.cast import converted
from aclnn.reference.elementwise.steps import either_zero, exactly, fused
from aclnn.reference.promotion import F32, F64, FL, I64, as_torch, promoted, scalar_as
from aclnn.reference.values import Values
from executor import Chip, DType


def _clipped(dtype: DType, x: Values, low: Values | None, high: Values | None) -> Values:
    x = exactly(np.maximum, dtype, x, low) if low else x
    return either_zero(exactly(np.minimum, dtype, x, high) if high else x)


def clamp(chip: Chip, x: Values, low: Values | None, high: Values | None, out: Values) -> Values:
    dtype = out.dtype
    if chip is Chip.A950:
        dtype = as_torch(x.dtype, promoted(*(each.dtype for each in (low, high) if each)))
    return _clipped(dtype, x, low and scalar_as(low, dtype), high and scalar_as(high, dtype))


def clamp_min(chip: Chip, x: Values, low: Values, out: Values) -> Values:
    return clamp(chip, x, low, None, out)


def clamp_max(chip: Chip, x: Values, high: Values, out: Values) -> Values:
    return clamp(chip, x, None, high, out)


def clamp_tensor(
    chip: Chip, x: Values, low: Values | None, high: Values | None, out: Values
) -> Values:
    return _clipped(promoted(*(each.dtype for each in (x, low, high) if each)), x, low, high)


def clamp_min_tensor(chip: Chip, x: Values, low: Values, out: Values) -> Values:
    return clamp_tensor(chip, x, low, None, out)


def clamp_max_tensor(chip: Chip, x: Values, high: Values, out: Values) -> Values:
    return clamp_tensor(chip, x, None, high, out)


def hardtanh(chip: Chip, x: Values, low: Values, high: Values, out: Values) -> Values:
    return _clipped(x.dtype, x, scalar_as(low, x.dtype), scalar_as(high, x.dtype))


def where(chip: Chip, condition: Values, x: Values, other: Values, out: Values) -> Values:
    dtype = promoted(x.dtype, other.dtype)
    return Values(
        dtype, np.where(condition.codes, *(converted(v, dtype).codes for v in (x, other)))
    )


def masked_fill_tensor(chip: Chip, x: Values, mask: Values, value: Values) -> Values:
    return where(chip, mask, converted(value, x.dtype), x, x)


def masked_fill_scalar(chip: Chip, x: Values, mask: Values, value: Values) -> Values:
    return where(chip, mask, scalar_as(value, x.dtype), x, x)


def fill_scalar(chip: Chip, x: Values, value: Values) -> Values:
    promoted(x.dtype, value.dtype)
    return scalar_as(value, x.dtype)


def copy(chip: Chip, x: Values, source: Values) -> Values:
    return converted(source, x.dtype)


def zero(chip: Chip, x: Values) -> Values:
    return Values.blank(x.dtype, ())


def one(chip: Chip, x: Values) -> Values:
    return Values.of(x.dtype, 1)


def arange_length(start: Values, end: Values, step: Values, dtype: DType) -> int:
    first, last, by = (
        scalar_as(each, I64 if dtype is I64 else F64).item() for each in (start, end, step)
    )
    return int(-((first - last) // by) if dtype is I64 else ceil((last - first) / by))


def arange(chip: Chip, start: Values, end: Values, step: Values, out: Values) -> list[Values]:
    """What an output has beyond the range is left alone."""
    dtype = F32 if out.dtype in FL else out.dtype
    first, by = (scalar_as(each, dtype).numbers() for each in (start, step))
    index = np.arange(prod(out.shape)).reshape(out.shape)
    with np.errstate(all="ignore"):
        steps = index.astype(by.dtype)
        numbers = fused(steps, by, first) if dtype is F32 else first + steps * by
    # Doubles may be fused or not.
    result = (
        near(F64, numbers, error=ulp(F64, steps * by))
        if dtype is F64
        else Values.of(out.dtype, numbers)
    )
    return [partly(result, index < arange_length(start, end, step, out.dtype))]
