"""TransData."""

from math import prod

from executor import (
    Format,
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    l0_op,
    late_failure,
    not_implemented,
)
from executor.fractal_nz import block_width, blocked_shape
from executor.tensor import is_dense


@l0_op("TransData")
def trans_data(x: Tensor, format: Format, executor: OpExecutor, width: int | None = None) -> Tensor:
    """Dense matrices to an NZ `format`, or back. `width` is C0, by default the usual one."""
    to_blocks = not x.storage_format.is_private
    plain, blocked = (x.storage_format, format) if to_blocks else (format, x.storage_format)
    if plain.is_private or not blocked.is_nz:
        raise not_implemented(f"a conversion from {x.storage_format} to {format}")
    if x.rank < 2 or x.is_empty or not is_dense(x.shape, x.strides):
        raise late_failure(f"TransData needs dense matrices, and got {x}")
    width = (width or block_width(x.dtype)) if to_blocks else x.storage_shape[-1]
    stored = blocked_shape(x.shape, width)
    if not to_blocks and x.storage_shape != stored:
        raise late_failure(f"TransData got {x}; expected the storage shape {list(stored)}")
    if x.shape[-1] * x.dtype.bits % 8 or width * x.dtype.bits % 8:
        raise late_failure(f"a 4-bit tensor needs an even last dimension and C0, unlike {x}")
    y = executor.alloc_tensor(x.shape, x.dtype, format, stored if to_blocks else None)
    params = kernel_params(
        "trans_data_params",
        batches=prod(x.shape[:-2]),
        rows=x.shape[-2],
        row_bytes=x.dtype.bytes_for(x.shape[-1]),
        strip_bytes=x.dtype.bytes_for(width),
        to_blocks=to_blocks,
    )
    attributes = {"src_format": x.storage_format, "dst_format": format}
    executor.add_to_launcher_list(
        "TransData", builtin_kernel("trans_data"), [x], [y], attributes=attributes, params=params
    )
    return y
