"""Groups a view's axes for the walk that kernels/reduction/walk.h describes."""

from collections.abc import Collection, Iterable, Sequence
from math import prod
from typing import NamedTuple

from executor import Tensor
from executor.tensor import Shape, dense_strides
from kernels_c import lib
from l0op.views import require_inside_storage

#: Lines up to this long are quicker side by side, though that takes a transposition.
_SHORT_LINE = 96
#: Elements that repay the cost of starting on a piece of work, and that stay in the nearest cache.
_FEW, _CACHED = 512, 4096


class Axis(NamedTuple):
    size: int
    x_stride: int
    y_stride: int


class Walk(NamedTuple):
    """The C struct of that name."""

    kept: Sequence[Axis]
    reduced: Sequence[Axis]
    kept_rank: int
    reduced_rank: int
    lane: int
    steps: int
    width: int
    groups: int
    along: bool


def reduced_shape(shape: Shape, axes: Collection[int], keep: bool) -> Shape:
    return tuple(1 if a in axes else n for a, n in enumerate(shape) if keep or a not in axes)


def plan_walk(
    x: Tensor,
    axes: Collection[int],
    y_strides: Sequence[int],
    element_bytes: int = 4,
    *,
    along: bool | None = None,
) -> Walk:
    """The walk over a non-empty x of rank 8 or less, whose lines run along `axes`.

    `y_strides` has the outputs' stride for each axis of x, and `element_bytes` is the size of the
    type that the kernel computes in. With several axes, steps come in no particular order. `along`
    is for a kernel that always takes lines one by one, or always side by side.
    """
    require_inside_storage(x)
    x_strides = dense_strides(x.shape) if x.storage_format.is_private else x.strides
    every = [Axis(*axis) for axis in zip(x.shape, x_strides, y_strides, strict=True)]
    kept = _merged(axis for a, axis in enumerate(every) if a not in axes)
    reduced = _merged(axis for a, axis in enumerate(every) if a in axes)
    steps = prod(axis.size for axis in reduced)

    lane = len(kept) - 1
    if kept[lane].size * steps < _FEW:
        lane = max(range(len(kept)), key=lambda a: kept[a].size)
    lines, run = kept[lane], reduced[-1]
    # Lines' totals are finished side by side, so it takes some to fill the vectors.
    least = min(32, 16 * _CACHED // steps) if along is None else 1
    if along is None:
        along = run.size > _SHORT_LINE and abs(run.x_stride) < abs(lines.x_stride)
    if run.size * lines.size < _FEW // 8:
        reduced.sort(key=lambda axis: axis.size)

    widest = lib.WALK_ROW_BYTES // element_bytes
    if along:
        widest = min(widest, max(1, least, 4 * _CACHED // steps))
    elif lines.x_stride != 1:
        # More long lines than four would fight for the same few places in the cache.
        widest = min(widest, _CACHED // steps // 16 * 16 or 4)
    width = min(lines.size, widest)
    groups = prod(axis.size for axis in kept) // lines.size * -(-lines.size // width)
    return Walk(kept, reduced, len(kept), len(reduced), lane, steps, width, groups, along)


def _merged(axes: Iterable[Axis]) -> list[Axis]:
    """The fewest axes, and at least one, that cover the same elements in memory's order."""
    merged: list[Axis] = []
    for axis in sorted((axis for axis in axes if axis.size > 1), key=lambda a: -abs(a.x_stride)):
        if merged and merged[-1][1:] == (axis.size * axis.x_stride, axis.size * axis.y_stride):
            axis = axis._replace(size=merged.pop().size * axis.size)
        merged.append(axis)
    return merged or [Axis(1, 0, 0)]
