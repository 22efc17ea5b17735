"""Windows: how a kernel slides along one axis."""

from collections.abc import Sequence
from typing import NamedTuple


class Windows(NamedTuple):
    """The kernels' `window_axis`: `results` windows over `size` inputs."""

    size: int
    results: int
    kernel: int = 1
    stride: int = 1
    dilation: int = 1
    #: Before the first input. What follows the last is implied by `results`.
    padding: int = 0


def attributes_of(axes: Sequence[Windows]) -> dict[str, object]:
    """For the printed plan."""
    names = "kernel", "stride", "dilation", "padding"
    return {name: [getattr(axis, name) for axis in axes] for name in names}
