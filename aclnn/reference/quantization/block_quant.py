"""aclnnDynamicBlockQuant and V2, aclnnGroupQuant, and aclnnFlatQuant and V2."""

import numpy as np

from aclnn.reference.quantization.intervals import Interval, through
from aclnn.reference.quantization.mx_quant import MxQuantizer
from aclnn.reference.quantization.packing import packed_as
from aclnn.reference.values import Values
from executor import Chip, DType

f32 = np.float32

TOPS = {
    DType.INT8: f32(127),
    DType.INT4: f32(7),
    DType.INT32: f32(7),
    DType.FLOAT8_E4M3FN: f32(448),
    DType.FLOAT8_E5M2: f32(57344),
    DType.HIFLOAT8: f32(32768),
    DType.FLOAT4_E2M1: f32(6),
    DType.FLOAT4_E1M2: f32(1.75),
}
#: Of a float32 sum, relative to the sum of its terms' magnitudes.
_SUM_ERROR = 2.0**-21


@np.errstate(all="ignore")
def dynamic_block_quant(
    chip: Chip,
    x: Values,
    min_scale: float,
    rounding: str | None,
    dst_type: int,
    rows: int,
    columns: int,
    *rest: float | Values,
) -> list[Values | None]:
    """Either version."""
    if not x.codes.size:
        return [None, None]
    v, dtype, least = x.floats(), DType(dst_type), f32(abs(min_scale))
    top = TOPS[dtype] if isinstance(rest[0], Values) or not rest[0] else f32(rest[0])
    m, n = x.shape[-2:]
    largest = np.maximum.reduceat(np.abs(v), range(0, m, rows), -2)
    largest = np.maximum.reduceat(largest, range(0, n, columns), -1)
    tiles = ..., np.arange(m)[:, None] // rows, np.arange(n) // columns
    if chip is Chip.A950:
        scale = largest / top
        scale = np.where(np.isfinite(scale), np.minimum(scale, f32(1) / least), scale)
        return [packed_as(dtype, v / scale[tiles]), Values(DType.FLOAT, scale)]
    factor, scale = f32(1) / largest * top, largest * (f32(1) / top)
    if least > 0:
        factor, scale = np.maximum(factor, least), np.minimum(scale, f32(1) / least)
    return [packed_as(dtype, v * factor[tiles]), Values(DType.FLOAT, scale)]


@np.errstate(all="ignore")
def group_quant(
    chip: Chip,
    x: Values,
    scale: Values,
    ends: Values,
    offset: Values | None,
    dst_type: int,
    y: Values,
) -> list[Values | None]:
    if not x.codes.size:
        return [None]
    v = x.floats() * scale.floats().repeat(np.diff(ends.codes, prepend=0), 0)
    return [packed_as(y.dtype, v + offset.floats() if offset else v)]


def _product(left: Interval, right: Interval) -> Interval:
    a, b = left.likely.astype(float), right.likely.astype(float)
    doubt = np.subtract(*right.ends[::-1], dtype=float) if right.ends else 0
    return Interval.around(a @ b, np.abs(a) @ (_SUM_ERROR * np.abs(b) + doubt))


@np.errstate(all="ignore")
def flat_quant(
    chip: Chip, x: Values, p1: Values, p2: Values, clip_ratio: float, *rest: float | Values
) -> list[Values]:
    """Either version."""
    top, out = 0 if isinstance(rest[0], Values) else rest[0], rest[-2]
    assert isinstance(out, Values)
    u = Interval(x.floats())
    if p2.codes.size:
        u = _product(u, Interval(p2.floats())).rounded(x.dtype)
    z = _product(Interval(p1.floats()), u).rearranged(lambda each: each.reshape(len(each), -1))
    if out.dtype is DType.FLOAT4_E2M1:
        rule = MxQuantizer(DType.BF16, out.dtype, None, 32, 2 if top else 0, top, keeps_tiny=True)
        return rule(z.rounded(DType.BF16))
    h, clip = z.rounded(DType.FLOAT16), f32(clip_ratio)
    largest = h.largest_magnitudes()
    factor = through(lambda each: np.where(each == 0, f32(7), f32(7) / clip / each), largest)
    codes = through(np.multiply, h, factor).rounded(DType.FLOAT16)
    return [
        codes.rearranged(lambda each: each.reshape(x.shape)).stored(out.dtype),
        through(lambda each: each[:, 0] * clip / f32(7), largest).stored(DType.FLOAT),
    ]
