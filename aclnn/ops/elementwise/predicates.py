"""NaNs and infinities: finding them, and replacing them."""

from collections.abc import Sequence
from typing import ClassVar

from aclnn.ops.dtypes import BASIC, BOOL
from aclnn.ops.elementwise.base import Operands, Unary
from aclnn.ops.elementwise.rules import exact_out
from aclnn.ops.family import listed
from executor import FLOATS, Chip, DType, Float, OpExecutor, Scalar, Tensor
from executor.dtypes import INTEGERS
from l0op.elementwise import operations as ops
from l0op.elementwise.fill import fill


class Predicate(Unary):
    inplace = None
    accepts = listed(*FLOATS, *INTEGERS, BOOL)
    gives = listed(BOOL)
    rules = ()
    of_integers: ClassVar[bool] = False

    def result_type(self, chip: Chip) -> DType:
        return BOOL

    def compute_type(self, chip: Chip) -> DType:
        return self.x.dtype

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if self.x.dtype.is_float:
            return self.op(*inputs, executor)
        return fill(self.x.shape, Scalar(BOOL, self.of_integers), executor)


class IsFinite(Predicate):
    """out = whether self is neither infinite nor NaN."""

    api = "aclnnIsFinite"
    header = "aclnn_isfinite.h"
    accepts = listed(*BASIC)
    of_integers = True
    op = ops.is_finite


class IsInf(Predicate):
    """out = whether x is infinite."""

    api = "aclnnIsInf"
    spelled = {"x": "const aclTensor* x", "out": "const aclTensor* out"}
    accepts = listed(*FLOATS)
    op = ops.is_inf


class IsPosInf(Predicate):
    """out = whether self is +Inf."""

    api = "aclnnIsPosInf"
    header = "aclnn_isposinf.h"
    op = ops.is_pos_inf


class IsNegInf(Predicate):
    """out = whether self is -Inf."""

    api = "aclnnIsNegInf"
    header = "aclnn_isneginf.h"
    op = ops.is_neg_inf


class NanToNum(Unary):
    """out = self, with NaN, +Inf and -Inf replaced."""

    api = "aclnnNanToNum"
    chips = (Chip.A950, Chip.A2)
    accepts = listed(*FLOATS, *INTEGERS, BOOL)
    rules = (exact_out,)
    copied = (*INTEGERS, BOOL)
    op = ops.nan_to_num

    nan: Float
    posinf: Float
    neginf: Float

    def constants(self) -> Sequence[float]:
        return self.nan, self.posinf, self.neginf
