"""Cast."""

from math import prod

from executor import (
    FLOAT4S,
    FLOAT8S,
    FLOATS,
    DType,
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    l0_op,
    late_failure,
    not_implemented,
)
from executor.checks import one_of

_INTEGERS = (DType.INT8, DType.UINT8, DType.INT32)
_TARGETS = {
    **dict.fromkeys(FLOATS, FLOATS + _INTEGERS + FLOAT8S + FLOAT4S),
    **dict.fromkeys(_INTEGERS, FLOATS + _INTEGERS),
    DType.INT32: (*FLOATS, *_INTEGERS, DType.INT4),
    **dict.fromkeys(FLOAT8S, FLOATS + FLOAT4S),
    **dict.fromkeys(FLOAT4S, FLOATS + FLOAT8S),
}


@l0_op("Cast")
def cast(x: Tensor, dtype: DType, executor: OpExecutor) -> Tensor:
    """A contiguous x as `dtype`; x itself if it has that dtype already."""
    if 4 in (x.dtype.bits, dtype.bits) and (not x.shape or x.shape[-1] % 2):
        raise late_failure(f"a 4-bit tensor needs an even last dimension, and {x} has none")
    if x.dtype == dtype:
        return x
    if x.dtype not in _TARGETS or (dtype not in _TARGETS and dtype != DType.INT4):
        raise not_implemented(f"a cast from {x.dtype} to {dtype}")
    if dtype not in _TARGETS[x.dtype]:
        raise late_failure(
            f"there is no cast from {x.dtype} to {dtype}, only to {one_of(_TARGETS[x.dtype])}"
        )
    if not x.is_contiguous:
        raise late_failure(f"Cast needs a contiguous tensor, and got {x}")
    stored = x.storage_shape if x.storage_format.is_private else x.shape
    if prod(stored) % 2 and 4 in (x.dtype.bits, dtype.bits):
        raise late_failure(f"a 4-bit tensor needs an even number of stored elements, unlike {x}")
    y = executor.alloc_tensor(x.shape, dtype, x.storage_format, stored)
    params = kernel_params("cast_params", count=prod(stored), x_dtype=x.dtype, y_dtype=dtype)
    executor.add_to_launcher_list(
        "Cast", builtin_kernel("cast"), [x], [y], attributes={"dst_type": dtype}, params=params
    )
    return y
