"""DynamicMxQuant and AntiMxQuant: blocks of elements that share a power of two."""

from math import frexp, prod
from typing import NamedTuple

from executor import FLOAT8S, DType, OpExecutor, Tensor, l0_op
from executor.tensor import Shape
from kernels_c import lib
from l0op.quantization.stages import LARGEST, Launch, Stage, finding_mx_scales, to_floats

MX_BLOCK = 32

_ALL_FLOATS, _SUBNORMALS = 0x7F800000, 0x800000
#: By dstTypeMax: what makes a significand above 1.5, or 1.75, carry into the exponent.
_CARRIES = {0: 0x3F0000, 6: 0x3F0000, 7: 0x1F0000}


def mx_scale_shape(shape: Shape, axis: int = -1, blocksize: int = MX_BLOCK) -> Shape:
    """The scales of two neighbouring blocks lie side by side."""
    sizes = list(shape)
    sizes[axis] = -(-sizes[axis] // (2 * blocksize))
    return (*sizes, 2)


class Mx(NamedTuple):
    """The attributes that say how to quantize."""

    dst_type: DType
    round_mode: str = "rint"
    blocksize: int = MX_BLOCK
    scale_alg: int = 0
    dst_type_max: float = 0
    max_low_bound: float = 0

    def alloc(self, shape: Shape, axis: int, executor: OpExecutor) -> tuple[Tensor, Tensor]:
        y = executor.alloc_tensor(shape, self.dst_type)
        scales = mx_scale_shape(shape, axis, self.blocksize)
        return y, executor.alloc_tensor(scales, DType.FLOAT8_E8M0)

    def quantizer(self, source: DType, y: Tensor, scale: Tensor, keeps_tiny: bool = False) -> Stage:
        """With `keeps_tiny`, a block whose scale is the lowest is not flushed to zeros."""
        top = LARGEST[self.dst_type]
        rule: Stage
        if self.scale_alg == 1:
            rule = {"reciprocal": 1 / top, "least_magnitude": self.max_low_bound}
            rule |= {"subnormal_threshold": _SUBNORMALS // 2, "flushed_below": 1}
        elif self.scale_alg == 2 and self.dst_type_max not in _CARRIES:
            rule = {"reciprocal": 1 / self.dst_type_max}
            rule |= {"subnormal_threshold": _SUBNORMALS, "flushed_below": 1}
        else:
            rule = {
                "top_exponent": frexp(top)[1] - 1,
                "carry": _CARRIES[int(self.dst_type_max)] if self.scale_alg else 0,
                "rounds_to_bfloat16": self.scale_alg == 2 and source is DType.FLOAT16,
                "flushed_below": _SUBNORMALS if keeps_tiny else _ALL_FLOATS,
            }
        return finding_mx_scales(rule, y, scale, self.blocksize, self.round_mode)


@l0_op("DynamicMxQuant")
def dynamic_mx_quant(x: Tensor, axis: int, mx: Mx, executor: OpExecutor) -> tuple[Tensor, Tensor]:
    """(y, mxscale). `axis` is not negative."""
    y, scale = mx.alloc(x.shape, axis, executor)
    quantizer = mx.quantizer(x.dtype, y, scale)
    launch = Launch("DynamicMxQuant", [x], [y, scale], {"axis": axis, **mx._asdict()})
    if prod(x.shape[axis + 1 :]) == 1:
        launch.over_rows(x, x.shape[axis], [quantizer], executor)
    else:
        launch.over_columns(x, axis, mx.blocksize, {**quantizer, "block": 0}, executor)
    return y, scale


@l0_op("AntiMxQuant")
def anti_mx_quant(x: Tensor, mxscale: Tensor, dst_type: DType, executor: OpExecutor) -> Tensor:
    """Along the last axis."""
    y = executor.alloc_tensor(x.shape, dst_type)
    saturates = dst_type is DType.FLOAT16 or (dst_type is DType.BF16 and x.dtype in FLOAT8S)
    stage: Stage = {
        "scales": mxscale,
        "saturated_dtype": dst_type if saturates else DType.FLOAT,
        "drops_sign_of_zero": saturates and x.dtype in FLOAT8S,
    }
    launch = Launch("AntiMxQuant", [x, mxscale], [y], {"axis": -1, "dst_type": dst_type})
    launch.over_rows(x, x.shape[-1], [to_floats(y)], executor, source=lib.FROM_MX, mx=stage)
    return y
