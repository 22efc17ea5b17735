"""Logic on truth values, and on the bits of integers."""

from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import BASIC, BOOL, I32, I64, NUMBERS, U16, U32, U64
from aclnn.ops.elementwise.base import (
    Binary,
    Elementwise,
    Operands,
    Rules,
    Unary,
    WithScalar,
    castable,
)
from aclnn.ops.elementwise.rules import (
    accepted_scalars,
    computed_among,
    exact_out,
    plain_formats,
    unless_empty,
)
from aclnn.ops.family import CONST_SELF_REF, listed
from executor import Chip, DType, OpExecutor, Tensor
from executor.dtypes import INTEGERS, WIDE_UNSIGNED
from executor.status import INNER_NULLPTR
from l0op.elementwise import operations as ops

BITS = (*INTEGERS, BOOL)
SHIFTED = listed(*INTEGERS, *WIDE_UNSIGNED)


class Logical(Elementwise):
    """Each input is cast to BOOL, so NaN is true."""

    accepts = listed(*NUMBERS)
    rules = ()

    def result_type(self, chip: Chip) -> DType:
        return BOOL


class LogicalAnd(Logical, Binary):
    """out = self and other."""

    api = "aclnnLogicalAnd"
    op = ops.logical_and


class LogicalOr(Logical, Binary):
    """out = self or other."""

    api = "aclnnLogicalOr"
    gives = listed(*NUMBERS, a950=WIDE_UNSIGNED)
    op = ops.logical_or


class LogicalXor(Logical, Binary):
    """out = self or other, but not both."""

    api = "aclnnLogicalXor"
    inplace = None
    gives = listed(*NUMBERS)
    op = ops.not_equal


class LogicalNot(Logical, Unary):
    """out = not self."""

    api = "aclnnLogicalNot"
    accepts = gives = listed(*BASIC)
    op = ops.logical_not

    def has_rank_limit(self) -> bool:
        return not (self.x.is_contiguous and self.out.is_contiguous)


class BitwiseWithScalar(WithScalar):
    rules: ClassVar[Rules] = (accepted_scalars, castable)

    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return self.result_type(chip)
        return promotion.common(self.x.dtype, self.older_scalar_type())

    def older_scalar_type(self) -> DType:
        fits = self.other.dtype is I64 and self.other.to(I32).value == self.other.value
        return I32 if fits else self.other.dtype


class BitwiseAndTensor(Binary):
    """out = self & other."""

    api = "aclnnBitwiseAndTensor"
    inplace = CONST_SELF_REF
    accepts = listed(*BITS, U16)
    rules = (castable, plain_formats)
    op = ops.bitwise_and


class BitwiseAndScalar(BitwiseWithScalar):
    """out = self & other, for a scalar other."""

    api = "aclnnBitwiseAndScalar"
    inplace = CONST_SELF_REF
    accepts = listed(*BITS, U16)
    rules = (accepted_scalars, castable, plain_formats)
    op = ops.bitwise_and

    def older_scalar_type(self) -> DType:
        return self.other.dtype


class BitwiseOrTensor(Binary):
    """out = self | other."""

    api = "aclnnBitwiseOrTensor"
    accepts = listed(*BITS, *WIDE_UNSIGNED)
    op = ops.bitwise_or


class BitwiseOrScalar(BitwiseWithScalar):
    """out = self | other, for a scalar other."""

    api = "aclnnBitwiseOrScalar"
    accepts = listed(*BITS, U16, a950=(U32, U64))
    op = ops.bitwise_or


class BitwiseXorTensor(Binary):
    """out = self ^ other."""

    api = "aclnnBitwiseXorTensor"
    accepts = listed(*BITS, a950=WIDE_UNSIGNED)
    op = ops.bitwise_xor


class BitwiseXorScalar(BitwiseWithScalar):
    """out = self ^ other, for a scalar other."""

    api = "aclnnBitwiseXorScalar"
    accepts = listed(*BITS, a950=WIDE_UNSIGNED)
    op = ops.bitwise_xor


class BitwiseNot(Unary):
    """out = ~self."""

    api = "aclnnBitwiseNot"
    inplace = None
    null_status = INNER_NULLPTR
    accepts = listed(*BITS, a950=WIDE_UNSIGNED)
    rules = (exact_out, plain_formats)
    op = ops.invert


class Shift(Elementwise):
    header = "aclnn_left_shift.h"
    inplace = None
    accepts = gives = SHIFTED
    rules: ClassVar[Rules] = (plain_formats,)
    op = ops.left_shift

    def compute_type(self, chip: Chip) -> DType:
        return promotion.common(*(x.dtype for x in self.operands()))

    def check_promotion(self, chip: Chip) -> None:
        unless_empty(computed_among(SHIFTED))(self, chip)


class LeftShift(Shift, Binary):
    """out = self << shiftBits, or 0 for a count outside the width."""

    api = "aclnnLeftShift"
    spelled = {"other": "const aclTensor* shiftBits"}


class LeftShifts(Shift, WithScalar):
    """out = self << shiftBits, for a scalar count."""

    api = "aclnnLeftShifts"
    spelled = {"other": "const aclScalar* shiftBits"}


class RightShift(Shift, Binary):
    """out = input >> shiftBits, with the count clamped to the width."""

    api = "aclnnRightShift"
    header = "aclnn_right_shift.h"
    spelled = {"x": "const aclTensor* input", "other": "const aclTensor* shiftBits"}
    rules = ()

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        return ops.right_shift(*inputs, inputs[0].dtype.bits - 1, executor)
