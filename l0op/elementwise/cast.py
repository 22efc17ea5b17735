"""Cast."""

from math import prod

from executor import FLOAT4S, FLOAT8S, FLOATS, DType, OpExecutor, Tensor, l0_op, late_failure
from executor.checks import one_of
from l0op.elementwise.engine import copy_into

#: Every pair of these has a cast, on every chip that has both.
USUAL = (
    *FLOATS,
    DType.DOUBLE,
    DType.INT8,
    DType.UINT8,
    DType.INT16,
    DType.UINT16,
    DType.INT32,
    DType.UINT32,
    DType.INT64,
    DType.UINT64,
    DType.BOOL,
    DType.COMPLEX64,
    DType.COMPLEX128,
)
_TARGETS = {
    **dict.fromkeys(USUAL, USUAL),
    **dict.fromkeys(FLOATS, USUAL + FLOAT8S + FLOAT4S),
    DType.FLOAT16: (*USUAL, *FLOAT8S, *FLOAT4S, DType.COMPLEX32),
    DType.INT32: (*USUAL, DType.INT4),
    DType.COMPLEX32: (DType.FLOAT16, DType.COMPLEX64),
    DType.COMPLEX64: (*USUAL, DType.COMPLEX32),
    **dict.fromkeys(FLOAT8S, FLOATS + FLOAT4S),
    **dict.fromkeys(FLOAT4S, FLOATS + FLOAT8S),
}


@l0_op("Cast")
def cast(x: Tensor, dtype: DType, executor: OpExecutor) -> Tensor:
    """A dense copy of x as `dtype`; x itself if it has that dtype already."""
    if 4 in (x.dtype.bits, dtype.bits) and (not x.shape or x.shape[-1] % 2):
        raise late_failure(f"a 4-bit tensor needs an even last dimension, and {x} has none")
    if x.dtype == dtype:
        return x
    if dtype not in (targets := _TARGETS.get(x.dtype, ())):
        others = f", only to {one_of(targets)}" if targets else ""
        raise late_failure(f"there is no cast from {x.dtype} to {dtype}{others}")
    if 4 in (x.dtype.bits, dtype.bits) and not x.is_contiguous:
        raise late_failure(f"a Cast of 4-bit elements needs a contiguous tensor, and got {x}")
    stored = x.storage_shape if x.storage_format.is_private else x.shape
    if prod(stored) % 2 and 4 in (x.dtype.bits, dtype.bits):
        raise late_failure(f"a 4-bit tensor needs an even number of stored elements, unlike {x}")
    y = executor.alloc_tensor(x.shape, dtype, x.storage_format, stored)
    copy_into("Cast", x, y, executor, {"dst_type": dtype})
    return y
