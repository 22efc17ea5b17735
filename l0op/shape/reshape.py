"""Reshape."""

from collections.abc import Sequence
from math import prod

from executor import OpExecutor, Tensor, l0_op, late_failure


@l0_op("Reshape")
def reshape(x: Tensor, shape: Sequence[int], executor: OpExecutor) -> Tensor:
    """A view of a contiguous x, never a launch. One size may be -1."""
    if not x.is_contiguous:
        raise late_failure(f"Reshape needs a contiguous tensor, and got {x}")
    known = [size for size in shape if size != -1]
    if len(known) >= len(shape) - 1 and min(known, default=1) > 0:
        full = [x.count // prod(known) if size == -1 else size for size in shape]
        if prod(full) == x.count > 0:
            return executor.create_view(x, full)
    raise late_failure(f"Reshape cannot view {x} as {list(shape)}")
