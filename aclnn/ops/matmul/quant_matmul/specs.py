"""aclnnQuantMatmulV3, V4, V5 and WeightNz. Fields have V5's names in every version."""

from dataclasses import replace
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar

import l0op
from aclnn.ops.matmul.quant_matmul import modes, shapes
from aclnn.ops.matmul.quant_matmul.dtypes import PLAIN, check_dtypes, dtypes_of
from aclnn.ops.matmul.quant_matmul.operands import Operands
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

_ANY_LABEL = ("x1", "x2", "x1_scale", "x2_scale", "bias")
_EMPTY_IS_NULL = ("y_scale", "x1_offset", "y_offset")
_FP4_BLOCKS = (Format.FRACTAL_NZ_C0_32, Format.FRACTAL_NZ_C0_4)


class _QuantMatmul(Spec):
    takes_blocked_formats = True
    is_v5: ClassVar[bool] = False
    is_weight_nz: ClassVar[bool] = False

    x1: Annotated[Tensor, reads(dtypes_of("x1", PLAIN))]
    x2: Annotated[Tensor, reads(dtypes_of("x2", PLAIN))]

    def check(self, chip: Chip) -> None:
        x1, x2 = self.x1, self.x2
        has_ranks = all(2 <= x.rank <= 6 for x in (x1, x2))
        mode = self._mode(chip, self._operands(chip)) if has_ranks else modes.PLAIN
        self._check_optional_tensors(mode)
        if min(x1.rank, x2.rank) >= 2 and self._has_nothing_to_do(chip, self._operands(chip)):
            return
        checks.require_rank(x1, 2, 6)
        checks.require_rank(x2, 2, 6)
        given = self._operands(chip)
        names = {parameter.field: parameter.name for parameter in self.parameters()}
        check_dtypes(chip, mode.combinations, given, names)
        is_lenient_v5 = self.is_v5 and chip is not Chip.A950
        if given.group_size and mode is modes.PLAIN and not is_lenient_v5:
            raise invalid(f"groupSize is {given.group_size}; expected 0 with 1-D scales")
        shapes.check_shapes(chip, given)
        mode.check(chip, given)
        shapes.check_formats(given)
        self._check_nz(chip, given)
        shapes.check_not_empty(chip, given)

    def _check_optional_tensors(self, mode: modes.Mode) -> None:
        has_own_rules = mode in (modes.NIBBLES, modes.FP4_MX, modes.FP4_GROUPS)
        unused = ["x1_offset"] if has_own_rules else list(_EMPTY_IS_NULL)
        for field in unused + ["x2_offset"] * (mode is modes.NIBBLES):
            if (tensor := getattr(self, field, None)) and not tensor.is_empty:
                status = PARAM_NULLPTR if self.is_v5 else PARAM_INVALID
                raise AclnnError(status, f"{tensor.name} is given; expected null for these dtypes")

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
        is_half = given.x2_scale.dtype.bits == 64 or given.x2_scale.dtype is DType.FLOAT16
        dtype = DType.FLOAT16 if is_half else DType.BF16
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
        y = self._mode(executor.chip, given).compute(given, executor)
        if y.shape != out.shape:
            y = l0op.reshape(y, out.shape, executor)
        l0op.view_copy(y, out, executor)

    def _mode(self, chip: Chip, given: Operands) -> modes.Mode:
        return modes.mode_of(chip, given, is_v5=self.is_v5, is_weight_nz=self.is_weight_nz)

    @cached_property
    def _operands_by_chip(self) -> dict[Chip, Operands]:
        return {}

    def _operands(self, chip: Chip) -> Operands:
        if chip not in self._operands_by_chip:
            self._operands_by_chip[chip] = self._read_operands(chip)
        return self._operands_by_chip[chip]

    def _read_operands(self, chip: Chip) -> Operands:
        fields: dict[str, Any] = {"x1_scale": None, "y_scale": None, "y_offset": None}
        for field in type(self).model_fields:
            value = getattr(self, field)
            if field in _EMPTY_IS_NULL and value and value.is_empty:
                continue
            fields[field] = _without_label(value) if field in _ANY_LABEL and value else value
        x1, x2, scale = fields.pop("x1"), fields.pop("x2"), fields["x2_scale"]
        is_fp4_by_fp8 = x1.dtype is DType.FLOAT8_E4M3FN and x2.dtype.bits != 8
        if chip is Chip.A950:
            is_nz = is_fp4_by_fp8 and x2.storage_format in _FP4_BLOCKS
        else:
            # Blocks of 32 are what FRACTAL_NZ means for 8-bit elements.
            is_nz = self.is_weight_nz or x2.storage_format is Format.FRACTAL_NZ_C0_32
        if is_nz:
            x2 = replace(x2, storage_format=Format.FRACTAL_NZ)
        takes_a_row = chip is not Chip.A950 and not self.is_v5 and not fields.get("group_size")
        right = Matrix.of_codes(x2, fields["transpose_x2"], 32 * is_fp4_by_fp8)
        if takes_a_row and x2.rank == 2 and scale.shape == (1, right.columns):
            fields["x2_scale"] = scale.viewed(scale.shape[1:], scale.strides[1:])
        fields.pop("x1_offset", None)
        fields.setdefault("group_size", 0)
        return Operands(Matrix.of_codes(x1, fields["transpose_x1"]), right, **fields)

    @staticmethod
    def _has_nothing_to_do(chip: Chip, given: Operands) -> bool:
        return chip is Chip.A950 and (given.m == 0 or (given.n == 0 and not given.x2.is_nz))


def _without_label(tensor: Tensor) -> Tensor:
    """The chip takes every format but the NZ ones as ND."""
    is_kept = tensor.storage_format.is_nz or tensor.storage_format is Format.ND
    return tensor if is_kept else replace(tensor, storage_format=Format.ND)


@cache
def _log_deprecation(api: str) -> None:
    text = f"{api} is deprecated; use aclnnQuantMatmulV5"
    lib.aclnn_rt_log(lib.LOG_WARNING, text.encode())


class QuantMatmulV3(_QuantMatmul):
    """out = (x1 @ x2 + bias) * scale, for quantized x1 and x2."""

    api = "aclnnQuantMatmulV3"
    header = "aclnn_quant_matmul_v3.h"

    x2_scale: Annotated[Tensor, reads(dtypes_of("x2_scale", PLAIN), "scale")]
    x2_offset: Annotated[Tensor | None, reads(dtypes_of("x2_offset", PLAIN), "offset")]
    bias: Annotated[Tensor | None, reads(dtypes_of("bias", PLAIN))]
    transpose_x1: Bool
    transpose_x2: Bool
    out: Annotated[Tensor, writes(dtypes_of("out", PLAIN), c_type="const aclTensor*")]


class QuantMatmulV4(_QuantMatmul):
    """out = (x1 @ x2) * scale * pertokenScaleOptional, with a bias, for quantized x1 and x2."""

    api = "aclnnQuantMatmulV4"
    header = "aclnn_quant_matmul_v4.h"

    x2_scale: Annotated[Tensor, reads(dtypes_of("x2_scale", PLAIN), "scale")]
    x2_offset: Annotated[Tensor | None, reads(dtypes_of("x2_offset", PLAIN), "offset")]
    x1_scale: Annotated[Tensor | None, reads(dtypes_of("x1_scale", PLAIN), "pertokenScaleOptional")]
    bias: Annotated[Tensor | None, reads(dtypes_of("bias", PLAIN))]
    transpose_x1: Bool
    transpose_x2: Bool
    out: Annotated[Tensor, writes(dtypes_of("out", PLAIN), c_type="const aclTensor*")]


class _WithV5Parameters(_QuantMatmul):
    x1: Annotated[Tensor, reads(dtypes_of("x1"))]
    x2: Annotated[Tensor, reads(dtypes_of("x2"))]
    x1_scale: Annotated[Tensor | None, reads(dtypes_of("x1_scale"))]
    x2_scale: Annotated[Tensor, reads(dtypes_of("x2_scale"))]
    y_scale: Annotated[Tensor | None, reads(dtypes_of("y_scale"))]
    x1_offset: Annotated[Tensor | None, reads(by_chip())]
    x2_offset: Annotated[Tensor | None, reads(dtypes_of("x2_offset"))]
    y_offset: Annotated[Tensor | None, reads(dtypes_of("y_offset"))]
    bias: Annotated[Tensor | None, reads(dtypes_of("bias"))]
    transpose_x1: Bool
    transpose_x2: Bool
    group_size: Int64
    out: Annotated[Tensor, writes(dtypes_of("out"))]


class QuantMatmulV5(_WithV5Parameters):
    """out = (x1 @ x2) * x2Scale * x1Scale, with a bias, for quantized x1 and x2."""

    api = "aclnnQuantMatmulV5"
    header = "aclnn_quant_matmul_v5.h"
    is_v5 = True


class QuantMatmulWeightNz(_WithV5Parameters):
    """aclnnQuantMatmulV5 for an x2 in FRACTAL_NZ."""

    api = "aclnnQuantMatmulWeightNz"
    header = "aclnn_quant_matmul_weight_nz.h"
    is_weight_nz = True
