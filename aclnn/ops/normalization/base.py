"""What the family's specs share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import nan

import l0op
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import Family
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver
from executor import AclnnError, Chip, OpExecutor, Scalar, Tensor, checks, invalid
from executor.status import NOT_IMPLEMENTED
from executor.tensor import Shape
from l0op.elementwise.fill import fill

#: What a generated API gives for any fault but a null or a dtype.
TILING_ERROR = 561002


class Normalization(Family):
    accepts = ANY_FLOAT
    allows_in_place = True


def require_real(chip: Chip, *tensors: Tensor | None) -> None:
    for tensor in tensors:
        checks.require_dtype(tensor, ANY_FLOAT[chip])
        checks.require_rank(tensor, 0, MAX_RANK)


def require_one_dtype(chip: Chip, first: Tensor, *others: Tensor | None) -> None:
    checks.require_dtype(first, ANY_FLOAT[chip])
    for tensor in others:
        checks.require_same_dtype(tensor, first)


@contextmanager
def refusing_with(status: int) -> Iterator[None]:
    """For the faults that the chip finds only after the API's own checks."""
    try:
        yield
    except AclnnError as error:
        if error.status == NOT_IMPLEMENTED:
            raise
        raise AclnnError(status, error.message) from None


def require_last_axes(name: str, shape: Shape, x: Tensor) -> None:
    if not shape or x.shape[-len(shape) :] != shape:
        raise invalid(
            f"{name} is {list(shape)}; expected one or more last sizes of {x.name} {list(x.shape)}"
        )


def dense(executor: OpExecutor, *tensors: Tensor | None) -> Sequence[Tensor | None]:
    return [l0op.contiguous(tensor, executor) for tensor in tensors]


def fill_empty_statistics(mean: Tensor | None, rstd: Tensor | None, executor: OpExecutor) -> None:
    """No elements have the mean 0 and the rstd NaN."""
    for out, value in (mean, 0.0), (rstd, nan):
        if out and not out.is_empty:
            deliver(fill(out.shape, Scalar.of(value).to(out.dtype), executor), out, executor)
