"""Where a quantizer takes an INT32 tensor, each element holds eight int4."""

import l0op
from executor import FLOAT8S, DType, OpExecutor, Output, Tensor, by_chip, checks, invalid
from executor.tensor import Shape

PER_INT32 = 8

_INTEGERS = (DType.INT8, DType.INT4, DType.INT32)
QUANTIZED = by_chip(a950=_INTEGERS + FLOAT8S, a2=_INTEGERS, a310p=(DType.INT8,))


def unpacked_dtype(dtype: DType) -> DType:
    return DType.INT4 if dtype is DType.INT32 else dtype


def unpacked_shape(shape: Shape) -> Shape:
    *leading, last = shape or (1,)
    return (*leading, last * PER_INT32)


def packed_output(dtype: DType, shape: Shape) -> Output:
    """What holds quantized values of `shape`."""
    is_packed = dtype is DType.INT32 and shape
    return Output(dtype, (*shape[:-1], shape[-1] // PER_INT32) if is_packed else shape)


def require_room_for(codes: Tensor, values: Tensor) -> None:
    """`codes` must have the shape that the quantized `values` take in its dtype."""
    shape = list(values.shape)
    multiple = {DType.INT32: PER_INT32, DType.INT4: 2}.get(codes.dtype)
    if multiple and (not shape or shape[-1] % multiple):
        raise invalid(
            f"{values.name} has shape {shape}; expected a last dimension that is a multiple of "
            f"{multiple}, since {codes.name} is {codes.dtype} and holds packed int4"
        )
    if codes.dtype is DType.INT32:
        reason = f"since each INT32 holds eight int4 of {values.name} {shape}"
        checks.require_shape(codes, [*shape[:-1], shape[-1] // PER_INT32], reason)
    else:
        checks.require_same_shape(codes, values)


def packed_like(y: Tensor, out: Tensor, executor: OpExecutor) -> Tensor:
    """The result y, seen as INT32 if the caller's `out` is."""
    if out.dtype is not DType.INT32:
        return y
    return executor.create_view(y, out.shape, dtype=DType.INT32)


def deliver_bytes(result: Tensor | None, out: Tensor | None, executor: OpExecutor) -> None:
    """No cast: `out` may have another shape of the same size, or hold INT4 results in INT32."""
    if result and out:
        result = packed_like(result, out, executor)
        l0op.view_copy(executor.create_view(result, out.shape), out, executor)
