"""PadV3 and MirrorPad. A negative pad crops. Each writes any view y of the result's shape."""

from collections.abc import Mapping

from executor import OpExecutor, Scalar, Tensor, l0_op
from l0op.elementwise.engine import copy_into
from l0op.views import window


@l0_op("PadV3")
def pad(
    x: Tensor, before: Mapping[int, int], value: Scalar | Tensor, y: Tensor, executor: OpExecutor
) -> None:
    """`before` has the pad in front of each padded axis; y's shape implies the one behind."""
    for axis, lead in before.items():
        size = y.shape[axis]
        inside = _within(range(lead, lead + x.shape[axis]), size)
        for margin in filter(None, (range(inside.start), range(inside.stop, size))):
            copy_into("PadV3", value, window(y, axis, margin, executor), executor)
        x = window(x, axis, range(inside.start - lead, inside.stop - lead), executor)
        y = window(y, axis, inside, executor)
    copy_into("PadV3", x, y, executor, {"before": before})


@l0_op("MirrorPad")
def mirror_pad(x: Tensor, lead: int, y: Tensor, executor: OpExecutor) -> None:
    """Along the last axis, whose first and last elements are the mirrors."""
    axis, size = x.rank - 1, y.shape[-1]
    end = lead + x.shape[-1]
    # Each part of y, and where its position p lies in x: at origin + step * p.
    for part, origin, step in (
        (range(lead), lead, -1),
        (range(lead, end), -lead, 1),
        (range(end, size), 2 * end - lead - 2, -1),
    ):
        if written := _within(part, size):
            read = range(origin + step * written.start, origin + step * written.stop, step)
            source, target = window(x, axis, read, executor), window(y, axis, written, executor)
            copy_into("MirrorPad", source, target, executor, {"at": written.start})


def _within(positions: range, size: int) -> range:
    return range(*(min(max(end, 0), size) for end in (positions.start, positions.stop)))
