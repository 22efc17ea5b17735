"""aclnnFlatQuant and V2."""

from typing import Annotated

from aclnn.ops.family import Family
from aclnn.ops.quantization.base import NOT_310P, narrowed
from aclnn.ops.quantization.mx_quant import require_dst_type_max
from aclnn.ops.quantization.packing import (
    PER_INT32,
    deliver_bytes,
    packed_output,
    require_room_for,
    unpacked_dtype,
)
from executor import (
    Chip,
    Double,
    DType,
    OpExecutor,
    Output,
    Tensor,
    by_chip,
    checks,
    invalid,
    late_failure,
    on_every_chip,
    reads,
    writes,
)
from executor.dtypes import HALVES
from l0op.quantization.flat_quant import flat_quant
from l0op.quantization.mx_quant import mx_scale_shape

_INT4S = DType.INT4, DType.INT32
_CODES = by_chip(a950=(*_INT4S, DType.FLOAT4_E2M1), a2=_INT4S)
_SCALES = by_chip(a950=(DType.FLOAT, DType.FLOAT8_E8M0), a2=(DType.FLOAT,))
_MOST_SLICES, _LONGEST_SIDE = 262144, 256


class FlatQuant(Family):
    """Quantizes kroneckerP1 @ x[k] @ kroneckerP2 to 4 bits, for each k."""

    api = "aclnnFlatQuant"
    chips = NOT_310P
    accepts = on_every_chip(*HALVES)

    x: Annotated[Tensor, reads()]
    kronecker_p1: Annotated[Tensor, reads()]
    kronecker_p2: Annotated[Tensor, reads()]
    clip_ratio: Double
    out: Annotated[Tensor, writes(_CODES)]
    quant_scale: Annotated[Tensor, writes(_SCALES)]

    @property
    def _top(self) -> float:
        return float(getattr(self, "dst_type_max", 0))

    def check(self, chip: Chip) -> None:
        x, p1, p2 = self.x, self.kronecker_p1, self.kronecker_p2
        out, scale, is_mx = self.out, self.quant_scale, self.out.dtype is DType.FLOAT4_E2M1
        checks.require_dtype(x, HALVES)
        checks.require_same_dtype(p1, x)
        checks.require_same_dtype(p2, x)
        checks.require_dtype(out, _CODES[chip])
        checks.require_dtype(scale, [DType.FLOAT8_E8M0 if is_mx else DType.FLOAT])
        for tensor in x, out, scale:
            checks.require_plain_format(tensor)
        checks.require_rank(x, 3, 3)
        k, m, n = x.shape
        if x.is_empty or k > _MOST_SLICES or max(m, n) > _LONGEST_SIDE or n % 2:
            raise invalid(
                f"x has shape {list(x.shape)}; expected 1 to {_MOST_SLICES} matrices, with 1 to "
                f"{_LONGEST_SIDE} rows and an even number of columns up to that"
            )
        if not 0 < self.clip_ratio <= 1:
            raise invalid(f"clipRatio is {self.clip_ratio:g}; expected more than 0, and at most 1")
        require_dst_type_max(self._top)
        checks.require_shape(p1, (m, m), "for the rows of x")
        if not is_mx:
            checks.require_shape(p2, (n, n), "for the columns of x")
            require_room_for(out, x)
            checks.require_shape(scale, [k], "one for each matrix of x")
            return
        checks.require_shape(out, (k, m * n), "a row for each matrix of x")
        checks.require_shape(scale, mx_scale_shape(out.shape), "a pair for each 64 of out")
        if p2.shape not in ((n, n), (0, 0)):
            raise late_failure(f"{p2} is neither [{n}, {n}], nor [0, 0] to leave it out")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        checks.require_rank(self.x, 3, 3)
        shape = self.x.shape
        dtype = DType.INT4 if shape[-1] % PER_INT32 else DType.INT32
        return [packed_output(dtype, shape), Output(DType.FLOAT, shape[:1])]

    def plan(self, executor: OpExecutor) -> None:
        p2 = None if self.kronecker_p2.is_empty else self.kronecker_p2
        settings = self.clip_ratio, unpacked_dtype(self.out.dtype), narrowed(self._top)
        y, scale = flat_quant(self.x, self.kronecker_p1, p2, *settings, executor)
        deliver_bytes(y, self.out, executor)
        deliver_bytes(scale, self.quant_scale, executor)


class FlatQuantV2(FlatQuant):
    """aclnnFlatQuant with dstTypeMax, which selects scaleAlg 2 of aclnnDynamicMxQuantV2 for fp4."""

    api = "aclnnFlatQuantV2"

    dst_type_max: Double
