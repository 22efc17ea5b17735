"""aclnnCast, between any two dtypes."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.formats import INTEGER_RANGES, PARTS, Array
from aclnn.reference.values import Values
from executor import Chip, DType


def cast(chip: Chip, x: Values, dtype: DType, out: Values) -> list[Values]:
    return [converted(x, dtype)]


def converted(x: Values, dtype: DType) -> Values:
    if dtype is x.dtype:
        return x
    numbers = x.numbers()
    with np.errstate(all="ignore"):
        if dtype is DType.BOOL or dtype in PARTS:
            return Values.of(dtype, numbers)
        if x.dtype in PARTS:
            return converted(Values.of(PARTS[x.dtype], numbers.real), dtype)
        if dtype in INTEGER_RANGES:
            return low_bits(_whole(x, dtype) if numbers.dtype.kind == "f" else numbers, dtype)
        if (x.dtype, dtype) == (DType.DOUBLE, DType.BF16):
            numbers = _rounded_to_odd(numbers)
        return Values.of(dtype, numbers)


def low_bits(integers: Array, dtype: DType) -> Values:
    codes = np.asarray(integers).astype(formats.code_type(dtype))
    return Values(dtype, np.asarray((codes & 15 ^ 8) - 8) if dtype is DType.INT4 else codes)


def _whole(x: Values, dtype: DType) -> Array:
    """The integer whose low bits the result keeps."""
    whole = np.trunc(x.wide())
    is_narrow = dtype in (DType.INT8, DType.INT16) and x.dtype is not DType.DOUBLE
    if is_narrow or dtype is DType.INT32 or (x.dtype, dtype) == (DType.FLOAT16, DType.UINT8):
        return formats.saturated(DType.INT32, whole)
    if dtype is DType.UINT64:
        whole = np.where((whole >= 2.0**63) & (whole < 2.0**64), whole - 2.0**64, whole)
    return formats.saturated(DType.INT64, whole)


def _rounded_to_odd(doubles: Array) -> Array:
    """As float32, from which a second rounding gives what one rounding of the doubles would."""
    nearest = doubles.astype(np.float32)
    inward = np.nextafter(nearest, np.float32(0))
    truncated = np.where(np.abs(nearest) > np.abs(doubles), inward, nearest)
    return np.asarray(truncated.view(np.uint32) | (truncated != doubles)).view(np.float32)
