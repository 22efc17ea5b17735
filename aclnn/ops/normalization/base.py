"""What the family's specs share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import nan

import l0op
from aclnn.ops.family import Family, listed
from executor import FLOATS, AclnnError, Chip, OpExecutor, Scalar, Tensor, checks, invalid
from executor.status import NOT_IMPLEMENTED
from executor.tensor import Shape
from l0op.elementwise.fill import fill

REAL = listed(*FLOATS)
#: What a generated API gives for any fault but a null or a dtype.
TILING_ERROR = 561002


class Normalization(Family):
    accepts = REAL
    allows_in_place = True


def require_real(chip: Chip, *tensors: Tensor | None) -> None:
    for tensor in tensors:
        checks.require_dtype(tensor, REAL[chip])
        checks.require_rank(tensor, 0, 8)


def require_one_dtype(chip: Chip, first: Tensor, *others: Tensor | None) -> None:
    checks.require_dtype(first, REAL[chip])
    for tensor in others:
        checks.require_same_dtype(tensor, first)


def require_same_format(tensor: Tensor, model: Tensor) -> None:
    if tensor.storage_format is not model.storage_format:
        raise invalid(
            f"{tensor.name} has format {tensor.storage_format}; expected {model.storage_format}, "
            f"as {model.name}"
        )


@contextmanager
def refusing_with(status: int) -> Iterator[None]:
    """For the faults that the chip finds only after the API's own checks."""
    try:
        yield
    except AclnnError as error:
        if error.status == NOT_IMPLEMENTED:
            raise
        raise AclnnError(status, error.message) from None


def axis_of(x: Tensor, dim: int) -> int:
    """A tensor without axes counts as having one."""
    rank = max(x.rank, 1)
    if not -rank <= dim < rank:
        raise invalid(f"dim is {dim}; expected {-rank} to {rank - 1} for {x.name} {list(x.shape)}")
    return dim % rank


def require_last_axes(name: str, shape: Shape, x: Tensor) -> None:
    if not shape or x.shape[-len(shape) :] != shape:
        raise invalid(
            f"{name} is {list(shape)}; expected one or more last sizes of {x.name} {list(x.shape)}"
        )


def dense(executor: OpExecutor, *tensors: Tensor | None) -> Sequence[Tensor | None]:
    return [l0op.contiguous(tensor, executor) for tensor in tensors]


def deliver(result: Tensor | None, out: Tensor | None, executor: OpExecutor) -> None:
    if result and out:
        l0op.view_copy(l0op.cast(result, out.dtype, executor), out, executor)


def fill_empty_statistics(mean: Tensor | None, rstd: Tensor | None, executor: OpExecutor) -> None:
    """No elements have the mean 0 and the rstd NaN."""
    for out, value in (mean, 0.0), (rstd, nan):
        if out and not out.is_empty:
            deliver(fill(out.shape, Scalar.of(value).to(out.dtype), executor), out, executor)
