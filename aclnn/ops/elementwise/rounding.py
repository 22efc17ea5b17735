"""Signs, and rounding to whole numbers or to decimals."""

from dataclasses import replace
from math import inf
from sys import float_info
from typing import ClassVar

from aclnn.ops.dtypes import ALL_FLOATS, BASIC, BOOL, C32, C64, F16, F32, I8, I32, I64, INEXACT, U8
from aclnn.ops.elementwise.base import Operands, Rules, Unary
from aclnn.ops.elementwise.rules import exact_out, one_format, plain_formats
from aclnn.ops.family import CONST_SELF_REF, SELF_REF, listed
from executor import FLOATS, Chip, DType, Int64, OpExecutor, Tensor
from executor.dtypes import INTEGERS, WIDE_UNSIGNED
from l0op.elementwise import operations as ops

_PART_OF = {C32: F16, C64: F32}


class Abs(Unary):
    """out = the magnitude of self."""

    api = "aclnnAbs"
    inplace = None
    accepts = listed(*BASIC, a950=(C32, C64), a2=(C64,))
    rules = (exact_out, plain_formats, one_format)
    copied = (U8, BOOL)
    op = ops.abs

    def result_type(self, chip: Chip) -> DType:
        return _PART_OF.get(self.x.dtype, self.x.dtype)

    def compute_type(self, chip: Chip) -> DType:
        return self.x.dtype

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if not self.x.dtype.is_complex:
            return super().compute(inputs, executor)
        op = ops.complex_abs if executor.chip is Chip.A2 else ops.abs
        return replace(op, result=self.out.dtype)(*inputs, executor)


class Neg(Unary):
    """out = -self."""

    api = "aclnnNeg"
    accepts = listed(*INEXACT, I8, I32, I64)
    op = ops.neg


class Sign(Unary):
    """result = -1, 0 or 1, by the sign of self; NaN gives 0."""

    api = "aclnnSign"
    inplace = None
    spelled = {"out": "aclTensor* result"}
    accepts = listed(*INEXACT, I32, I64, BOOL)
    rules = (exact_out,)
    op = ops.sign

    def has_rank_limit(self) -> bool:
        return False


class Rounding(Unary):
    rules: ClassVar[Rules] = (exact_out,)
    copied = (*INTEGERS, *WIDE_UNSIGNED)


class Floor(Rounding):
    """out = self, rounded down."""

    api = "aclnnFloor"
    accepts = listed(*ALL_FLOATS, *INTEGERS, *WIDE_UNSIGNED)
    rules = (exact_out, plain_formats)
    op = ops.floor


class Ceil(Rounding):
    """out = self, rounded up."""

    api = "aclnnCeil"
    accepts = listed(*ALL_FLOATS)
    op = ops.ceil


class Trunc(Rounding):
    """out = self, rounded toward zero."""

    api = "aclnnTrunc"
    accepts = listed(*FLOATS, a950=(I8, U8, I32))
    op = ops.trunc


class Round(Rounding):
    """out = self, rounded to the nearest whole number, ties to even."""

    api = "aclnnRound"
    header = "aclnn_round.h"
    inplace = CONST_SELF_REF
    accepts = listed(*ALL_FLOATS, I32, I64)
    rules = (exact_out, plain_formats)
    op = ops.round


class RoundDecimals(Round):
    """out = self, rounded to `decimals` places, ties to even."""

    api = "aclnnRoundDecimals"
    inplace = SELF_REF

    decimals: Int64

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        digits = min(abs(self.decimals), float_info.max_10_exp + 1)
        if self.x.dtype is I32 and self.decimals < 0:
            return ops.round_off_digits(*inputs, digits, executor)
        if not self.x.dtype.is_float or not digits:
            return super().compute(inputs, executor)
        op = ops.round_to_fraction if self.decimals > 0 else ops.round_to_multiple
        return op(*inputs, inf if digits > float_info.max_10_exp else 10.0**digits, executor)
