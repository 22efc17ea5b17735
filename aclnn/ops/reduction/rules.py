"""What reductions, scans and sorts ask of their arguments, and how they deliver a result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import l0op
from aclnn.ops.family import listed
from executor import FLOATS, AclnnError, DType, OpExecutor, Scalar, Tensor, checks, invalid
from executor.dtypes import INTEGERS
from executor.status import INNER_NULLPTR, PARAM_NULLPTR
from executor.tensor import Shape
from l0op.elementwise.fill import fill

MAX_RANK = 8
REALS = (*FLOATS, DType.DOUBLE, *INTEGERS)
COMPLEX = (DType.COMPLEX64, DType.COMPLEX128)
INDICES = (DType.INT32, DType.INT64)

NUMBERS = listed(*REALS)
NUMBERS_OR_BOOL = listed(*REALS, DType.BOOL)
NUMBERS_OR_COMPLEX = listed(*REALS, *COMPLEX)
EVERY_KIND = listed(*REALS, DType.BOOL, *COMPLEX)


def axis_of(dim: int, x: Tensor) -> int:
    """A 0-d tensor counts as having one axis."""
    rank = max(x.rank, 1)
    if not -rank <= dim < rank:
        shape = list(x.shape)
        raise invalid(f"dim {dim} is out of range; expected {-rank} to {rank - 1} for self {shape}")
    return dim % rank


def axes_of(dims: Sequence[int] | None, x: Tensor) -> Sequence[int]:
    """No dims means every axis."""
    if not dims:
        return range(x.rank)
    axes = [axis_of(dim, x) for dim in dims]
    if len(set(axes)) < len(axes):
        raise invalid(f"the dims {list(dims)} name an axis of {x.name} twice; list each only once")
    return axes


def extent_of(x: Tensor, axis: int) -> int:
    return x.shape[axis] if x.shape else 1


def require_dtype_argument(out: Tensor, dtype: DType) -> None:
    if out.dtype != dtype:
        raise invalid(f"{out.name} is {out.dtype}; expected {dtype}, as the argument dtype says")


def require_loose_shape(out: Tensor, shape: Shape, reason: str) -> None:
    """Shapes of one element are all alike."""
    if out.count != 1 or any(size != 1 for size in shape):
        checks.require_shape(out, shape, reason)


def converted(x: Tensor, dtype: DType, executor: OpExecutor) -> Tensor:
    """Any view as `dtype`. It is not copied if it has that dtype."""
    return x if x.dtype == dtype else l0op.cast(l0op.contiguous(x, executor), dtype, executor)


def deliver(result: Tensor, out: Tensor, executor: OpExecutor) -> None:
    l0op.view_copy(l0op.cast(result, out.dtype, executor), out, executor)


def constant(value: float, dtype: DType, shape: Shape, executor: OpExecutor) -> Tensor:
    return fill(shape, Scalar(DType.DOUBLE, float(value)).to(dtype), executor)


def fill_output(out: Tensor, value: float, executor: OpExecutor) -> None:
    if not out.is_empty:
        l0op.view_copy(constant(value, out.dtype, out.shape, executor), out, executor)


@contextmanager
def late_failures_as_null() -> Iterator[None]:
    """A few APIs report an L0 op's failure as 161001."""
    try:
        yield
    except AclnnError as failure:
        if failure.status != INNER_NULLPTR:
            raise
        raise AclnnError(PARAM_NULLPTR, failure.message) from None
