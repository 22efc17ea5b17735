"""aclnn.quant_matmul."""

from math import prod
from typing import Any

from aclnn.api.apply import call_with_output, fill_outputs
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors, as_vector, reshaped
from aclnn.api.outputs import carried_as, shape_of
from aclnn.api.settings import current_chip
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike, require_tensor
from executor import Chip, Format, invalid
from executor.status import refusing_as
from executor.tensor import dense_strides, is_dense

__all__ = ["quant_matmul"]


def quant_matmul(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    pertoken_scale: TensorLike | None = None,
    bias: TensorLike | None = None,
    dtype: DTypeLike = "bfloat16",
    *,
    input_dtype: DTypeLike | None = None,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnQuantMatmulV5 in one call: (x1 @ x2) * scale * pertoken_scale, with a bias.

    x1 is (..., m, k) and x2 is (..., k, n); `weight.T` of an (n, k) weight is read in place. An x2
    in FRACTAL_NZ goes to aclnnQuantMatmulWeightNz. With `input_dtype="hifloat8"`, x1 and x2 are
    uint8 codes.
    """
    like = x1
    if _is_nz(x2) and current_chip() is Chip.A310P:
        x2 = _readable_on_310p(x2, stream)
    api = "aclnnQuantMatmulWeightNz" if _is_nz(x2) else "aclnnQuantMatmulV5"
    if input_dtype is not None:
        carried = as_dtype(input_dtype, api)
        x1, x2 = carried_as(api, "x1", x1, carried), carried_as(api, "x2", x2, carried)
    scale = as_vector(api, "x2Scale", as_factors(api, "x2Scale", scale, stream))
    tokens = as_factors(api, "x1Scale", pertoken_scale, stream)
    values = [x1, x2, as_vector(api, "x1Scale", tokens), scale, None, None, None, None]
    values += [bias, False, False, 0, None]
    (result,) = fill_outputs(api, values, like, () if out is None else (out,), as_dtype(dtype, api))
    if _has_scales_for_batches(shape_of(x1), shape_of(x2), shape_of(tokens)):
        _fold_batches(api, values, stream)
    call(api, tuple(values), stream)
    return result


def _is_nz(x2: TensorLike) -> bool:
    return isinstance(x2, Tensor) and x2.storage_format is Format.FRACTAL_NZ


def _has_scales_for_batches(*shapes: tuple[int, ...]) -> bool:
    """As dynamic_quant gives them for (batch, tokens, k). The chip has only one for each row."""
    x1, x2, tokens = shapes
    return len(x1) > 2 and len(x2) == 2 and tokens in (x1[:-1], (*x1[:-1], 1))


def _fold_batches(api: str, values: list[Any], stream: Stream | None) -> None:
    *leading, k = shape_of(values[0])
    rows, out = prod(leading), require_tensor(api, "out", values[-1])
    if out.shape[:-1] != tuple(leading) or not is_dense(out.shape, out.strides):
        with refusing_as(api):
            raise invalid(f"out must be a contiguous tensor whose shape starts with {leading}")
    values[0] = reshaped(api, "x1", values[0], (rows, k), stream)
    values[2] = reshaped(api, "x1Scale", values[2], (rows,), stream)
    values[-1] = reshaped(api, "out", out, (rows, out.shape[-1]), stream)


def _readable_on_310p(x2: Tensor, stream: Stream | None) -> Tensor:
    """That chip reads only the blocks of an (n, k) weight, so those of a (k, n) one are undone."""
    if len(x2.shape) != 2 or len(x2.storage_shape) != 4 or not is_dense(x2.shape, x2.strides):
        return x2
    strips, row_blocks, block_rows, width = x2.storage_shape
    shape = strips, row_blocks * block_rows, width
    blocks = Tensor.from_buffer(x2.buffer, x2.dtype, shape, offset=x2.offset)
    padded = call_with_output("aclnnPermute", (blocks, (1, 0, 2)), None, stream)
    strides = dense_strides((shape[1], strips * width))
    return Tensor.from_buffer(padded.buffer, x2.dtype, x2.shape, strides=strides)
