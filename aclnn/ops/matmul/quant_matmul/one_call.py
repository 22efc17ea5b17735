"""aclnn.quant_matmul."""

from math import prod
from typing import Any

from aclnn.api.apply import call_with_output, fill_outputs
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors, as_vector, reshaped
from aclnn.api.outputs import carried_as, dtype_of, shape_of
from aclnn.api.settings import current_chip
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike, require_tensor
from aclnn.api.views import View
from executor import Chip, DType, Format, invalid
from executor.status import refusing_as
from executor.tensor import Shape, dense_strides, is_dense

__all__ = ["quant_matmul"]


def quant_matmul(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    pertoken_scale: TensorLike | None = None,
    bias: TensorLike | None = None,
    dtype: DTypeLike = "bfloat16",
    *,
    input_dtype: DTypeLike | tuple[DTypeLike | None, DTypeLike | None] | None = None,
    group_size: int = 0,
    offset: TensorLike | None = None,
    y_scale: TensorLike | None = None,
    y_offset: TensorLike | None = None,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnQuantMatmulV5 in one call: (x1 @ x2) * scale * pertoken_scale, with a bias.

    x1 is (..., m, k) and x2 is (..., k, n); `weight.T` of an (n, k) weight is read in place. An x2
    in FRACTAL_NZ goes to aclnnQuantMatmulWeightNz. `input_dtype` names the hifloat8 or fp4 codes
    that uint8 operands hold: one dtype for both, or a pair. `group_size` is the depth along k that
    shares a scale; MX scales need none.
    """
    like = x1
    if _is_nz(x2) and current_chip() is Chip.A310P:
        x2 = _readable_on_310p(x2, stream)
    api = "aclnnQuantMatmulWeightNz" if _is_nz(x2) else "aclnnQuantMatmulV5"
    if input_dtype is not None:
        first, second = input_dtype if isinstance(input_dtype, tuple) else (input_dtype,) * 2
        x1, x2 = codes_as(api, "x1", x1, first), codes_as(api, "x2", x2, second)
    scale = as_factors(api, "x2Scale", scale, stream)
    tokens = as_factors(api, "x1Scale", pertoken_scale, stream)
    if len(shape_of(scale)) > 2 and dtype_of(scale) is DType.FLOAT8_E8M0:
        group_size = group_size or 32
    if group_size:
        scales, group_size = [tokens, scale], _packed_groups(api, group_size, x1, tokens)
    else:
        scales = [as_vector(api, "x1Scale", tokens), as_vector(api, "x2Scale", scale)]
    values = [
        x1,
        x2,
        *scales,
        y_scale,
        None,
        offset,
        y_offset,
        as_factors(api, "bias", bias, stream, None),
        False,
        False,
        group_size,
        None,
    ]
    (result,) = fill_outputs(api, values, like, () if out is None else (out,), as_dtype(dtype, api))
    if len(shape_of(x1)) > 2 and _has_scales_for_batches(x1, x2, tokens, group_size):
        _fold_batches(api, values, stream)
    call(api, tuple(values), stream)
    return result


def codes_as(api: str, name: str, tensor: TensorLike, dtype: DTypeLike | None) -> TensorLike:
    """An operand that carries `dtype` along its dense axis, which a `.T` makes the first of two."""
    if dtype is None:
        return tensor
    carried = as_dtype(dtype, api)
    if carried.bits != 4 or dtype_of(tensor) in (None, carried):
        return carried_as(api, name, tensor, carried)
    view = require_tensor(api, name, tensor)
    if len(view.shape) < 2 or view.strides[-2:] != (1, view.shape[-2]):
        return carried_as(api, name, view, carried)
    return swapped(carried_as(api, name, swapped(view), carried))


def swapped(view: View) -> View:
    shape, strides = ((*each[:-2], each[-1], each[-2]) for each in (view.shape, view.strides))
    return view._replace(shape=shape, strides=strides)


def _packed_groups(api: str, depth: int, x1: TensorLike, tokens: TensorLike) -> int:
    """The API's groupSize. Only blocks of 128 span several rows or columns."""
    if depth not in (32, 128, 256):
        with refusing_as(api):
            raise invalid(f"group_size is {depth!r}; expected 0, 32, 128 or 256")
    rows = 128 if depth == 128 and shape_of(tokens)[-2:-1] != shape_of(x1)[-2:-1] else 1
    return rows << 32 | (128 if depth == 128 else 1) << 16 | depth


def _is_nz(x2: TensorLike) -> bool:
    if not isinstance(x2, Tensor):
        return False
    is_fp4 = x2.dtype in (DType.FLOAT4_E2M1, DType.FLOAT)
    return x2.storage_format is Format.FRACTAL_NZ or (is_fp4 and x2.storage_format.is_nz)


def _has_scales_for_batches(
    x1: TensorLike, x2: TensorLike, tokens: TensorLike, groups: int
) -> bool:
    """As the quantizers give them for (batch, tokens, k). The chip wants those of a matrix."""
    leading, shape = shape_of(x1)[:-1], shape_of(tokens)
    fits = shape[: len(leading)] == leading if groups else shape in (leading, (*leading, 1))
    return fits and len(shape_of(x2)) == 2


def _fold_batches(api: str, values: list[Any], stream: Stream | None) -> None:
    *leading, k = shape_of(values[0])
    rows, by_group = prod(leading), shape_of(values[2])[len(leading) :] if values[-2] else ()
    values[-1] = with_folded_rows(api, require_tensor(api, "out", values[-1]), tuple(leading))
    values[0] = reshaped(api, "x1", values[0], (rows, k), stream)
    values[2] = reshaped(api, "x1Scale", values[2], (rows, *by_group), stream)


def with_folded_rows(api: str, out: View, leading: Shape) -> View:
    if not out.shape or out.shape[:-1] != leading or not is_dense(out.shape, out.strides):
        with refusing_as(api):
            raise invalid(f"out must be a contiguous tensor whose shape starts with {[*leading]}")
    return reshaped(api, "out", out, (prod(leading), out.shape[-1]), None)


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
