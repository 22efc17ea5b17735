"""StridedSliceV3, ReverseV2 and Roll. Each writes any view y of the result's shape."""

from collections.abc import Mapping, Sequence

from executor import OpExecutor, Tensor, l0_op
from l0op.elementwise.engine import copy_into
from l0op.views import window


@l0_op("StridedSliceV3")
def strided_slice(x: Tensor, taken: Mapping[int, range], y: Tensor, executor: OpExecutor) -> None:
    """`taken` has the positions to keep, by axis."""
    for axis, positions in taken.items():
        x = window(x, axis, positions, executor)
    copy_into("StridedSliceV3", x, y, executor, {"taken": taken})


@l0_op("ReverseV2")
def reverse(x: Tensor, axes: Sequence[int], y: Tensor, executor: OpExecutor) -> None:
    for axis in axes:
        x = window(x, axis, range(x.shape[axis])[::-1], executor)
    copy_into("ReverseV2", x, y, executor, {"axes": axes})


@l0_op("Roll")
def roll(x: Tensor, shifts: Sequence[int], y: Tensor, executor: OpExecutor) -> None:
    """With a shift for every axis. Each that is not 0 cuts all pieces in two, which swap places."""
    pieces = [(x, y)]
    for axis, size in enumerate(x.shape):
        if shift := shifts[axis] % size:
            stays = range(size - shift), range(shift, size)
            wraps = range(size - shift, size), range(shift)
            pieces = [
                (window(source, axis, read, executor), window(target, axis, written, executor))
                for source, target in pieces
                for read, written in (wraps, stays)
            ]
    for source, target in pieces:
        copy_into("Roll", source, target, executor, {"shifts": shifts})
