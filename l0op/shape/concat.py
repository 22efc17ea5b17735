"""ConcatD and Pack: a copy of each input into its place in y."""

from collections.abc import Iterable, Sequence

from executor import OpExecutor, Tensor, l0_op
from l0op.elementwise.engine import copy_into
from l0op.shape.views import window, with_new_axis


@l0_op("ConcatD")
def concat(inputs: Sequence[Tensor], axis: int, y: Tensor, executor: OpExecutor) -> None:
    _join("ConcatD", inputs, axis, y, executor)


@l0_op("Pack")
def pack(inputs: Sequence[Tensor], axis: int, y: Tensor, executor: OpExecutor) -> None:
    _join("Pack", (with_new_axis(x, axis, executor) for x in inputs), axis, y, executor)


def _join(
    op_type: str, inputs: Iterable[Tensor], axis: int, y: Tensor, executor: OpExecutor
) -> None:
    end = 0
    for x in inputs:
        start, end = end, end + x.shape[axis]
        place = window(y, axis, range(start, end), executor)
        copy_into(op_type, x, place, executor, {"axis": axis, "at": start})
