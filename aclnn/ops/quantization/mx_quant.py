"""aclnnDynamicMxQuant, V2 and V3, and aclnnAntiMxQuant."""

from typing import Annotated, Any

import l0op
from aclnn.api.apply import fill_outputs
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.outputs import split_outputs
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.axes import axis_of
from aclnn.ops.family import Family
from aclnn.ops.quantization.base import (
    CONST,
    DstType,
    Generated,
    Mode,
    narrowed,
    require_dst_type,
    require_even_rows,
    require_for,
)
from aclnn.ops.quantization.packing import deliver_bytes
from aclnn.ops.refusals import refusing_with
from executor import (
    FLOAT4S,
    FLOATS,
    Chip,
    Double,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR, TILING_ERROR
from l0op.quantization.mx_quant import (
    MX_BLOCK,
    Mx,
    anti_mx_quant,
    dynamic_mx_quant as l0_dynamic_mx_quant,
    mx_scale_shape,
)

__all__ = ["dynamic_mx_quant"]

ELEMENTS = by_chip(a950=(DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2, *FLOAT4S))
SCALES = by_chip(a950=(DType.FLOAT8_E8M0,))
_REAL = by_chip(a950=FLOATS)
_SCALE_ALGS = {DType.FLOAT4_E2M1: (0, 2), DType.FLOAT4_E1M2: (0,)}


def require_dst_type_max(value: float) -> None:
    if value != 0 and not 6 <= value <= 12:
        raise invalid(f"dstTypeMax is {value:g}; expected 0, or 6 to 12")


def check_mx_outputs(x: Tensor, axis: int, mx: Mx, y: Tensor, scale: Tensor) -> None:
    require_dst_type(mx.dst_type, y)
    modes = ("rint", "round", "floor") if y.dtype in FLOAT4S else ("rint",)
    require_for("roundMode", mx.round_mode, modes, y.dtype)
    checks.require_same_shape(y, x)
    require_even_rows(y)
    _require_scales_of(x, axis, mx.blocksize, scale)


def _require_scales_of(x: Tensor, axis: int, blocksize: int, scale: Tensor) -> None:
    reason = f"a pair for each two blocks of {blocksize} along axis {axis} of {list(x.shape)}"
    checks.require_shape(scale, mx_scale_shape(x.shape, axis, blocksize), reason)


class DynamicMxQuant(Generated):
    """Quantizes blocks along `axis` to fp8 or fp4, each with a power of two as its scale."""

    api = "aclnnDynamicMxQuant"
    chips = (Chip.A950,)

    x: Annotated[Tensor, reads(_REAL)]
    axis: Int64
    round_mode_optional: Mode
    dst_type: DstType
    blocksize: Int64
    scale_alg: Int64
    y_out: Annotated[Tensor, writes(ELEMENTS, c_type=CONST)]
    mxscale_out: Annotated[Tensor, writes(SCALES, c_type=CONST)]

    @property
    def _mx(self) -> Mx:
        bounds = (narrowed(getattr(self, name, 0)) for name in ("dst_type_max", "max_low_bound"))
        mode = "rint" if self.round_mode_optional is None else self.round_mode_optional
        return Mx(self.dst_type, mode, self.blocksize, self.scale_alg, *bounds)

    def _checked_axis(self) -> int:
        checks.require_rank(self.x, 1, 7)
        if self.blocksize % MX_BLOCK or not MX_BLOCK <= self.blocksize <= 1024:
            raise invalid(f"blocksize is {self.blocksize}; expected a multiple of 32 up to 1024")
        return axis_of(self.axis, self.x, "axis")

    def check_tiling(self, chip: Chip) -> None:
        x, y, axis, mx = self.x, self.y_out, self._checked_axis(), self._mx
        check_mx_outputs(x, axis, mx, y, self.mxscale_out)
        if x.dtype is DType.FLOAT and (mx.blocksize != MX_BLOCK or x.shape[axis] < MX_BLOCK):
            raise invalid(
                f"x is FLOAT with {x.shape[axis]} elements along axis {axis}, in blocks of "
                f"{mx.blocksize}; FLOAT needs blocksize 32, and 32 elements or more"
            )
        require_for("scaleAlg", mx.scale_alg, _SCALE_ALGS.get(y.dtype, (0, 1)), y.dtype)
        if mx.scale_alg == 2 and mx.blocksize != MX_BLOCK:
            raise invalid(f"blocksize is {mx.blocksize}; expected 32, since scaleAlg is 2")
        require_dst_type_max(mx.dst_type_max)
        if not mx.max_low_bound >= 0 or (mx.max_low_bound and mx.scale_alg != 1):
            raise invalid(
                f"maxLowBound is {mx.max_low_bound:g}; expected 0, or more if scaleAlg is 1"
            )

    def infer_outputs(self, chip: Chip) -> list[Output]:
        checks.require_listed("dstType", self.dst_type, ELEMENTS[Chip.A950])
        with refusing_with(TILING_ERROR):
            scales = mx_scale_shape(self.x.shape, self._checked_axis(), self.blocksize)
        return [Output(self.dst_type, self.x.shape), Output(DType.FLOAT8_E8M0, scales)]

    def plan(self, executor: OpExecutor) -> None:
        if self.has_results:
            x = l0op.contiguous(self.x, executor)
            y, scale = l0_dynamic_mx_quant(x, self.axis % x.rank, self._mx, executor)
            deliver_bytes(y, self.y_out, executor)
            deliver_bytes(scale, self.mxscale_out, executor)


class DynamicMxQuantV2(DynamicMxQuant):
    """aclnnDynamicMxQuant with dstTypeMax, the value to which scaleAlg 2 may scale a block."""

    api = "aclnnDynamicMxQuantV2"

    dst_type_max: Double


class DynamicMxQuantV3(DynamicMxQuantV2):
    """aclnnDynamicMxQuantV2 with maxLowBound, the least magnitude that scaleAlg 1 assumes."""

    api = "aclnnDynamicMxQuantV3"

    max_low_bound: Double


class AntiMxQuant(Family):
    """y = x times the scale of its block of 32 along the last axis."""

    api = "aclnnAntiMxQuant"
    chips = (Chip.A950,)
    absent_status = INNER_NULLPTR

    x: Annotated[Tensor, reads(ELEMENTS)]
    mxscale: Annotated[Tensor, reads(SCALES)]
    axis: Int64
    dst_type: DstType
    y: Annotated[Tensor, writes(_REAL, c_type=CONST)]

    def check(self, chip: Chip) -> None:
        x, scale, y = self.x, self.mxscale, self.y
        for tensor, allowed in (x, ELEMENTS), (scale, SCALES), (y, _REAL):
            checks.require_dtype(tensor, allowed[chip])
        require_dst_type(self.dst_type, y)
        checks.require_rank(x, 1, 7)
        checks.require_rank(y, x.rank, x.rank)
        checks.require_rank(scale, x.rank + 1, x.rank + 1)
        axis = axis_of(self.axis, x, "axis")
        if x.is_empty or scale.is_empty:
            return
        if x.dtype in FLOAT4S and not x.is_contiguous:
            raise invalid(f"{x} is not contiguous, as a 4-bit tensor must be")
        with refusing_with(INNER_NULLPTR):
            if axis != x.rank - 1:
                raise invalid(f"axis is {self.axis}; expected the last one of x {list(x.shape)}")
            require_even_rows(x)
            _require_scales_of(x, axis, MX_BLOCK, scale)
            checks.require_same_shape(y, x)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        checks.require_listed("dstType", self.dst_type, FLOATS)
        return [Output(self.dst_type, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty and not self.mxscale.is_empty:
            x, scale = (l0op.contiguous(each, executor) for each in (self.x, self.mxscale))
            deliver_bytes(anti_mx_quant(x, scale, self.dst_type, executor), self.y, executor)


def dynamic_mx_quant(
    x: TensorLike,
    dtype: DTypeLike = "float8_e4m3fn",
    *,
    axis: int = -1,
    block_size: int = MX_BLOCK,
    round_mode: str = "rint",
    scale_alg: int = 0,
    dst_type_max: float = 0.0,
    out: tuple[TensorLike | None, TensorLike | None] | None = None,
    stream: Stream | None = None,
) -> tuple[Any, Any]:
    """aclnnDynamicMxQuantV2 in one call: (codes, scale), where x is about codes * scale.

    The scales are float8_e8m0fnu, in pairs along a new last axis. fp4 comes back packed in uint8.
    """
    api = "aclnnDynamicMxQuantV2"
    dtype = as_dtype(dtype, api)
    values = [x, axis, round_mode, dtype, block_size, scale_alg, dst_type_max, None, None]
    given = () if out is None else split_outputs(api, out, 2)
    codes, scale = fill_outputs(api, values, x, given, dtype)
    call(api, tuple(values), stream)
    return codes, scale
