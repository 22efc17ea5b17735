"""ConcatD and Pack. Each writes any view y of the result's shape."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import prod

from executor import OpExecutor, Tensor, builtin_kernel, l0_op
from executor.tensor import is_dense
from l0op.elementwise.engine import copy_into
from l0op.views import window, with_new_axis


@l0_op("ConcatD")
def concat(inputs: Sequence[Tensor], axis: int, y: Tensor, executor: OpExecutor) -> None:
    _join("ConcatD", [x for x in inputs if x.shape[axis]], axis, y, executor)


@l0_op("Pack")
def pack(inputs: Sequence[Tensor], axis: int, y: Tensor, executor: OpExecutor) -> None:
    _join("Pack", [with_new_axis(x, axis, executor) for x in inputs], axis, y, executor)


def _join(op_type: str, inputs: list[Tensor], axis: int, y: Tensor, executor: OpExecutor) -> None:
    """One launch if all are rows of bytes, as is usual. Else the loop engine copies each input."""
    starts = [0, *accumulate([x.shape[axis] for x in inputs])]
    pitches = [_row_pitch(x, axis) for x in (*inputs, y)]
    # A Cast fuses with a copy, but for the one launch all their results would need room at once.
    if None in pitches or any(x.storage.in_workspace for x in inputs):
        for x, start in zip(inputs, starts, strict=False):
            place = window(y, axis, range(start, start + x.shape[axis]), executor)
            copy_into(op_type, x, place, executor, {"axis": axis, "at": start})
        return
    step = y.dtype.bytes_for(prod(y.shape[axis + 1 :]))
    words = [len(inputs), prod(y.shape[:axis]), *(start * step for start in starts)]
    params = array("q", [*words, *(pitch or 0 for pitch in pitches)]).tobytes()
    executor.add_to_launcher_list(
        op_type, builtin_kernel("concat"), inputs, [y], attributes={"axis": axis}, params=params
    )


def _row_pitch(x: Tensor, axis: int) -> int | None:
    """The bytes from row to row, if the axes from `axis` on are dense rows that lie evenly."""
    size = x.dtype.bits // 8
    if size and x.is_contiguous:
        return size * prod(x.shape[axis:])
    if not size or not is_dense(x.shape[axis:], x.strides[axis:]):
        return None
    outer = [each for each in zip(x.shape[:axis], x.strides, strict=False) if each[0] > 1]
    lie_evenly = all(stride == extent * step for (_, stride), (extent, step) in pairwise(outer))
    return size * outer[-1][1] if lie_evenly else None
