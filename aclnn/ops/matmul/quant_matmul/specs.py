"""aclnnQuantMatmulV3, V4, V5 and WeightNz. Fields have V5's names in every version."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, ClassVar

import l0op
from aclnn.ops.matmul.quant_matmul import shapes
from aclnn.ops.matmul.quant_matmul.dtypes import check_dtypes, dtypes_of
from aclnn.ops.matmul.quant_matmul.operands import Operands
from aclnn.ops.matmul.quant_matmul.other_modes import refuse_other_modes
from executor import (
    AclnnError,
    Bool,
    Chip,
    DType,
    Format,
    Int64,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)
from executor.status import PARAM_INVALID, PARAM_NULLPTR
from kernels_c import lib
from l0op.matmul.matrix import Matrix

X, OUT, BIAS = dtypes_of("x"), dtypes_of("out"), dtypes_of("bias")
X1_SCALE, X2_SCALE, X2_OFFSET = dtypes_of("x1_scale"), dtypes_of("x2_scale"), dtypes_of("x2_offset")
UNUSED = by_chip()


class _QuantMatmul(Spec):
    takes_blocked_formats = True
    is_v5: ClassVar[bool] = False
    is_weight_nz: ClassVar[bool] = False

    x1: Annotated[Tensor, reads(X)]
    x2: Annotated[Tensor, reads(X)]

    def check(self, chip: Chip) -> None:
        fields = dict(self)
        ranks = self.x1.rank, self.x2.rank
        if all(2 <= rank <= 6 for rank in ranks):
            given = self._operands(chip)
            refuse_other_modes(chip, given, is_v5=self.is_v5, is_weight_nz=self.is_weight_nz)
        for tensor in fields.get("y_scale"), fields.get("x1_offset"), fields.get("y_offset"):
            if tensor and not tensor.is_empty:
                status = PARAM_NULLPTR if self.is_v5 else PARAM_INVALID
                raise AclnnError(status, f"{tensor.name} is given; expected null for these dtypes")
        if min(ranks) >= 2 and self._has_nothing_to_do(chip, self._operands(chip)):
            return
        checks.require_rank(self.x1, 2, 6)
        checks.require_rank(self.x2, 2, 6)
        given = self._operands(chip)
        names = {parameter.field: parameter.name for parameter in self.parameters()}
        check_dtypes(chip, given, names.get("x1_scale", "a per-token scale"))
        is_lenient_v5 = self.is_v5 and chip is not Chip.A950
        if fields.get("group_size") and not is_lenient_v5:
            raise invalid(f"groupSize is {fields['group_size']}; expected 0 with 1-D scales")
        shapes.check_shapes(chip, given, allows_scale_row=chip is not Chip.A950 and not self.is_v5)
        shapes.check_formats(given)
        self._check_nz(chip, given)
        shapes.check_not_empty(chip, given)

    def _check_nz(self, chip: Chip, given: Operands) -> None:
        if self.is_weight_nz and not given.x2.is_nz:
            raise invalid(
                f"x2 has format {self.x2.storage_format}; expected FRACTAL_NZ, as "
                "aclnnTransMatmulWeight and aclnnNpuFormatCast make it"
            )
        if not given.x2.is_nz:
            return
        if self.is_v5 and chip is Chip.A950:
            raise invalid("x2 is FRACTAL_NZ; expected ND, or else call aclnnQuantMatmulWeightNz")
        shapes.check_nz_storage(given.x2, only_the_count=self.is_weight_nz)
        shapes.check_nz_rules(chip, given)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        checks.require_rank(self.x1, 2, 6)
        checks.require_rank(self.x2, 2, 6)
        given = self._operands(chip)
        dtype = DType.FLOAT16 if given.x2_scale.dtype.bits == 64 else DType.BF16
        return [Output(dtype, (*shapes.batch_of(given), given.m, given.n))]

    def plan(self, executor: OpExecutor) -> None:
        given = self._operands(executor.chip)
        x1, x2, out = given.x1, given.x2, given.out
        if not self.is_v5 and not self.is_weight_nz:
            _log_deprecation(self.api)
        if x1.tensor.is_empty or x2.tensor.is_empty:
            return
        if x2.is_nz and not self.x2.storage_format.is_nz:
            executor.warn(
                "nz-tag",
                f"x2 has format {self.x2.storage_format}, but is read as FRACTAL_NZ; convert it "
                "with aclnnTransMatmulWeight or aclnnNpuFormatCast",
            )
        y = l0op.quant_batch_matmul_v3(
            x1.tensor,
            x2.tensor,
            given.x2_scale,
            given.x2_offset,
            given.bias,
            given.x1_scale,
            out.dtype,
            x1.transposed,
            x2.transposed,
            executor,
        )
        if y.shape != out.shape:
            y = l0op.reshape(y, out.shape, executor)
        l0op.view_copy(y, out, executor)

    def _operands(self, chip: Chip) -> Operands:
        fields: dict[str, Any] = {
            field: _without_label(value) if field in _ANY_LABEL and value else value
            for field, value in self
        }
        x2 = fields["x2"]
        # Blocks of 32 are what FRACTAL_NZ means for 8-bit elements.
        is_nz = self.is_weight_nz or x2.storage_format is Format.FRACTAL_NZ_C0_32
        if is_nz and chip is not Chip.A950:
            x2 = replace(x2, storage_format=Format.FRACTAL_NZ)
        return Operands(
            Matrix(fields["x1"], fields["transpose_x1"]).as_stored(),
            Matrix(x2, fields["transpose_x2"]).as_stored(),
            fields.get("x1_scale"),
            *(fields[field] for field in ("x2_scale", "x2_offset", "bias", "out")),
        )

    @staticmethod
    def _has_nothing_to_do(chip: Chip, given: Operands) -> bool:
        return chip is Chip.A950 and (given.m == 0 or (given.n == 0 and not given.x2.is_nz))


_ANY_LABEL = ("x1", "x2", "x1_scale", "x2_scale", "bias")


def _without_label(tensor: Tensor) -> Tensor:
    """The chip takes every format but the NZ ones as ND."""
    return tensor if tensor.storage_format.is_nz else replace(tensor, storage_format=Format.ND)


@cache
def _log_deprecation(api: str) -> None:
    text = f"{api} is deprecated; use aclnnQuantMatmulV5"
    lib.aclnn_rt_log(lib.LOG_WARNING, text.encode())


class QuantMatmulV3(_QuantMatmul):
    """out = (x1 @ x2 + bias) * scale, for 8-bit x1 and x2."""

    api = "aclnnQuantMatmulV3"
    header = "aclnn_quant_matmul_v3.h"

    x2_scale: Annotated[Tensor, reads(X2_SCALE, "scale")]
    x2_offset: Annotated[Tensor | None, reads(X2_OFFSET, "offset")]
    bias: Annotated[Tensor | None, reads(BIAS)]
    transpose_x1: Bool
    transpose_x2: Bool
    out: Annotated[Tensor, writes(OUT, c_type="const aclTensor*")]


class QuantMatmulV4(_QuantMatmul):
    """out = (x1 @ x2) * scale * pertokenScaleOptional, with a bias, for 8-bit x1 and x2."""

    api = "aclnnQuantMatmulV4"
    header = "aclnn_quant_matmul_v4.h"

    x2_scale: Annotated[Tensor, reads(X2_SCALE, "scale")]
    x2_offset: Annotated[Tensor | None, reads(X2_OFFSET, "offset")]
    x1_scale: Annotated[Tensor | None, reads(X1_SCALE, "pertokenScaleOptional")]
    bias: Annotated[Tensor | None, reads(BIAS)]
    transpose_x1: Bool
    transpose_x2: Bool
    out: Annotated[Tensor, writes(OUT, c_type="const aclTensor*")]


class _WithV5Parameters(_QuantMatmul):
    x1_scale: Annotated[Tensor | None, reads(X1_SCALE)]
    x2_scale: Annotated[Tensor, reads(X2_SCALE)]
    y_scale: Annotated[Tensor | None, reads(UNUSED)]
    x1_offset: Annotated[Tensor | None, reads(UNUSED)]
    x2_offset: Annotated[Tensor | None, reads(X2_OFFSET)]
    y_offset: Annotated[Tensor | None, reads(UNUSED)]
    bias: Annotated[Tensor | None, reads(BIAS)]
    transpose_x1: Bool
    transpose_x2: Bool
    group_size: Int64
    out: Annotated[Tensor, writes(OUT)]


class QuantMatmulV5(_WithV5Parameters):
    """out = (x1 @ x2) * x2Scale * x1Scale, with a bias, for 8-bit x1 and x2."""

    api = "aclnnQuantMatmulV5"
    header = "aclnn_quant_matmul_v5.h"
    is_v5 = True


class QuantMatmulWeightNz(_WithV5Parameters):
    """aclnnQuantMatmulV5 for an x2 in FRACTAL_NZ."""

    api = "aclnnQuantMatmulWeightNz"
    header = "aclnn_quant_matmul_weight_nz.h"
    is_weight_nz = True
