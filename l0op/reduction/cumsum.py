"""Cumsum."""

from executor import OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import dense_strides
from l0op.reduction.launch import compute_type
from l0op.reduction.walk import plan_walk


@l0_op("Cumsum")
def cumsum(x: Tensor, axis: int, exclusive: bool, reverse: bool, executor: OpExecutor) -> Tensor:
    y = executor.alloc_tensor(x.shape, x.dtype)
    size = compute_type(x.dtype).bytes_for(1)
    walk = plan_walk(x, [axis], dense_strides(x.shape), size, along=False)
    params = kernel_params(
        "scan_params", walk=walk, dtype=x.dtype, exclusive=exclusive, reverse=reverse
    )
    attributes = {"axis": axis, "exclusive": exclusive, "reverse": reverse}
    executor.add_to_launcher_list(
        "Cumsum", builtin_kernel("cumsum"), [x], [y], attributes=attributes, params=params
    )
    return y
