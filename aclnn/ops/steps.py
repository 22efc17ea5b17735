"""The steps with which plans of several families begin and end."""

import l0op
from executor import DType, OpExecutor, Scalar, Tensor
from executor.tensor import Shape
from l0op.elementwise.fill import fill


def as_dtype(x: Tensor, dtype: DType, executor: OpExecutor) -> Tensor:
    """Any view as `dtype`. It is not copied if it has that dtype."""
    return x if x.dtype == dtype else dense_as(x, dtype, executor)


def dense_as(x: Tensor, dtype: DType, executor: OpExecutor) -> Tensor:
    return l0op.cast(l0op.contiguous(x, executor), dtype, executor)


def constant(value: float, dtype: DType, shape: Shape, executor: OpExecutor) -> Tensor:
    return fill(shape, Scalar(DType.DOUBLE, float(value)).to(dtype), executor)


def deliver(result: Tensor | None, out: Tensor | None, executor: OpExecutor) -> None:
    """Casts the result into the caller's tensor, unless that is an absent optional one."""
    if result and out:
        l0op.view_copy(l0op.cast(result, out.dtype, executor), out, executor)


def fill_output(out: Tensor, value: float, executor: OpExecutor) -> None:
    if not out.is_empty:
        l0op.view_copy(constant(value, out.dtype, out.shape, executor), out, executor)


def written_densely(out: Tensor, shape: Shape, executor: OpExecutor) -> Tensor:
    """The chip ignores out's strides."""
    if not out.is_contiguous:
        executor.warn(
            "strided-output",
            f"out has strides {list(out.strides)}, but the result is written densely from its "
            "first element; pass a contiguous out",
        )
    executor.retag(out, shape=shape, storage_shape=shape)
    return executor.create_view(out, out.shape)
