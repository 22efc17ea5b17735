"""Quant and QuantMM: a W8A8 linear layer that quantizes its input as it goes."""

from typing import Any

from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.tile.program import primitive
from l0op import tile


def quant(
    x: TensorLike,
    is_symmetry: bool = True,
    smooth_factor: TensorLike | None = None,
    *,
    out: tuple[TensorLike, TensorLike] | None = None,
    stream: Stream | None = None,
) -> Any:
    """(q, scale): each row of x * smooth_factor as int8, and the float32 [..., 1] that restores it.

    The asymmetric form takes its step from the row's range, but applies and returns no offset, as
    on the chip. So it clips every row that is not centred on zero.
    """
    run = primitive("tile.quant", tile.quant)
    return run(x, is_symmetry, smooth_factor, out=out, stream=stream)


def quant_mm(
    x: TensorLike,
    weight: TensorLike,
    weight_scale: TensorLike,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """bfloat16 x @ (weight * weight_scale), through int8. x and weight are both 2-D or both 3-D."""
    run = primitive("tile.quant_mm", tile.quant_mm)
    return run(x, weight, weight_scale, out=out, stream=stream)
