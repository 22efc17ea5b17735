"""The reductions. Each reads any view of a non-empty x, along `axes` that are counted from 0."""

from collections.abc import Collection
from math import isinf, prod

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from kernels_c import lib
from l0op.reduction.launch import Pass, compute_type, launch_reduction

Axes = Collection[int]
F32 = DType.FLOAT

# By whether the chip is an older one, and whether the root is taken.
_SPREADS = {
    (False, False): "ReduceVar",
    (False, True): "ReduceStdV2",
    (True, False): "ReduceStdV2Update",
    (True, True): "ReduceStdWithMean",
}


def reduced_count(x: Tensor, axes: Axes) -> int:
    return prod(size for axis, size in enumerate(x.shape) if axis in axes)


def fold(
    op_type: str, how: int, x: Tensor, axes: Axes, keep: bool, dtype: DType, executor: OpExecutor
) -> Tensor:
    """x, cast to `dtype`, in one of the FOLD_ ways."""
    passes = [Pass(how, compute_type(dtype), dtype)]
    return launch_reduction(op_type, x, axes, keep, passes, executor, cast_to=dtype)[0]


@l0_op("ReduceSum")
def reduce_sum(x: Tensor, axes: Axes, keep: bool, dtype: DType, executor: OpExecutor) -> Tensor:
    return fold("ReduceSum", lib.FOLD_ADD, x, axes, keep, dtype, executor)


@l0_op("ReduceProd")
def reduce_prod(x: Tensor, axes: Axes, keep: bool, dtype: DType, executor: OpExecutor) -> Tensor:
    return fold("ReduceProd", lib.FOLD_MULTIPLY, x, axes, keep, dtype, executor)


@l0_op("ReduceMax")
def reduce_max(x: Tensor, axes: Axes, keep: bool, executor: OpExecutor) -> Tensor:
    return fold("ReduceMax", lib.FOLD_MAX, x, axes, keep, x.dtype, executor)


@l0_op("ReduceMin")
def reduce_min(x: Tensor, axes: Axes, keep: bool, executor: OpExecutor) -> Tensor:
    return fold("ReduceMin", lib.FOLD_MIN, x, axes, keep, x.dtype, executor)


@l0_op("ReduceAny")
def reduce_any(x: Tensor, axes: Axes, keep: bool, executor: OpExecutor) -> Tensor:
    return fold("ReduceAny", lib.FOLD_MAX, x, axes, keep, DType.BOOL, executor)


@l0_op("ReduceAll")
def reduce_all(x: Tensor, axes: Axes, keep: bool, executor: OpExecutor) -> Tensor:
    return fold("ReduceAll", lib.FOLD_MIN, x, axes, keep, DType.BOOL, executor)


@l0_op("ReduceMean")
def reduce_mean(x: Tensor, axes: Axes, keep: bool, dtype: DType, executor: OpExecutor) -> Tensor:
    """Integers add up in 64 bits, and the quotient is truncated."""
    total = DType.INT64 if compute_type(dtype) is DType.INT32 else compute_type(dtype)
    passes = [Pass(lib.FOLD_ADD, total, dtype, divisor=reduced_count(x, axes))]
    return launch_reduction("ReduceMean", x, axes, keep, passes, executor, cast_to=dtype)[0]


def find_extremum(
    op_type: str,
    largest: bool,
    x: Tensor,
    axis: int,
    keep: bool,
    dtypes: tuple[DType | None, DType],
    executor: OpExecutor,
    cast_to: DType | None = None,
) -> list[Tensor]:
    """The extrema, if `dtypes` names one for them, and the index of the first of each."""
    executor.l0_calls.append((op_type, (x, axis, keep)))
    values = compute_type(x.dtype if cast_to is None else cast_to)
    # A position takes its element's place, so a very long line needs wide elements.
    if reduced_count(x, [axis]) >= 2**31:
        values = DType.DOUBLE if values in (F32, DType.DOUBLE) else DType.INT64
    positions = DType.INT32 if values.bits == 32 else DType.INT64
    passes = [
        Pass(lib.FOLD_MAX if largest else lib.FOLD_MIN, values, dtypes[0]),
        Pass(lib.FOLD_MIN, positions, dtypes[1], lib.TERM_POSITION),
    ]
    return launch_reduction(op_type, x, [axis], keep, passes, executor, cast_to=cast_to)


@l0_op("LpNormV2")
def lp_norm(
    x: Tensor, p: float, axes: Axes, keep: bool, dtype: DType, executor: OpExecutor
) -> Tensor:
    """Computed in float32, and rounded to `dtype`."""
    if isinf(p):
        only = Pass(lib.FOLD_MAX if p > 0 else lib.FOLD_MIN, F32, dtype, lib.TERM_POWER)
    else:
        only = Pass(lib.FOLD_ADD, F32, dtype, lib.TERM_POWER, power=p, root=p or 1)
    return launch_reduction("LpNormV2", x, axes, keep, [only], executor, attributes={"p": p})[0]


def spread_and_mean(
    x: Tensor, axes: Axes, correction: int, keep: bool, root: bool, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    """The variance, or its `root`, from the deviations about the mean; and that mean.

    Older chips store the mean, and so round it to x's dtype, before they take the deviations.
    """
    is_old = executor.chip is not Chip.A950
    op_type = _SPREADS[is_old, root]
    executor.l0_calls.append((op_type, (x, axes, correction, keep)))
    count = reduced_count(x, axes)
    freedom = max(count - correction, 0)
    passes = [
        Pass(lib.FOLD_ADD, F32, x.dtype, divisor=count),
        Pass(lib.FOLD_ADD, F32, x.dtype, lib.TERM_DEVIATION, freedom, root=2 if root else 1),
    ]
    attributes = {"correction": correction}
    mean, spread = launch_reduction(
        op_type, x, axes, keep, passes, executor, rounds_center=is_old, attributes=attributes
    )
    return spread, mean
