"""aclnn.quant_matmul."""

from typing import Any

from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.outputs import carried_as, prepare_output, shape_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike
from executor import Format
from executor.tensor import Shape
from l0op.elementwise.engine import broadcast_shapes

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
    in FRACTAL_NZ goes to aclnnQuantMatmulWeightNz. No scale is converted. With
    `input_dtype="hifloat8"`, x1 and x2 are uint8 codes.
    """
    is_nz = isinstance(x2, Tensor) and x2.storage_format is Format.FRACTAL_NZ
    api = "aclnnQuantMatmulWeightNz" if is_nz else "aclnnQuantMatmulV5"
    shape = _result_shape(shape_of(x1), shape_of(x2))
    out, target = prepare_output(api, out, x1, as_dtype(dtype, api), shape)
    if input_dtype is not None:
        carried = as_dtype(input_dtype, api)
        x1, x2 = carried_as(api, "x1", x1, carried), carried_as(api, "x2", x2, carried)
    scales = pertoken_scale, scale, None, None, None, None
    call(api, (x1, x2, *scales, bias, False, False, 0, target), stream)
    return out


def _result_shape(x1: Shape, x2: Shape) -> Shape:
    """() for operands that have no product, which the API then refuses with the reason."""
    if len(x1) == len(x2) == 2:
        return x1[0], x2[1]
    batch = broadcast_shapes(x1[:-2], x2[:-2])
    return () if batch is None or min(len(x1), len(x2)) < 2 else (*batch, x1[-2], x2[-1])
