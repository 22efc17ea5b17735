"""Tile and RepeatInterleave. Each writes any view y of the result's shape."""

from collections.abc import Sequence

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import padded
from l0op.elementwise.engine import copy_into
from l0op.indexing.gather import gather
from l0op.indexing.selection import slices_at
from l0op.views import with_axes_split, with_new_axis


@l0_op("Tile")
def tile(x: Tensor, repeats: Sequence[int], y: Tensor, executor: OpExecutor) -> None:
    source = with_axes_split(x, [(1, size) for size in x.shape], executor)
    parts = list(zip(repeats, padded(x.shape, y.rank), strict=True))
    copy_into("Tile", source, with_axes_split(y, parts, executor), executor, {"multiples": repeats})


@l0_op("RepeatInterleave")
def repeat_evenly(
    x: Tensor, repeats: int, axis: int | None, y: Tensor, executor: OpExecutor
) -> None:
    """Without an axis, every element is repeated, and y is flat."""
    if axis is None:
        source, parts = with_new_axis(x, x.rank, executor), [(*x.shape, repeats)]
    else:
        source = with_new_axis(x, axis + 1, executor)
        parts = [(size, repeats) if a == axis else (size,) for a, size in enumerate(x.shape)]
    target = with_axes_split(y, parts, executor)
    copy_into("RepeatInterleave", source, target, executor, {"repeats": repeats, "axis": axis})


@l0_op("RepeatInterleave")
def repeat_by_counts(
    x: Tensor, repeats: Tensor, axis: int, y: Tensor, executor: OpExecutor
) -> None:
    """`repeats` has one count, or one for each position along the axis."""
    # Where the counts fall short, the index -1 reads 0.
    index = repeated_positions(repeats, x.shape[axis], y.shape[axis], -1, executor)
    selection = slices_at(x.shape, {axis: index}, wraps=False).unchecked()
    gather("RepeatInterleave", x, selection, y, executor)


def repeated_positions(
    repeats: Tensor, count: int, size: int, filler: int, executor: OpExecutor
) -> Tensor:
    """0 to count - 1, each as often as `repeats` says; cut to `size`, or padded with `filler`."""
    y = executor.alloc_tensor((size,), DType.INT64)
    params = kernel_params(
        "repeated_positions_params",
        count=count,
        stride=repeats.strides[0] if repeats.count > 1 else 0,
        size=size,
        filler=filler,
        dtype=repeats.dtype,
    )
    executor.add_to_launcher_list(
        "RepeatInterleave", builtin_kernel("repeated_positions"), [repeats], [y], params=params
    )
    return y
