"""Add, Sub and Rsub, which scale one operand by alpha."""

from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import BOOL, F16, F32, I8, I32, I64, INEXACT, NUMBERS, U8
from aclnn.ops.elementwise.base import (
    Binary,
    Elementwise,
    MixingFloats,
    Operand,
    Operands,
    WithScalar,
    castable,
    converted,
)
from aclnn.ops.elementwise.rules import accepted_scalars
from aclnn.ops.family import CONST_SELF_REF, listed
from aclnn.ops.promotion import can_cast
from executor import FLOATS, Chip, DType, OpExecutor, Scalar, Tensor, by_chip, invalid
from executor.chips import DTypesByChip
from executor.dtypes import HALVES, INTEGERS
from l0op.elementwise import operations as ops

_SIGNED = (I8, I32, I64)


class Sum(Elementwise):
    """first ± alpha * second. How often that is rounded depends on the ops that the chip picks."""

    accepts = listed(*NUMBERS)
    #: The dtypes for which Axpy, or else AxpyV2, stands in for a Mul and the op.
    with_axpy: ClassVar[DTypesByChip]
    with_axpy_v2: ClassVar[DTypesByChip] = by_chip(a950=_SIGNED)

    alpha: Scalar

    def check_promotion(self, chip: Chip) -> None:
        dtype = self.compute_type(chip)
        if not can_cast(self.alpha.dtype, I64 if dtype is BOOL else dtype):
            kind = "a real number" if dtype.is_float else "an integer"
            raise invalid(f"alpha is {self.alpha.dtype}, but the sum is in {dtype}; make it {kind}")

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        first, second = inputs
        if self.alpha.value == 1:
            return self.op(first, second, executor)
        dtype, sign = self.compute_type(executor.chip), 1 if self.op is ops.add else -1
        alpha = self.alpha.to(dtype)
        if dtype in self.with_axpy[executor.chip]:
            factor = self.alpha.to(F32) if dtype.is_float else alpha
            return ops.axpy(first, second, sign * factor.value, executor)
        if dtype in self.with_axpy_v2[executor.chip]:
            # The most negative integer is its own negation.
            wrapped = Scalar(DType.UINT64, sign * alpha.value % 2**64).to(dtype)
            return ops.axpy_v2(first, second, wrapped, executor)
        return self.op(first, ops.mul(second, alpha, executor), executor)


class SumWithScalar(Sum, WithScalar):
    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return promotion.as_torch_keeping(self.x.dtype, self.other, self.alpha)
        return promotion.as_older_chips(self.x.dtype, self.other.dtype, self.out.dtype)


class Addition(Sum):
    header = "aclnn_add.h"
    inplace = CONST_SELF_REF
    with_axpy = by_chip(a950=FLOATS, a2=(F32, F16, I32), a310p=(F32, F16, I32))
    with_axpy_v2 = by_chip(a950=(*_SIGNED, U8, BOOL))
    op = ops.add


class Add(Addition, MixingFloats):
    """out = self + alpha * other."""

    api = "aclnnAdd"

    def prepared(self, x: Operand, dtype: DType, executor: OpExecutor) -> Operand:
        if self.alpha.value == 1:
            return super().prepared(x, dtype, executor)
        return converted(x, dtype, executor)


class Adds(Addition, SumWithScalar):
    """out = self + alpha * other, for a scalar other."""

    api = "aclnnAdds"


class Subtraction(Sum):
    header = "aclnn_sub.h"
    with_axpy = listed(*FLOATS)
    op = ops.sub


class Sub(Subtraction, Binary):
    """out = self - alpha * other."""

    api = "aclnnSub"

    def compute_type(self, chip: Chip) -> DType:
        dtype = self.result_type(chip)
        widens = chip is not Chip.A950 and dtype in HALVES and self.alpha.value != 1
        return F32 if widens else dtype


class Subs(Subtraction, SumWithScalar):
    """out = self - alpha * other, for a scalar other."""

    api = "aclnnSubs"


class ReversedSubtraction(Sum):
    header = "aclnn_rsub.h"
    inplace = None
    accepts = listed(*INEXACT, *INTEGERS)
    with_axpy = by_chip(a950=FLOATS)
    op = ops.sub

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        return super().compute(inputs[::-1], executor)


class Rsub(ReversedSubtraction, Binary):
    """out = other - alpha * self."""

    api = "aclnnRsub"


class Rsubs(ReversedSubtraction, SumWithScalar):
    """out = other - alpha * self, for a scalar other."""

    api = "aclnnRsubs"
    rules = (accepted_scalars, castable)

    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return super().compute_type(chip)
        return promotion.as_older_chips(self.x.dtype, self.other.dtype)
