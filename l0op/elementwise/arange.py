"""Range."""

from executor import OpExecutor, Scalar, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import Shape


@l0_op("Range")
def arange(shape: Shape, start: Scalar, step: Scalar, executor: OpExecutor) -> Tensor:
    """Element i is start + i * step, in their dtype: FLOAT, DOUBLE or INT64."""
    y = executor.alloc_tensor(shape, start.dtype)
    line = {"reals" if start.dtype.is_float else "integers": (start.value, step.value)}
    executor.add_to_launcher_list(
        "Range",
        builtin_kernel("arange"),
        [],
        [y],
        attributes={"start": start.value, "delta": step.value},
        params=kernel_params("arange_params", count=y.count, dtype=y.dtype, **line),
    )
    return y
