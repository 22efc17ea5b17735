"""Lerp and Linspace."""

import numpy as np

from aclnn.reference.bounds import near, ulp
from aclnn.reference.cast import converted
from aclnn.reference.elementwise.steps import fused
from aclnn.reference.promotion import F32, F64, FD, I64, scalar_as
from aclnn.reference.values import Values
from executor import Chip


def lerp(chip: Chip, x: Values, end: Values, weight: Values, out: Values) -> Values:
    """From the nearer end, as in PyTorch, so that both ends are exact."""
    start, stop, share = x.floats(), end.floats(), weight.floats()
    is_early = np.abs(share) < 0.5
    moved = fused(
        np.where(is_early, share, share - 1), stop - start, np.where(is_early, start, stop)
    )
    return Values.of(x.dtype, moved)


def lerps(chip: Chip, x: Values, end: Values, weight: Values, out: Values) -> Values:
    return lerp(chip, x, end, scalar_as(weight, F32 if chip is Chip.A950 else x.dtype), out)


def linspace(chip: Chip, start: Values, end: Values, steps: int, out: Values) -> list[Values]:
    dtype = F32 if out.dtype is I64 else out.dtype
    first, last = (float(scalar_as(each, dtype).item()) for each in (start, end))
    line = np.linspace(first, last, steps).reshape(out.shape)
    if out.dtype in FD:
        return [near(out.dtype, line, 1, 4 * ulp(F64, max(abs(first), abs(last))))]
    return [converted(Values.of(F64, line.round(6)), out.dtype)]
