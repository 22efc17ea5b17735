"""aclnnRmsNormDynamicMxQuant and aclnnAddRmsNormDynamicMxQuant."""

from typing import Annotated, NamedTuple

import l0op
from aclnn.ops.family import Family
from aclnn.ops.quantization.base import FLOAT, DstType, Mode, require_for
from aclnn.ops.quantization.mx_quant import ELEMENTS, SCALES, check_mx_outputs
from aclnn.ops.quantization.packing import deliver_bytes
from aclnn.ops.refusals import refusing_with
from executor import (
    FLOAT4S,
    FLOATS,
    AclnnError,
    Bool,
    Chip,
    Double,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    by_chip,
    checks,
    not_implemented,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import INNER_NULLPTR, PARAM_NULLPTR
from l0op.quantization.mx_quant import Mx, mx_scale_shape
from l0op.quantization.norm_quant import Norm, rms_norm_dynamic_mx_quant

_WEIGHTS = by_chip(a950=FLOATS)


class _Call(NamedTuple):
    """The arguments of either API."""

    x1: Tensor
    gamma: Tensor
    beta: Tensor | None
    epsilon: float
    scale_alg: int
    round_mode: str | None
    dst_type: DType
    output_rstd: bool
    y_out: Tensor
    mxscale_out: Tensor
    rstd_out: Tensor | None
    x2: Tensor | None = None
    x_out: Tensor | None = None

    @property
    def mx(self) -> Mx:
        mode = "rint" if self.round_mode is None else self.round_mode
        return Mx(self.dst_type, mode, scale_alg=self.scale_alg)

    def check_operands(self, chip: Chip) -> None:
        x, gamma, y = self.x1, self.gamma, self.y_out
        checks.require_dtype(x, HALVES)
        checks.require_rank(x, 1, 7)
        for tensor in self.x2, self.x_out:
            checks.require_same_dtype(tensor, x)
            checks.require_same_shape(tensor, x)
        checks.require_dtype(gamma, [x.dtype, DType.FLOAT])
        checks.require_same_dtype(self.beta, gamma)
        for tensor in gamma, self.beta:
            checks.require_shape(tensor, x.shape[-1:], f"one for each column of {x.name}")
        checks.require_dtype(y, ELEMENTS[chip])
        checks.require_dtype(self.mxscale_out, SCALES[chip])
        check_mx_outputs(x, x.rank - 1, self.mx, y, self.mxscale_out)
        require_for("scaleAlg", self.scale_alg, [0] if y.dtype in FLOAT4S else [0, 1], y.dtype)
        if self.output_rstd:
            checks.require_dtype(self.rstd_out, FLOAT[chip])
            checks.require_shape(self.rstd_out, (*x.shape[:-1], 1), "one for each row")
            if x.is_empty:
                raise not_implemented("the rstd of rows without elements")


class _EitherNorm(Family):
    chips = (Chip.A950,)
    absent_status = INNER_NULLPTR
    accepts = by_chip(a950=HALVES)

    @property
    def _call(self) -> _Call:
        return _Call(**{"x1" if name == "x" else name: value for name, value in self})

    def check(self, chip: Chip) -> None:
        call = self._call
        if call.output_rstd and not call.rstd_out:
            raise AclnnError(
                PARAM_NULLPTR, "rstdOut is null; expected a tensor, as outputRstd asks"
            )
        if 0 not in call.x1.shape[:-1]:
            with refusing_with(INNER_NULLPTR):
                call.check_operands(chip)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        call, x = self._call, self._call.x1
        with refusing_with(INNER_NULLPTR):
            checks.require_rank(x, 1, 7)
            checks.require_listed("dstType", call.dst_type, ELEMENTS[Chip.A950])
        return [
            Output(call.dst_type, x.shape),
            *([Output(x.dtype, x.shape)] if call.x2 else []),
            Output(DType.FLOAT8_E8M0, mx_scale_shape(x.shape)),
            Output(DType.FLOAT, (*x.shape[:-1], 1)) if call.output_rstd else None,
        ]

    def plan(self, executor: OpExecutor) -> None:
        call = self._call
        if call.x1.is_empty:
            return
        x, gamma = (l0op.contiguous(each, executor) for each in (call.x1, call.gamma))
        addend, beta = (l0op.contiguous(each, executor) for each in (call.x2, call.beta))
        norm = Norm(x, addend, gamma, beta, call.epsilon)
        y, scale, extras = rms_norm_dynamic_mx_quant(norm, call.mx, call.output_rstd, executor)
        deliver_bytes(y, call.y_out, executor)
        deliver_bytes(extras.sum, call.x_out, executor)
        deliver_bytes(scale, call.mxscale_out, executor)
        deliver_bytes(extras.rstd, call.rstd_out, executor)


class RmsNormDynamicMxQuant(_EitherNorm):
    """aclnnDynamicMxQuant of the RmsNorm of x, plus beta."""

    api = "aclnnRmsNormDynamicMxQuant"

    x: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads(_WEIGHTS)]
    beta: Annotated[Tensor | None, reads(_WEIGHTS)]
    epsilon: Double
    scale_alg: Int64
    round_mode: Mode
    dst_type: DstType
    output_rstd: Bool
    y_out: Annotated[Tensor, writes(ELEMENTS)]
    mxscale_out: Annotated[Tensor, writes(SCALES)]
    rstd_out: Annotated[Tensor | None, writes(FLOAT)]


class AddRmsNormDynamicMxQuant(_EitherNorm):
    """xOut = x1 + x2, and the other outputs are its aclnnRmsNormDynamicMxQuant."""

    api = "aclnnAddRmsNormDynamicMxQuant"

    x1: Annotated[Tensor, reads()]
    x2: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads(_WEIGHTS)]
    beta: Annotated[Tensor | None, reads(_WEIGHTS)]
    epsilon: Double
    scale_alg: Int64
    round_mode: Mode
    dst_type: DstType
    output_rstd: Bool
    y_out: Annotated[Tensor, writes(ELEMENTS)]
    x_out: Annotated[Tensor, writes()]
    mxscale_out: Annotated[Tensor, writes(SCALES)]
    rstd_out: Annotated[Tensor | None, writes(FLOAT)]
