"""aclnnQuantize."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import Chip, DType


def along_axis(parameter: Values, rank: int, axis: int) -> formats.Floats:
    """One value, or one for each index of `axis`, shaped to broadcast against a tensor."""
    values = parameter.floats().reshape(-1)
    if values.size == 1:
        return values.reshape(())
    return values.reshape(-1, *[1] * (rank - 1 - axis % rank))


def quantize(
    chip: Chip,
    x: Values,
    scales: Values,
    zero_points: Values | None,
    dtype: DType,
    axis: int,
    out: Values,
) -> list[Values]:
    if not x.codes.size:
        return [out]
    with np.errstate(all="ignore"):
        t = x.floats() / along_axis(scales, len(x.shape), axis)
        if zero_points:
            t = t + along_axis(zero_points, len(x.shape), axis)
    return [Values(dtype, formats.encode(dtype, t))]
