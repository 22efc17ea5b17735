"""The pools, over the last two axes. Their kernels take only wide dtypes, so others are Cast."""

from collections.abc import Sequence
from math import prod

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params
from l0op.convolution.windows import Windows, attributes_of
from l0op.elementwise.cast import cast
from l0op.elementwise.contiguous import contiguous


def average_pool(
    op_type: str,
    x: Tensor,
    axes: Sequence[Windows],
    executor: OpExecutor,
    *,
    divisor: int = 0,
    counts_padding: bool = False,
    is_adaptive: bool = False,
) -> Tensor:
    fields = {"divisor": divisor, "counts_padding": counts_padding, "is_adaptive": is_adaptive}
    [y] = _pool(op_type, "average_pool", x, axes, fields, None, executor)
    return y


def maximum_pool(
    op_type: str, x: Tensor, axes: Sequence[Windows], index_type: DType | None, executor: OpExecutor
) -> list[Tensor]:
    """The maxima and, given a dtype for them, their positions within their planes."""
    lowest = -(2 ** (x.dtype.bits - 1)) if x.dtype.is_integer and x.dtype.is_signed else 0
    fields = {"lowest": lowest, "index_bytes": index_type.bytes_for(1) if index_type else 0}
    return _pool(op_type, "maximum_pool", x, axes, fields, index_type, executor)


def _pool(
    op_type: str,
    kernel: str,
    x: Tensor,
    axes: Sequence[Windows],
    fields: dict[str, int],
    index_type: DType | None,
    executor: OpExecutor,
) -> list[Tensor]:
    executor.l0_calls.append((op_type, (x,)))
    wide_type = DType.FLOAT if x.dtype.is_float else DType.INT64
    wide = contiguous(cast(x, wide_type, executor), executor)
    shape = *x.shape[:-2], *(axis.results for axis in axes)
    y = executor.alloc_tensor(shape, wide_type)
    indices = [executor.alloc_tensor(shape, index_type)] if index_type else []
    params = kernel_params(
        "pool_params", planes=prod(x.shape[:-2]), axes=list(axes), dtype=wide_type, **fields
    )
    attributes = None if fields.get("is_adaptive") else attributes_of(axes)
    executor.add_to_launcher_list(
        op_type, builtin_kernel(kernel), [wide], [y, *indices], attributes=attributes, params=params
    )
    return [cast(y, x.dtype, executor), *indices]
