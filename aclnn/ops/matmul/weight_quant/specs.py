"""aclnnWeightQuantBatchMatmulV2, V3 and Nz."""

from dataclasses import replace
from typing import Annotated, ClassVar

import l0op
from aclnn.ops.family import Family
from aclnn.ops.matmul.weight_quant import dtypes, shapes
from aclnn.ops.matmul.weight_quant.operands import Operands
from executor import (
    AclnnError,
    Chip,
    DType,
    Format,
    Int,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from executor.status import PARAM_NULLPTR, RUNTIME_ERROR
from l0op.matmul.matrix import Matrix, is_transposed_view
from l0op.matmul.weight_quant_matmul import weight_quant_batch_matmul

_NZ_ON_950 = Format.FRACTAL_NZ, Format.FRACTAL_NZ_C0_2


class _WeightQuant(Family):
    takes_blocked_formats = True
    is_nz: ClassVar[bool] = False

    x: Annotated[Tensor, reads(dtypes.X)]
    weight: Annotated[Tensor, reads(dtypes.WEIGHT)]
    antiquant_scale: Annotated[Tensor, reads(dtypes.SCALE)]
    antiquant_offset_optional: Annotated[Tensor | None, reads(dtypes.OFFSET)]
    quant_scale_optional: Annotated[Tensor | None, reads(dtypes.QUANT_SCALE)]
    quant_offset_optional: Annotated[Tensor | None, reads(dtypes.QUANT_OFFSET)]
    bias_optional: Annotated[Tensor | None, reads(dtypes.BIAS)]
    antiquant_group_size: Int
    y: Annotated[Tensor, writes(dtypes.Y, c_type="const aclTensor*")]

    def check(self, chip: Chip) -> None:
        for tensor in self.quant_scale_optional, self.quant_offset_optional:
            if tensor and chip is not Chip.A2:
                raise AclnnError(PARAM_NULLPTR, f"{tensor.name} is given; on {chip}, expected null")
        given = self._operands(chip)
        dtypes.check_dtypes(chip, given)
        self._check_formats(chip)
        shapes.check_shapes(chip, given)
        shapes.check_strides(chip, given)
        if given.weight.is_nz:
            shapes.check_nz(chip, given)

    def _check_formats(self, chip: Chip) -> None:
        layout = self.weight.storage_format
        for _, value in self:
            if isinstance(value, Tensor) and value is not self.weight:
                checks.require_plain_format(value)
        if self.is_nz:
            if layout not in _NZ_ON_950:
                raise invalid(f"weight has format {layout}; expected {checks.one_of(_NZ_ON_950)}")
        elif chip is Chip.A950 and layout.is_nz:
            raise invalid(
                f"weight is {layout}; expected ND, or else call aclnnWeightQuantBatchMatmulNz"
            )
        elif layout is not Format.FRACTAL_NZ:
            checks.require_plain_format(self.weight)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        dtype = DType.INT8 if self.quant_scale_optional else self.x.dtype
        return [Output(dtype, shapes.result_shape(self._operands(chip)))]

    def plan(self, executor: OpExecutor) -> None:
        given = self._operands(executor.chip)
        factors = given.scale, given.offset, given.quant_scale, given.bias
        y = weight_quant_batch_matmul(given.x, given.weight, *factors, given.group_size, executor)
        l0op.view_copy(y, self.y, executor)

    def _operands(self, chip: Chip) -> Operands:
        for tensor in self.x, self.weight:
            checks.require_rank(tensor, 2, 6 if chip is Chip.A310P else 2)
        weight, scale, offset = self.weight, self.antiquant_scale, self.antiquant_offset_optional
        if weight.storage_format.is_nz:
            weight = replace(weight, storage_format=Format.FRACTAL_NZ)
        # The 310P's FRACTAL_NZ weight is (n, k), and its scales follow suit.
        is_n_by_k = chip is Chip.A310P and weight.storage_format.is_nz
        if is_n_by_k := is_n_by_k and not is_transposed_view(weight):
            scale, offset = _swapped(scale), offset and _swapped(offset)
        width = 16 if chip is Chip.A950 and weight.dtype.bits != 8 else 0
        return Operands(
            Matrix(self.x).as_stored(),
            Matrix.of_codes(weight, is_n_by_k, width),
            scale,
            offset,
            self.quant_scale_optional,
            self.quant_offset_optional,
            self.bias_optional,
            self.antiquant_group_size,
            self.y,
        )


def _swapped(tensor: Tensor) -> Tensor:
    return Matrix(tensor).swapped().tensor if tensor.rank == 2 else tensor


class WeightQuantBatchMatmulV2(_WeightQuant):
    """y = x @ ((weight + antiquantOffsetOptional) * antiquantScale) + biasOptional."""

    api = "aclnnWeightQuantBatchMatmulV2"


class WeightQuantBatchMatmulV3(_WeightQuant):
    """aclnnWeightQuantBatchMatmulV2 with innerPrecise, which does not change the result."""

    api = "aclnnWeightQuantBatchMatmulV3"

    inner_precise: Int

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_listed("innerPrecise", self.inner_precise, [0, 1])


class WeightQuantBatchMatmulNz(_WeightQuant):
    """aclnnWeightQuantBatchMatmulV2 for the 950's FRACTAL_NZ weights."""

    api = "aclnnWeightQuantBatchMatmulNz"
    chips = (Chip.A950,)
    absent_status = RUNTIME_ERROR
    is_nz = True
