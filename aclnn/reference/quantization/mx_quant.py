"""aclnnDynamicMxQuant, V2 and V3, and aclnnAntiMxQuant."""

from dataclasses import dataclass

import numpy as np

from aclnn.reference import formats
from aclnn.reference.bounds import partly
from aclnn.reference.formats import Array
from aclnn.reference.quantization.intervals import Interval, through
from aclnn.reference.values import Values
from executor import FLOAT8S, Chip, DType

f32 = np.float32
E8M0 = DType.FLOAT8_E8M0

_TOP_EXPONENTS = {
    DType.FLOAT8_E4M3FN: 8,
    DType.FLOAT8_E5M2: 15,
    DType.FLOAT4_E2M1: 2,
    DType.FLOAT4_E1M2: 0,
}
_RECIPROCALS = {DType.FLOAT8_E4M3FN: 0x3B124925, DType.FLOAT8_E5M2: 0x37924925}


def _fields(numbers: Array) -> tuple[Array, Array]:
    """The exponent and the mantissa of float32 magnitudes."""
    exponent, mantissa = np.divmod(numbers.view(np.uint32).astype(np.int64), 2**23)
    return exponent, mantissa


@dataclass(frozen=True)
class MxQuantizer:
    source: DType
    target: DType
    rounding: str | None = None
    blocksize: int = 32
    algorithm: int = 0
    top: float = 0
    low_bound: float = 0
    #: FlatQuant keeps more of the blocks that have the lowest scale.
    keeps_tiny: bool = False

    def _scale_codes(self, largest: Array) -> tuple[Array, Array]:
        """And the blocks that become zeros."""
        exponent, _ = _fields(largest)
        if self.algorithm == 1 or (self.algorithm == 2 and f32(self.top) not in (0, 6, 7)):
            if self.algorithm == 1:
                reciprocal = np.uint32(_RECIPROCALS[self.target]).view(f32)
            else:
                reciprocal = f32(1) / f32(self.top)
            e, m = _fields(np.maximum(largest, f32(self.low_bound)) * reciprocal)
            rounds_up = (e > 0) & (e < 254) & (m > 0)
            rounds_up |= (e == 0) & (m > 0x400000) & (self.algorithm == 1)
            codes, is_flushed = np.where(largest == 0, 0, e + rounds_up), largest == 0
        else:
            codes = np.maximum(exponent - _TOP_EXPONENTS[self.target], 0)
            if self.algorithm == 2:
                is_half = self.source is DType.FLOAT16
                e, m = _fields(Values.of(DType.BF16, largest).floats() if is_half else largest)
                significand = 1 + m // 2**16 / 128
                codes = np.where(e < 2, 0, e - 2 + (significand > (1.75 if self.top == 7 else 1.5)))
            is_flushed = exponent == 0 if self.keeps_tiny else codes == 0
        return np.where(exponent == 255, 255, codes).astype(np.uint8), is_flushed

    @np.errstate(all="ignore")
    def __call__(self, x: Interval, axis: int = -1) -> list[Values]:
        """y and mxscale."""
        axis %= x.likely.ndim
        length, size = x.likely.shape[axis], self.blocksize

        def in_blocks(numbers: Array) -> Array:
            rows = np.moveaxis(numbers, axis, -1)
            padding = [(0, 0)] * (rows.ndim - 1) + [(0, -length % (2 * size))]
            return np.pad(rows, padding).reshape(*rows.shape[:-1], -1, size)

        def like_x(blocks: Array) -> Array:
            return np.moveaxis(blocks.repeat(size, -1)[..., :length], -1, axis)

        def in_pairs(blocks: Array) -> Array:
            return np.moveaxis(blocks.reshape(*blocks.shape[:-1], -1, 2), -2, axis)

        largest = x.rearranged(in_blocks).largest_magnitudes().rearranged(lambda each: each[..., 0])
        codes, is_flushed = self._scale_codes(largest.likely)
        factors = like_x(np.where(is_flushed, f32(0), 1 / formats.decode(E8M0, codes)))
        y = through(lambda each: each * factors, x).stored(self.target, self.rounding or "rint")
        scale = Values(E8M0, in_pairs(codes))
        if not largest.ends:
            return [y, scale]
        is_certain = np.equal(*(self._scale_codes(end)[0] for end in largest.ends))
        return [partly(y, like_x(is_certain)), partly(scale, in_pairs(is_certain))]


def dynamic_mx_quant(
    chip: Chip,
    x: Values,
    axis: int,
    rounding: str | None,
    dst_type: int,
    blocksize: int,
    algorithm: int,
    *rest: float | Values,
) -> list[Values] | list[None]:
    """Any version."""
    if not x.codes.size:
        return [None, None]
    bounds = (each for each in rest if not isinstance(each, Values))
    top, low_bound, *_ = *bounds, 0, 0
    rule = MxQuantizer(x.dtype, DType(dst_type), rounding, blocksize, algorithm, top, low_bound)
    return rule(Interval(x.floats()), axis)


@np.errstate(all="ignore")
def anti_mx_quant(
    chip: Chip, x: Values, scale: Values, axis: int, dst_type: int, y: Values
) -> list[Values | None]:
    if not x.codes.size or not scale.codes.size:
        return [None]
    factors = scale.floats().reshape(*x.shape[:-1], -1).repeat(32, -1)[..., : x.shape[-1]]
    v = x.floats() * factors
    if y.dtype is DType.FLOAT or (y.dtype is DType.BF16 and x.dtype not in FLOAT8S):
        return [Values.of(y.dtype, v)]
    largest = formats.LARGEST_HALVES[y.dtype]
    v = Values.of(y.dtype, np.clip(np.where(np.isnan(v), 0, v), -largest, largest)).floats()
    return [Values.of(y.dtype, np.where(v == 0, 0, v) if x.dtype in FLOAT8S else v)]
