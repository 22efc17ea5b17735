"""aclnnDequantBias."""

from typing import Annotated

import l0op
from aclnn.ops.quantization.base import CONST, FLOAT, NOT_310P, DstType, Generated
from aclnn.ops.quantization.packing import deliver_bytes
from aclnn.ops.refusals import refusing_with
from executor import (
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import TILING_ERROR
from l0op.quantization.dequant import Dequant, dequant_bias

BIASES = (*FLOATS, DType.INT32)
#: The dtype of out, by that of weightScale.
_RESULTS = {DType.FLOAT: DType.FLOAT16, DType.BF16: DType.BF16}
_MOST_ROWS_ON_A2 = 25000


class DequantBias(Generated):
    """out = x * weightScale * activateScale + bias; an INT32 bias is added to x first."""

    api = "aclnnDequantBias"
    chips = NOT_310P

    x: Annotated[Tensor, reads(on_every_chip(DType.INT32))]
    weight_scale: Annotated[Tensor, reads(on_every_chip(*_RESULTS))]
    activate_scale_optional: Annotated[Tensor | None, reads(FLOAT)]
    bias_optional: Annotated[Tensor | None, reads(on_every_chip(*BIASES))]
    output_dtype: DstType
    out: Annotated[Tensor, writes(on_every_chip(*HALVES), c_type=CONST)]

    @property
    def _operands(self) -> Dequant:
        optional = self.activate_scale_optional, self.bias_optional
        return Dequant(self.weight_scale, *(t if t and t.shape != (0,) else None for t in optional))

    def check_dtypes(self, chip: Chip) -> None:
        super().check_dtypes(chip)
        scale, out = self.weight_scale.dtype, self.out.dtype
        if out is not _RESULTS[scale]:
            raise invalid(f"out is {out}; expected {_RESULTS[scale]}, since weightScale is {scale}")

    def check_tiling(self, chip: Chip) -> None:
        x, (weight_scale, activate_scale, bias) = self.x, self._operands
        checks.require_dtype(activate_scale, FLOAT[chip])
        checks.require_dtype(bias, BIASES)
        checks.require_listed("outputDtype", self.output_dtype, HALVES)
        checks.require_rank(x, 2, 2)
        checks.require_same_shape(self.out, x)
        checks.require_shape(weight_scale, x.shape[1:], "one for each column of x")
        checks.require_shape(activate_scale, x.shape[:1], "one for each row of x")
        checks.require_shape(bias, x.shape[1:], "one for each column of x")
        if chip is Chip.A2 and x.shape[0] > _MOST_ROWS_ON_A2:
            raise invalid(f"x has {x.shape[0]} rows; expected at most {_MOST_ROWS_ON_A2}")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        with refusing_with(TILING_ERROR):
            checks.require_listed("outputDtype", self.output_dtype, HALVES)
        return [Output(self.output_dtype, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.has_results:
            x = l0op.contiguous(self.x, executor)
            operands = Dequant(*(l0op.contiguous(each, executor) for each in self._operands))
            deliver_bytes(dequant_bias(x, operands, self.out.dtype, executor), self.out, executor)
