"""Remainder, which has the divisor's sign, and Fmod, which has the dividend's."""

from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import ALL_FLOATS, BASIC, I8, I32, I64, U8
from aclnn.ops.elementwise.base import (
    Binary,
    Elementwise,
    Operands,
    Rules,
    ScalarFirst,
    WithScalar,
    castable,
)
from aclnn.ops.elementwise.rules import (
    accepted_scalars,
    castable_from_tensors,
    computed_among,
    on_950,
    on_older_chips,
)
from aclnn.ops.family import listed
from executor import Chip, DType, OpExecutor, Tensor
from executor.status import INNER_NULLPTR
from l0op.elementwise import operations as ops

REMAINDER_TYPES = listed(*ALL_FLOATS, I32, I64)


class Remainder(Elementwise):
    header = "aclnn_remainder.h"
    accepts = listed(*BASIC)
    rules: ClassVar[Rules] = (computed_among(REMAINDER_TYPES), castable)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if inputs[0].dtype.is_float:
            return ops.floor_mod(*inputs, executor)
        for_zero_divisor = -1 if executor.chip is Chip.A950 else inputs[0]
        return ops.floor_mod(*inputs, for_zero_divisor, executor)


class RemainderTensorTensor(Remainder, Binary):
    """out = self modulo other, with other's sign."""

    api = "aclnnRemainderTensorTensor"

    def check_shapes(self, chip: Chip) -> None:
        if chip is Chip.A950 or {self.out.shape, self.result_shape()} != {(), (1,)}:
            super().check_shapes(chip)


class RemainderTensorScalar(Remainder, WithScalar):
    """out = self modulo the scalar other, with other's sign."""

    api = "aclnnRemainderTensorScalar"

    def compute_type(self, chip: Chip) -> DType:
        return promotion.by_category(self.x.dtype, self.other.dtype)


class RemainderScalarTensor(Remainder, ScalarFirst):
    """out = the scalar self modulo other, with other's sign."""

    api = "aclnnRemainderScalarTensor"
    null_status = INNER_NULLPTR
    gives = REMAINDER_TYPES
    spelled = {"x": "const aclScalar* self"}
    rules = (
        accepted_scalars,
        on_950(castable),
        on_older_chips(castable_from_tensors),
    )

    def result_type(self, chip: Chip) -> DType:
        dtype = super().result_type(chip)
        return dtype if dtype.is_float or dtype is I64 else I32

    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return promotion.by_category(self.other.dtype, self.x.dtype)
        return self.out.dtype


class Fmod(Elementwise):
    accepts = gives = listed(*ALL_FLOATS, I8, U8, I32, I64)
    rules = (accepted_scalars, computed_among(accepts))
    op = ops.mod


class FmodTensor(Fmod, Binary):
    """out = self modulo other, with self's sign."""

    api = "aclnnFmodTensor"


class FmodScalar(Fmod, WithScalar):
    """out = self modulo the scalar other, with self's sign."""

    api = "aclnnFmodScalar"

    def compute_type(self, chip: Chip) -> DType:
        rule = promotion.by_category if chip is Chip.A950 else promotion.common
        return rule(self.x.dtype, self.other.dtype)
