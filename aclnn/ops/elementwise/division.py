"""True, truncating and flooring division."""

from math import copysign, inf
from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import BASIC, BOOL, F16, F32, F64, I32, NUMBERS
from aclnn.ops.elementwise.base import (
    Binary,
    Elementwise,
    Operand,
    Operands,
    Rules,
    WithScalar,
    castable,
    converted,
)
from aclnn.ops.elementwise.rules import (
    accepted_scalars,
    castable_from_tensors,
    on_950,
    on_older_chips,
    plain_formats,
)
from aclnn.ops.family import listed
from aclnn.ops.refusals import require_castable
from executor import FLOATS, Chip, DType, Int, OpExecutor, Scalar, Tensor, invalid
from executor.dtypes import HALVES
from l0op.elementwise import operations as ops

TRUE, TRUNCATED, FLOORED = 0, 1, 2


def _reciprocal(scalar: Scalar) -> float:
    value = scalar.value
    return 1 / value if value else copysign(inf, value)


def _not_bool(dtype: DType) -> DType:
    return F32 if dtype is BOOL else dtype


def _widened(dtype: DType) -> DType:
    return F32 if dtype in HALVES else _not_bool(dtype)


def _floor_type(x: Tensor, scalar: Scalar, chip: Chip) -> DType:
    if chip is Chip.A950:
        return _widened(promotion.as_torch(x.dtype, scalar.dtype))
    return _not_bool(promotion.common(x.dtype, scalar.dtype))


class Division(Elementwise):
    header = "aclnn_div.h"
    accepts = listed(*NUMBERS)
    # Older chips let a quotient of integers be truncated into an integer out.
    rules: ClassVar[Rules] = (
        accepted_scalars,
        on_950(castable),
        on_older_chips(castable_from_tensors),
        plain_formats,
    )
    op = ops.real_div


class Div(Division, Binary):
    """out = self / other."""

    api = "aclnnDiv"

    def result_type(self, chip: Chip) -> DType:
        return promotion.inexact(super().result_type(chip))

    def prepared(self, x: Operand, dtype: DType, executor: OpExecutor) -> Operand:
        takes_strides = executor.chip is Chip.A950 and x.dtype is dtype
        return x if takes_strides else converted(x, dtype, executor)


class Divs(Division, WithScalar):
    """out = self / other, for a scalar other."""

    api = "aclnnDivs"

    def result_type(self, chip: Chip) -> DType:
        return promotion.inexact(super().result_type(chip))

    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return _widened(self.result_type(chip))
        if self.other.dtype.is_complex:
            return promotion.common(self.x.dtype, self.other.dtype)
        return promotion.inexact(self.x.dtype)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        tensor, scalar = self.x.dtype, self.other.dtype
        if tensor in FLOATS and scalar.is_float:
            if executor.chip is Chip.A950 and (self.x.is_contiguous or scalar is not F64):
                return ops.muls(inputs[0], _reciprocal(self.other), executor)
            if executor.chip is Chip.A2 and (tensor, scalar) != (F16, F64):
                return self.op(inputs[0], self.other.to(F32), executor)
        return self.op(*inputs, executor)


class DivisionByMode(Division):
    rules = (accepted_scalars, on_older_chips(castable_from_tensors), plain_formats)

    mode: Int

    def result_type(self, chip: Chip) -> DType:
        dtype = super().result_type(chip)
        return promotion.inexact(dtype) if self.mode == TRUE else _not_bool(dtype)

    def check_promotion(self, chip: Chip) -> None:
        if self.mode not in (TRUE, TRUNCATED, FLOORED):
            raise invalid(f"mode is {self.mode}; expected 0 (true), 1 (trunc) or 2 (floor)")
        dtype = self.compute_type(chip)
        if chip is Chip.A950 and self.mode != TRUNCATED:
            require_castable(dtype, self.out)
        if dtype.is_complex and self.mode != TRUE and not self.is_empty():
            raise invalid(f"mode is {self.mode}, but a {dtype} quotient cannot be rounded; use 0")

    def older_type(self, dtype: DType, chip: Chip) -> DType:
        """For modes 0 and 1, in which even DOUBLE and INT64 are divided in FLOAT."""
        all_int32 = all(x.dtype is I32 for x in self.operands())
        if chip is Chip.A2 and self.mode == TRUNCATED and all_int32:
            return I32
        return dtype if dtype in FLOATS or dtype.is_complex else F32

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if self.mode == TRUE:
            return ops.real_div(*inputs, executor)
        if self.mode == FLOORED:
            return ops.floor_div(*inputs, executor)
        if executor.chip is Chip.A950 or inputs[0].dtype is I32:
            return ops.truncate_div(*inputs, executor)
        return ops.trunc(ops.real_div(*inputs, executor), executor)


class DivMod(DivisionByMode, Binary):
    """out = self / other: as it is (mode 0), rounded toward zero (1), or rounded down (2)."""

    api = "aclnnDivMod"

    def compute_type(self, chip: Chip) -> DType:
        dtype = self.result_type(chip)
        return dtype if chip is Chip.A950 or self.mode == FLOORED else self.older_type(dtype, chip)


class DivMods(DivisionByMode, WithScalar):
    """As aclnnDivMod, for a scalar other."""

    api = "aclnnDivMods"

    def _keeps_scalar(self, chip: Chip) -> bool:
        return chip is Chip.A2 and self.x.dtype in FLOATS and self.other.dtype in FLOATS

    def compute_type(self, chip: Chip) -> DType:
        tensor, scalar = self.x.dtype, self.other.dtype
        if chip is Chip.A950:
            dtype = self.result_type(chip)
            return dtype if self.mode == TRUNCATED else _widened(dtype)
        if self._keeps_scalar(chip):
            return F32 if self.mode == TRUNCATED and tensor is not scalar else tensor
        if self.mode == FLOORED or scalar.is_complex:
            return _floor_type(self.x, self.other, chip)
        return self.older_type(tensor, chip)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        x, divisor = inputs
        if executor.chip is Chip.A950 and self.mode == TRUNCATED and x.dtype in FLOATS:
            if self.other.dtype.is_float:
                return ops.truncate_div_by_reciprocal(x, _reciprocal(self.other), executor)
            return ops.truncate_div(x, self.other, executor)
        kept = self._keeps_scalar(executor.chip)
        return super().compute((x, self.other if kept else divisor), executor)


def _castable_counting_bool(spec: Elementwise, chip: Chip) -> None:
    require_castable(spec.result_type(chip), spec.out)


class FloorDivision(Elementwise):
    header = "aclnn_floor_divide.h"
    accepts = listed(*BASIC)
    rules = (accepted_scalars, on_950(_castable_counting_bool))
    op = ops.floor_div


class FloorDivide(FloorDivision, Binary):
    """out = floor(self / other)."""

    api = "aclnnFloorDivide"

    def compute_type(self, chip: Chip) -> DType:
        return _not_bool(self.result_type(chip))


class FloorDivides(FloorDivision, WithScalar):
    """out = floor(self / other), for a scalar other."""

    api = "aclnnFloorDivides"

    def compute_type(self, chip: Chip) -> DType:
        return _floor_type(self.x, self.other, chip)
