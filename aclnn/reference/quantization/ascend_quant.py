"""aclnnAscendQuant, aclnnAscendQuantV3 and aclnnAscendAntiQuant."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.formats import Array
from aclnn.reference.quantization.packing import packed_as, unpacked
from aclnn.reference.quantization.quantize import along_axis
from aclnn.reference.values import Values
from executor import Chip, DType


def _scaled(chip: Chip, t: Array, scale: Array, sqrt_mode: bool) -> Array:
    if sqrt_mode and chip is Chip.A950:
        return np.asarray(t * (scale * scale))
    return np.asarray(t * scale * scale if sqrt_mode else t * scale)


def round_hybrid(t: Array) -> Array:
    """Moves t onto hifloat8's grid wherever the hybrid mode differs from rounding to nearest.

    The 14 highest bits that are dropped round up if they reach the value's own 14 lowest.
    """
    exponent = np.frexp(t)[1] - 1
    width = np.select([abs(exponent) < 8, abs(exponent) < 16, exponent == -23], [2, 1, -1], 0)
    step = np.exp2(exponent - width.astype(np.float64))
    steps, dropped = np.divmod(np.abs(t) / step, 1)
    threshold = t.view(np.uint32) % 2**14
    moved = np.copysign((steps + (np.floor(dropped * 2**14) >= threshold)) * step, t)
    applies = (abs(exponent) >= 4) & (np.abs(t) >= 2.0**-23) & (np.abs(t) < 32768)
    return np.where(applies, moved, t).astype(np.float32)


def ascend_quant(
    chip: Chip,
    x: Values,
    scale: Values,
    offset: Values | None,
    sqrt_mode: bool,
    round_mode: str,
    dst_type: int,
    y: Values,
) -> list[Values]:
    return ascend_quant_v3(chip, x, scale, offset, sqrt_mode, round_mode, dst_type, -1, y)


def ascend_quant_v3(
    chip: Chip,
    x: Values,
    scale: Values,
    offset: Values | None,
    sqrt_mode: bool,
    round_mode: str,
    dst_type: int,
    axis: int,
    y: Values,
) -> list[Values]:
    if not x.codes.size:
        return [y]
    with np.errstate(all="ignore"):
        t = _scaled(chip, x.floats(), along_axis(scale, len(x.shape), axis), sqrt_mode)
        if offset:
            t = t + along_axis(offset, len(x.shape), axis)
        if round_mode == "hybrid":
            t = round_hybrid(t)
    return [packed_as(y.dtype, t, "rint" if round_mode in ("round", "hybrid") else round_mode)]


def ascend_anti_quant(
    chip: Chip,
    x: Values,
    scale: Values,
    offset: Values | None,
    dst_type: DType,
    sqrt_mode: bool,
    y: Values,
) -> list[Values]:
    if not x.codes.size:
        return [y]
    t = unpacked(x).floats()
    axis = -1 if scale.shape[-1:] == t.shape[-1:] else -2
    with np.errstate(all="ignore"):
        if offset:
            t = t + along_axis(offset, t.ndim, axis)
        t = _scaled(chip, t, along_axis(scale, t.ndim, axis), sqrt_mode)
    return [Values(y.dtype, formats.encode(y.dtype, t))]
