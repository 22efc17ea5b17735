"""Fill and BroadcastTo."""

from collections.abc import Sequence

from executor import OpExecutor, Scalar, Tensor, l0_op, late_failure
from executor.tensor import broadcast_shapes
from l0op.elementwise.engine import copy_into


def fill(
    shape: Sequence[int], value: Scalar | Tensor, executor: OpExecutor, op_type: str = "Fill"
) -> Tensor:
    """A dense tensor of the value's dtype. A tensor must have one element."""
    executor.l0_calls.append((op_type, (list(shape), value)))
    y = executor.alloc_tensor(shape, value.dtype)
    attributes = {"value": value.value} if isinstance(value, Scalar) else None
    copy_into(op_type, value, y, executor, attributes)
    return y


@l0_op("BroadcastTo")
def broadcast_to(x: Tensor, shape: Sequence[int], executor: OpExecutor) -> Tensor:
    """x itself if it has that shape; else a dense tensor."""
    shape = tuple(shape)
    if x.shape == shape:
        return x
    if broadcast_shapes(x.shape, shape) != shape:
        raise late_failure(f"BroadcastTo cannot stretch {x} to {list(shape)}")
    y = executor.alloc_tensor(shape, x.dtype)
    copy_into("BroadcastTo", x, y, executor)
    return y
