"""TensorMove."""

from math import prod

from executor import OpExecutor, Tensor, l0_op, late_failure
from l0op.elementwise.engine import copy_into


def _stored(tensor: Tensor) -> object:
    blocks = prod(tensor.storage_shape) if tensor.storage_format.is_private else None
    return tensor.dtype, tensor.shape, tensor.is_contiguous, blocks


@l0_op("TensorMove")
def tensor_move(x: Tensor, y: Tensor, executor: OpExecutor) -> Tensor:
    """Copies x to y as it is stored. Unlike ViewCopy, it is always a launch."""
    if not x.is_contiguous or _stored(x) != _stored(y):
        raise late_failure(f"TensorMove needs two contiguous tensors alike, and got {x} and {y}")
    copy_into("TensorMove", x, y, executor)
    return y
