"""Dot."""

from executor import DType, OpExecutor, Scalar, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.fill import fill
from l0op.matmul.float_gemm import Arithmetic, float_gemm


@l0_op("Dot")
def dot(x: Tensor, y: Tensor, executor: OpExecutor) -> Tensor:
    """Of two vectors with one dtype and length. Integers wrap around."""
    if x.is_empty:
        return fill((), Scalar(DType.INT64, 0).to(x.dtype), executor)
    x, y = contiguous(x, executor), contiguous(y, executor)
    if x.dtype.is_float:
        row, column = executor.create_view(x, (1, x.count)), executor.create_view(y, (y.count, 1))
        total = float_gemm("Dot", row, column, None, Arithmetic(), x.dtype, executor)
        return executor.create_view(total, ())
    total = executor.alloc_tensor((), x.dtype)
    params = kernel_params("integer_dot_params", count=x.count, dtype=x.dtype)
    kernel = builtin_kernel("integer_dot")
    executor.add_to_launcher_list("Dot", kernel, [x, y], [total], params=params)
    return total
