"""How the row-wise kernels see a dense tensor."""

from math import prod
from typing import NamedTuple

from executor.tensor import Shape


class Lines(NamedTuple):
    """The C struct line_shape: outer * inner lines of `steps` elements each."""

    outer: int
    steps: int
    inner: int = 1


def lines_along(shape: Shape, axis: int) -> Lines:
    return Lines(prod(shape[:axis]), prod(shape[axis : axis + 1]), prod(shape[axis + 1 :]))


def rows_over(shape: Shape, last_axes: int) -> Lines:
    return Lines(prod(shape[:-last_axes]), prod(shape[-last_axes:]))


def one_for_each_row(shape: Shape, last_axes: int) -> Shape:
    """The shape of statistics over the last axes, of which there is at least one."""
    return shape[:-last_axes] + (1,) * last_axes
