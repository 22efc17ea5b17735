"""What the family's specs share."""

from collections.abc import Sequence
from math import nan

import l0op
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import Family
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver
from executor import Chip, OpExecutor, Scalar, Tensor, checks
from l0op.elementwise.fill import fill


class Normalization(Family):
    accepts = ANY_FLOAT
    allows_in_place = True


def require_floats(chip: Chip, *tensors: Tensor | None) -> None:
    for tensor in tensors:
        checks.require_dtype(tensor, ANY_FLOAT[chip])
        checks.require_rank(tensor, 0, MAX_RANK)


def require_one_dtype(chip: Chip, first: Tensor, *others: Tensor | None) -> None:
    checks.require_dtype(first, ANY_FLOAT[chip])
    for tensor in others:
        checks.require_same_dtype(tensor, first)


def dense(executor: OpExecutor, *tensors: Tensor | None) -> Sequence[Tensor | None]:
    return [l0op.contiguous(tensor, executor) for tensor in tensors]


def fill_empty_statistics(mean: Tensor | None, rstd: Tensor | None, executor: OpExecutor) -> None:
    """No elements have the mean 0 and the rstd NaN."""
    for out, value in (mean, 0.0), (rstd, nan):
        if out and not out.is_empty:
            deliver(fill(out.shape, Scalar.of(value).to(out.dtype), executor), out, executor)
