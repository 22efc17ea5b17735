"""aclnnUnique and aclnnUnique2. Each NaN is a value of its own, and -0 equals +0."""

import numpy as np

from aclnn.reference.values import Values
from executor import Chip, DType


def unique_with_counts(
    chip: Chip, x: Values, is_sorted: bool, inverts: bool, counts: bool, *outs: Values
) -> list[Values | None]:
    _, firsts, inverse, times = np.unique(x.numbers().ravel(), True, True, True, equal_nan=False)
    padded = np.pad(times, (0, x.codes.size - len(times)))
    return [
        Values(x.dtype, x.codes.ravel()[firsts]),
        Values.of(DType.INT64, inverse.reshape(x.shape)) if inverts or counts else None,
        Values.of(DType.INT64, padded) if counts else None,
    ]


def unique(
    chip: Chip, x: Values, is_sorted: bool, inverts: bool, *outs: Values
) -> list[Values | None]:
    return unique_with_counts(chip, x, is_sorted, inverts, False)[:2]
