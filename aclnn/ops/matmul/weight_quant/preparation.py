"""aclnnConvertWeightToINT4Pack and aclnnWeightQuantPreprocess."""

from dataclasses import replace
from typing import Annotated

import l0op
from aclnn.ops.dtypes import E8M0, FP4
from aclnn.ops.family import Family
from executor import (
    Chip,
    DataType,
    DType,
    Format,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    attribute,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.fractal_nz import blocked_shape
from executor.status import RUNTIME_ERROR
from executor.tensor import is_dense
from l0op.matmul.int4_pack import int4_pack
from l0op.matmul.matrix import CARRIED, Matrix, is_transposed_view

_UNPACKED, _PACKED = tuple(CARRIED), (*CARRIED.values(), *CARRIED)
_FP4, _E8M0, _BIAS = by_chip(a950=[FP4]), by_chip(a950=[E8M0]), by_chip(a950=HALVES)
_MX_GROUP = 32


class ConvertWeightToINT4Pack(Family):
    """Packs a weight of one 4-bit value in each element, at once, in phase 1."""

    api = "aclnnConvertWeightToINT4Pack"
    header = "aclnn_convert_weight_to_int4_pack.h"
    chips = (Chip.A950, Chip.A2)
    takes_blocked_formats = True
    runs_in_phase_one = True

    weight: Annotated[Tensor, reads(by_chip(a950=_UNPACKED, a2=_UNPACKED))]
    weight_int4_pack: Annotated[Tensor, writes(by_chip(a950=_PACKED, a2=_PACKED))]

    def check(self, chip: Chip) -> None:
        weight, target = self.weight, self.weight_int4_pack
        checks.require_dtype(weight, _UNPACKED)
        checks.require_dtype(target, [CARRIED[weight.dtype], weight.dtype])
        checks.require_plain_format(weight)
        checks.require_rank(weight, 2, 3)
        for tensor in weight, target:
            if not is_dense(tensor.shape, tensor.strides):
                raise invalid(
                    f"{tensor.name} has strides {list(tensor.strides)}; make it contiguous"
                )
        packed, (*outer, columns) = self._packed(chip), weight.shape
        if columns % (unit := 8 if packed.is_carrier else 2):
            raise invalid(
                f"weight has {columns} columns; {target.dtype} needs a multiple of {unit}"
            )
        shape = (*outer, columns // 8 if packed.is_carrier else columns)
        checks.require_shape(target, shape, "as weight, with any packing")
        if not packed.is_nz:
            checks.require_plain_format(target)
        elif weight.dtype is DType.INT32 and target.storage_shape != packed.nz_shape:
            raise invalid(
                f"weightInt4Pack has storage shape {list(target.storage_shape)}; expected "
                f"{list(packed.nz_shape)}"
            )

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        checks.require_rank(self.weight, 2, 3)
        *outer, columns = self.weight.shape
        return [Output(self.weight.dtype, (*outer, columns // 8))]

    def plan(self, executor: OpExecutor) -> None:
        if not self.weight.is_empty:
            int4_pack(self.weight, self._packed(executor.chip), executor)

    def _packed(self, chip: Chip) -> Matrix:
        target = self.weight_int4_pack
        is_carrier = target.dtype in CARRIED
        if not target.storage_format.is_nz:
            return Matrix(target, is_carrier=is_carrier)
        is_wide = target.storage_shape[-1:] in ((32,), (4 if is_carrier else 32,))
        width = 64 if chip is Chip.A2 else 32 if is_wide else 16
        return Matrix(replace(target, storage_format=Format.FRACTAL_NZ), False, is_carrier, width)


class WeightQuantPreprocess(Family):
    """Lays an MXFP4 weight out in blocks, for aclnnQuantMatmulWeightNz with FLOAT8_E4M3FN."""

    api = "aclnnWeightQuantPreprocess"
    chips = (Chip.A950,)
    absent_status = RUNTIME_ERROR
    takes_blocked_formats = True

    weight: Annotated[Tensor, reads(_FP4)]
    weight_scale: Annotated[Tensor, reads(_E8M0)]
    weight_offset_optional: Annotated[Tensor | None, reads(by_chip())]
    bias_optional: Annotated[Tensor | None, reads(_BIAS)]
    x_dtype: Annotated[DataType, attribute("const aclDataType")]
    x_scale_dtype: Annotated[DataType, attribute("const aclDataType")]
    k_group_size: Annotated[Int64, attribute("const int64_t")]
    out_weight: Annotated[Tensor, writes(_FP4)]
    out_weight_scale: Annotated[Tensor, writes(_E8M0)]
    out_weight_offset_optional: Annotated[Tensor | None, writes(by_chip())]
    out_bias_optional: Annotated[Tensor | None, writes(_BIAS)]

    def check(self, chip: Chip) -> None:
        weight, scale, bias, out = (
            self.weight,
            self.weight_scale,
            self.bias_optional,
            self.out_weight,
        )
        checks.require_dtype(weight, [FP4])
        checks.require_dtype(scale, [E8M0])
        checks.require_dtype(bias, HALVES)
        checks.require_listed("xDtype", self.x_dtype, [DType.FLOAT8_E4M3FN])
        checks.require_listed("xScaleDtype", self.x_scale_dtype, [E8M0])
        checks.require_listed("kGroupSize", self.k_group_size, [_MX_GROUP])
        for offset in self.weight_offset_optional, self.out_weight_offset_optional:
            if offset:
                raise invalid(f"{offset.name} is given; expected null")
        checks.require_rank(weight, 2, 2)
        k, n = weight.shape
        if weight.is_empty or k % _MX_GROUP:
            raise invalid(
                f"weight is {[k, n]}; expected k to be a multiple of 32, and no size of 0"
            )
        if not is_transposed_view(weight):
            raise invalid(
                f"weight has strides {list(weight.strides)}; expected {[1, k]}, a transposed view"
            )
        checks.require_shape(scale, (-(-k // 64), n, 2), "a pair for each 64 of k and each column")
        if (bias is None) != (self.out_bias_optional is None):
            raise invalid("biasOptional and outBiasOptional must be given together")
        for source, target in self._pairs():
            checks.require_plain_format(source)
            checks.require_same_dtype(target, source)
            checks.require_same_shape(target, source)
            checks.require_plain_format(None if target is out else target)
        checks.require_listed("outWeight's format", out.storage_format, [Format.FRACTAL_NZ_C0_32])
        if out.storage_shape != (blocks := blocked_shape((n, k), _MX_GROUP)):
            raise invalid(
                f"outWeight has storage shape {list(out.storage_shape)}; expected {list(blocks)}"
            )

    def _pairs(self) -> list[tuple[Tensor, Tensor]]:
        pairs = [(self.weight, self.out_weight), (self.weight_scale, self.out_weight_scale)]
        bias, target = self.bias_optional, self.out_bias_optional
        return [*pairs, (bias, target)] if bias and target else pairs

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        """A new outWeight is dense, so the caller must view its blocks as transposed."""
        checks.require_rank(self.weight, 2, 2)
        shape, bias = self.weight.shape, self.bias_optional
        blocks = blocked_shape(shape[::-1], _MX_GROUP)
        return [
            Output(FP4, shape, Format.FRACTAL_NZ_C0_32, blocks),
            Output(E8M0, self.weight_scale.shape),
            None,
            Output(bias.dtype, bias.shape) if bias else None,
        ]

    def plan(self, executor: OpExecutor) -> None:
        stored = replace(Matrix(self.weight).swapped().tensor, storage_format=Format.ND)
        blocks = l0op.trans_data(stored, Format.FRACTAL_NZ_C0_32, executor, _MX_GROUP)
        target = self.out_weight.viewed(stored.shape, stored.strides)
        l0op.view_copy(blocks, target, executor)
        for source, target in self._pairs()[1:]:
            plain = replace(source, storage_format=Format.ND)
            l0op.view_copy(l0op.contiguous(plain, executor), target, executor)
