"""Transpose."""

from collections.abc import Sequence

from executor import OpExecutor, Tensor, l0_op, late_failure
from l0op.elementwise.engine import copy_into
from l0op.views import require_inside_storage


@l0_op("Transpose")
def transpose(x: Tensor, dims: Sequence[int], executor: OpExecutor) -> Tensor:
    """A dense tensor whose axis i is axis dims[i] of x, which may be strided."""
    if sorted(dims) != list(range(x.rank)) or x.storage_format.is_private:
        raise late_failure(f"Transpose cannot put the axes of {x} in the order {list(dims)}")
    require_inside_storage(x)
    shape, strides = [x.shape[axis] for axis in dims], [x.strides[axis] for axis in dims]
    y = executor.alloc_tensor(shape, x.dtype)
    copy_into("Transpose", executor.create_view(x, shape, strides=strides), y, executor)
    return y
