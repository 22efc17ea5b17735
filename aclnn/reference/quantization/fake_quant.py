"""The two FakeQuant APIs."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.cast import converted
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType

f32 = np.float32
Outputs = list[Values | None]


def _whole(numbers: Array) -> Array:
    return formats.encode(DType.INT32, numbers).astype(f32)


def _fused(a: Array, b: Array, c: Array) -> Array:
    """a * b + c, rounded once: the float64 sum is made odd if it is not exact."""
    product = a.astype(float) * b
    total = np.asarray(product + c)
    part = total - product
    lost = (product - (total - part)) + (c - part)
    moves = (np.abs(lost) > 0) & (total.view(np.uint64) % 2 == 0)
    return np.where(moves, np.nextafter(total, lost * np.inf), total).astype(f32)


@np.errstate(all="ignore")
def _fake_quant(
    chip: Chip,
    x: Values,
    scale: Values,
    zero_point: Values,
    shape: tuple[int, ...],
    channels: int,
    limits: Array,
    out: Values,
) -> Outputs:
    v, s, z = x.floats(), scale.floats().reshape(shape), zero_point.floats().reshape(shape)
    dtype = DType.FLOAT16 if x.dtype is scale.dtype is DType.FLOAT16 else DType.FLOAT
    if chip is Chip.A950:
        q = _whole(v / s + z if channels == 1 else _fused(v, f32(1) / s, z))
    elif zero_point.dtype is DType.INT32:
        q = _whole(v * (f32(1) / s)) + z
    else:
        q = _whole(v * (f32(1) / s) + z)
    kept = np.clip(q, *limits)
    if chip is Chip.A2:
        kept = np.where(np.isnan(v), f32(0), kept)
        q, limits = Values.of(dtype, q).floats(), Values.of(dtype, limits).floats()
    mask = Values.of(DType.BOOL, (limits[0] <= q) & (q <= limits[1]))
    return [converted(Values.of(dtype, (kept - z) * s), out.dtype), mask]


def per_tensor(
    chip: Chip,
    x: Values,
    scale: Values,
    zero_point: Values,
    enabled: float,
    low: int,
    high: int,
    out: Values,
    mask: Values,
) -> Outputs:
    if enabled < 1 or not x.codes.size:
        return [converted(x, out.dtype), Values.of(DType.BOOL, np.ones(x.shape))]
    channels, limits = x.shape[0] if x.shape else 1, np.array([low, high], f32)
    return _fake_quant(chip, x, scale, zero_point, (), channels, limits, out)


def per_channel(
    chip: Chip,
    x: Values,
    scale: Values,
    zero_point: Values,
    axis: int,
    low: int,
    high: int,
    out: Values,
    mask: Values,
) -> Outputs:
    rank, channels = len(x.shape), scale.codes.size
    shape = tuple(channels if each == axis % rank else 1 for each in range(rank))
    return _fake_quant(chip, x, scale, zero_point, shape, channels, np.array([low, high], f32), out)
