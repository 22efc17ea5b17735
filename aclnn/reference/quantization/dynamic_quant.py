"""aclnnDynamicQuant, V2, V3 and V4."""

import numpy as np

from aclnn.reference.formats import Array
from aclnn.reference.quantization.packing import packed_as
from aclnn.reference.values import Values
from executor import Chip, DType

Outputs = list[Values | None]
f32 = np.float32

_TOP_AND_WIDTH = {
    DType.INT8: (127, 255),
    DType.INT4: (7, 15),
    DType.INT32: (7, 15),
    DType.FLOAT8_E4M3FN: (448, 896),
    DType.FLOAT8_E5M2: (57344, 114688),
    DType.HIFLOAT8: (32768, 65536),
}
_AXES = {"pertoken": -1, "perchannel": -2, "pertensor": None}
_TINY = f32(1e-12)


def dynamic_quant(
    chip: Chip, x: Values, smooth: Values | None, y: Values, scale: Values
) -> Outputs:
    return dynamic_quant_v2(chip, x, smooth, None, y.dtype, y, scale, None)[:2]


def dynamic_quant_v2(
    chip: Chip,
    x: Values,
    smooth: Values | None,
    groups: Values | None,
    dst_type: int,
    y: Values,
    scale: Values,
    offset: Values | None,
) -> Outputs:
    return dynamic_quant_v3(
        chip, x, smooth, groups, dst_type, offset is None, "pertoken", y, scale, offset
    )


def dynamic_quant_v3(
    chip: Chip,
    x: Values,
    smooth: Values | None,
    groups: Values | None,
    dst_type: int,
    symmetric: bool,
    mode: str,
    y: Values,
    scale: Values,
    offset: Values | None,
) -> Outputs:
    return dynamic_quant_v4(chip, x, smooth, groups, dst_type, symmetric, mode, 0, y, scale, offset)


def dynamic_quant_v4(
    chip: Chip,
    x: Values,
    smooth: Values | None,
    groups: Values | None,
    dst_type: int,
    symmetric: bool,
    mode: str,
    dst_type_max: float,
    y: Values,
    scale: Values,
    offset: Values | None,
) -> Outputs:
    """With an empty x, the scales and offsets are not written."""
    if not x.codes.size:
        return [y, None, None]
    top, width = map(f32, _TOP_AND_WIDTH[y.dtype])
    if y.dtype is DType.HIFLOAT8 and not f32(dst_type_max) < f32(1e-6):
        top, width = f32(dst_type_max), f32(2 * dst_type_max)
    with np.errstate(all="ignore"):
        v = x.floats()
        if smooth and chip is not Chip.A310P:
            v = v * _factors(smooth, groups, mode, x.shape)
        if symmetric:
            t, scales = _symmetric(chip, v, np.abs(v).max(_AXES[mode], keepdims=True), top)
        else:
            t, scales, offsets = _asymmetric(chip, v, *_extremes(v, _AXES[mode]), top, width)
    return [
        packed_as(y.dtype, t, "round" if chip is Chip.A310P else "rint"),
        Values(DType.FLOAT, scales.reshape(scale.shape)),
        None if symmetric else Values(DType.FLOAT, offsets.reshape(scale.shape)),
    ]


def _factors(smooth: Values, groups: Values | None, mode: str, shape: tuple[int, ...]) -> Array:
    if not groups:
        return smooth.floats()[:, None] if mode == "perchannel" else smooth.floats()
    rows = np.arange(np.prod(shape[:-1]))
    # The first group that ends after the row, or else the last.
    group = np.searchsorted(groups.codes, rows, side="right")
    return np.reshape(smooth.floats()[np.minimum(group, groups.codes.size - 1)], shape)


def _extremes(v: Array, axis: int | None) -> tuple[Array, Array]:
    """NumPy leaves the order of the two zeros open; here -0 is the lower."""
    low, high = v.min(axis, keepdims=True), v.max(axis, keepdims=True)
    negative = np.signbit(v)
    low = np.where(negative.any(axis, keepdims=True), -np.abs(low), low)
    return low, np.where(negative.all(axis, keepdims=True), high, np.abs(high))


def _half(values: Array) -> Array:
    return np.asarray(np.clip(values, -65504, 65504)).astype(np.float16).astype(f32)


def _symmetric(chip: Chip, v: Array, largest: Array, top: np.float32) -> tuple[Array, Array]:
    scale = largest * (f32(1) / top)
    if chip is Chip.A950:
        return v / scale, scale
    if chip is Chip.A2:
        return v * (top / largest), scale
    return _half(v * _half(np.where(largest <= _TINY, f32(0), top / largest))), scale


def _asymmetric(
    chip: Chip, v: Array, low: Array, high: Array, top: np.float32, width: np.float32
) -> tuple[Array, Array, Array]:
    if chip is Chip.A950:
        scale = (high - low) * (f32(1) / width)
        offset = top - high / scale
        return v / scale + offset, scale, offset
    scale = (high - low) / width
    if chip is Chip.A2:
        scale = np.where(scale > _TINY, scale, _TINY)
        offset = top - high / scale
        return v * (f32(1) / scale) + offset, scale, offset
    k = np.where(high - low <= _TINY, f32(0), width / (high - low))
    offset = -(high + low) * k * f32(0.5)
    return _half(_half(v * _half(k)) + _half(offset)), scale, offset
