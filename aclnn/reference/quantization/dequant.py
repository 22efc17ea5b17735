"""aclnnDequantBias, and aclnnDequantSwigluQuant and V2."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from aclnn.reference.bounds import partly
from aclnn.reference.formats import Array
from aclnn.reference.quantization.block_quant import TOPS
from aclnn.reference.quantization.intervals import Interval, through
from aclnn.reference.values import Values
from executor import FLOAT4S, Chip, DType

f32 = np.float32
Outputs = list[Values | None]

_EXP_ERROR = 2.0**-21


def _dequantized(
    x: Array,
    weight_scale: Values,
    row_scale: Values | None,
    bias: Values | None,
    by_row: Callable[[Array], Array] = np.asarray,
) -> Array:
    if bias and bias.dtype is DType.INT32:
        x, bias = x + by_row(bias.codes), None
    v = x.astype(f32) * by_row(weight_scale.floats())
    if row_scale:
        v = v * row_scale.floats().reshape(-1, 1)
    return np.asarray(v + by_row(bias.floats()) if bias else v)


@np.errstate(all="ignore")
def dequant_bias(
    chip: Chip,
    x: Values,
    weight_scale: Values,
    row_scale: Values | None,
    bias: Values | None,
    output_dtype: int,
    out: Values,
) -> Outputs:
    if not out.codes.size:
        return [None]
    optional = [each if each and each.codes.size else None for each in (row_scale, bias)]
    return [Values.of(out.dtype, _dequantized(x.codes, weight_scale, optional[0], optional[1]))]


def _swish(a: Array, alpha: float) -> Interval:
    power = np.exp((a * -f32(alpha)).astype(float))
    return through(lambda each: a / (1 + each), Interval.around(power, _EXP_ERROR * power))


def _gated(a: Array, b: Array, mode: int, limit: float, alpha: float, bias: float) -> Interval:
    if mode == 0:
        return through(lambda gate: gate * b, _swish(a, 1))
    b = np.clip(b, -f32(limit), f32(limit))
    if mode == 3:
        return through(lambda gate: np.minimum(gate, f32(limit)) * b, _swish(a, 1))
    return through(lambda gate: gate * (b + f32(bias)), _swish(np.minimum(a, f32(limit)), alpha))


def dequant_swiglu_quant(chip: Chip, *arguments: Any) -> Outputs:
    *inputs, y, scale = arguments
    widened: list[Any] = [*inputs, DType.INT8, None, -1, 0, 7, 1.702, 1, y, scale]
    return dequant_swiglu_quant_v2(chip, *widened)


@np.errstate(all="ignore")
def dequant_swiglu_quant_v2(
    chip: Chip,
    x: Values,
    weight_scale: Values | None,
    row_scale: Values | None,
    bias: Values | None,
    quant_scale: Values | None,
    quant_offset: Values | None,
    counts: Values | None,
    activates_left: bool,
    quant_mode: str | None,
    dst_type: int,
    rounding: str | None,
    axis: int,
    mode: int,
    limit: float,
    alpha: float,
    glu_bias: float,
    y: Values,
    scale: Values,
) -> Outputs:
    if not x.codes.size:
        return [None, None]
    if chip is Chip.A2:
        axis, mode = -1, mode if counts else 0
    rows = prod(x.shape[:-1])
    ends = np.cumsum(np.clip(counts.codes, 0, rows), dtype=int) if counts else np.array([rows])
    groups = np.searchsorted(ends, np.arange(rows), side="right")

    def by_row(operand: Array) -> Array:
        table = operand.reshape(len(ends), -1)
        return table[np.minimum(groups, len(ends) - 1)] if counts else table

    d = x.floats()
    if x.dtype is DType.INT32 and weight_scale:
        sums = x.codes.reshape(rows, -1)
        d = _dequantized(sums, weight_scale, row_scale, bias, by_row).reshape(x.shape)
    a, b = np.split(d, 2, axis)[:: 1 if activates_left else -1]
    if mode == 1:
        a, b = d[..., 0::2], d[..., 1::2]
    v = _gated(a, b, mode, limit, alpha, glu_bias).rearranged(lambda t: t.reshape(-1, t.shape[-1]))

    factors = by_row(quant_scale.floats()) if quant_scale else f32(1)
    scales = None
    if (quant_mode or "static").lower() == "static":
        offsets = by_row(quant_offset.floats()) if quant_scale and quant_offset else f32(-0.0)
        codes = through(lambda each: each / factors + offsets, v)
    else:
        v = through(lambda each: each * factors, v)
        scales = through(lambda each: each / TOPS[y.dtype], v.largest_magnitudes())
        codes = through(np.divide, v, scales)
    if y.dtype in FLOAT4S:
        codes = codes.rounded(DType.BF16)

    def written(result: Interval, out: Values) -> Values:
        values = result.rearranged(lambda each: each.reshape(out.shape))
        in_a_group = np.broadcast_to(
            np.arange(len(v.likely))[:, None] < ends[-1], result.likely.shape
        )
        return partly(values.stored(out.dtype, rounding or "rint"), in_a_group.reshape(out.shape))

    return [written(codes, y), written(scales, scale) if scales else None]
