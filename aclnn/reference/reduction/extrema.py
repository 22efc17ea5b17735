"""Maxima and minima, their indices, and tests of truth."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.promotion import promoted
from aclnn.reference.reduction.lines import Dims, exactly, filled, lines_of
from aclnn.reference.values import Values
from executor import Chip, DType

Results = Sequence[Values | None]


def along(largest: bool, chip: Chip, x: Values, dims: Dims, keep: bool, out: Values) -> Results:
    if not x.codes.size or not out.codes.size:
        return [None]
    lines = lines_of(x.numbers(), dims)
    best = lines.max(-1) if largest else lines.min(-1)
    if lines.dtype.kind == "f":
        # +0 is above -0.
        zero = 0.0 if largest else -0.0
        has_that_zero = ((lines == 0) & (np.signbit(lines) != largest)).any(-1)
        best = np.where((best == 0) & has_that_zero, zero, best)
    return [exactly(x.dtype, best, out)]


def overall(largest: bool, chip: Chip, x: Values, out: Values) -> Results:
    return along(largest, chip, x, (), False, out)


def max_v2(chip: Chip, x: Values, dims: Dims, keep: bool, noop: bool, out: Values) -> Results:
    return [x] if noop and not dims else along(True, chip, x, dims, keep, out)


def position(largest: bool, chip: Chip, x: Values, dim: int, keep: bool, out: Values) -> Results:
    if not x.codes.size:
        return [None]
    lines = lines_of(x.numbers(), [dim])
    return [exactly(DType.INT64, lines.argmax(-1) if largest else lines.argmin(-1), out)]


def with_position(
    largest: bool, chip: Chip, x: Values, dim: int, keep: bool, out: Values, indices: Values
) -> Results:
    if (chip, x.dtype) == (Chip.A310P, DType.INT64):
        x = converted(x, DType.FLOAT)
    values = along(largest, chip, x, [dim], keep, out)
    return [*values, *position(largest, chip, x, dim, keep, indices)]


def truth(every: bool, chip: Chip, x: Values, dims: Dims, keep: bool, out: Values) -> Results:
    if not x.codes.size:
        return [filled(every, out)]
    lines = lines_of(x.numbers() != 0, dims)
    return [exactly(DType.BOOL, lines.all(-1) if every else lines.any(-1), out)]


def equal(chip: Chip, x: Values, other: Values, out: Values) -> Results:
    dtype = promoted(x.dtype, other.dtype)
    same = np.array_equal(converted(x, dtype).numbers(), converted(other, dtype).numbers())
    return [filled(same, out)]
