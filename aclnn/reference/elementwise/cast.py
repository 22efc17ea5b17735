"""aclnnCast."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import Chip, DType


def cast(chip: Chip, x: Values, dtype: DType, out: Values) -> list[Values]:
    if dtype is x.dtype:
        return [x]
    if dtype not in formats.INTEGER_RANGES:
        return [Values(dtype, formats.encode(dtype, x.floats(), saturate=False))]
    lowest, highest = formats.INTEGER_RANGES[dtype]
    wrapped = (_whole(x, dtype) - lowest) % (highest - lowest + 1) + lowest
    return [Values(dtype, np.asarray(wrapped, formats.code_type(dtype)))]


def _whole(x: Values, dtype: DType) -> formats.Array:
    """The integer whose low bits the result keeps."""
    if x.dtype in formats.INTEGER_RANGES:
        return x.codes.astype(np.int64)
    if dtype is not DType.UINT8:
        return formats.encode(DType.INT32, x.floats(), rounding="trunc").astype(np.int64)
    # Through int64, of whose largest value the low byte is 0xFF, and of whose lowest, 0.
    number = np.trunc(np.nan_to_num(x.floats())).astype(np.float64)
    return np.where(number >= 2.0**63, 255, number % 256).astype(np.int64)
