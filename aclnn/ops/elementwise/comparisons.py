"""Comparisons. The BOOL result is cast to out, as 0 or 1."""

from aclnn.ops import promotion
from aclnn.ops.dtypes import BASIC, BOOL, F32, F64, NUMBERS, U16, U32, U64
from aclnn.ops.elementwise.base import Binary, Elementwise, Operands, WithScalar
from aclnn.ops.elementwise.rules import accepted_scalars
from aclnn.ops.family import CONST_SELF_REF, listed
from executor import Bool, Chip, Double, DType, OpExecutor, Tensor, checks, late_failure
from executor.chips import DTypesByChip
from executor.dtypes import WIDE_UNSIGNED
from l0op.elementwise import operations as ops

EQUATABLE = listed(*NUMBERS, a950=(U64,))
ORDERED = listed(*BASIC, *WIDE_UNSIGNED)
ORDERED_FOR_LE = listed(*BASIC, U16, a950=(U64,))
ANY_NUMBER = listed(*NUMBERS, *WIDE_UNSIGNED)


def _outs(accepts: DTypesByChip) -> DTypesByChip:
    """Older chips take for `out` what they take for the inputs."""
    return {**accepts, Chip.A950: ANY_NUMBER[Chip.A950]}


class Comparison(Elementwise):
    rules = (accepted_scalars,)

    def result_type(self, chip: Chip) -> DType:
        return BOOL


class TensorComparison(Comparison, Binary):
    def compute_type(self, chip: Chip) -> DType:
        return promotion.with_rank_zero_as_scalar(self.x, self.other, chip)


class LaxTensorComparison(TensorComparison):
    """One whose exit for empty tensors comes before every check."""

    def check(self, chip: Chip) -> None:
        if not self.is_empty():
            super().check(chip)


class ScalarComparison(Comparison, WithScalar):
    """The 950 promotes as PyTorch does. Older chips have a rule for each pair of comparisons."""

    def compute_type(self, chip: Chip) -> DType:
        rule = promotion.as_torch if chip is Chip.A950 else self.older_type
        return rule(self.x.dtype, self.other.dtype)

    def older_type(self, tensor: DType, scalar: DType) -> DType:
        return promotion.as_older_chips(tensor, scalar)


class BelowScalar(ScalarComparison):
    def older_type(self, tensor: DType, scalar: DType) -> DType:
        if tensor.is_float:
            return tensor
        return F32 if scalar is F64 else promotion.common(tensor, scalar)


class AboveScalar(ScalarComparison):
    accepts = ORDERED
    gives = ANY_NUMBER

    def older_type(self, tensor: DType, scalar: DType) -> DType:
        if tensor.is_float and scalar is F64 and promotion.survives(self.other, tensor):
            return tensor
        return promotion.common(tensor, scalar)


class EqTensor(TensorComparison):
    """out = self == other."""

    api = "aclnnEqTensor"
    inplace = CONST_SELF_REF
    accepts = listed(*NUMBERS, a950=(U64,), a310p=(U32, U64))
    gives = _outs(accepts)
    op = ops.equal


class EqScalar(ScalarComparison):
    """out = self == other, for a scalar other."""

    api = "aclnnEqScalar"
    inplace = CONST_SELF_REF
    accepts = EQUATABLE
    gives = _outs(accepts)
    op = ops.equal


class NeTensor(LaxTensorComparison):
    """out = self != other."""

    api = "aclnnNeTensor"
    accepts = EQUATABLE
    gives = _outs(accepts)
    op = ops.not_equal


class NeScalar(ScalarComparison):
    """out = self != other, for a scalar other."""

    api = "aclnnNeScalar"
    accepts = EQUATABLE
    gives = _outs(accepts)
    op = ops.not_equal


class LtTensor(TensorComparison):
    """out = self < other."""

    api = "aclnnLtTensor"
    inplace = CONST_SELF_REF
    accepts = ORDERED
    gives = _outs(accepts)
    op = ops.less


class LtScalar(BelowScalar):
    """out = self < other, for a scalar other."""

    api = "aclnnLtScalar"
    inplace = CONST_SELF_REF
    accepts = ORDERED
    gives = _outs(accepts)
    op = ops.less


class LeTensor(LaxTensorComparison):
    """out = self <= other."""

    api = "aclnnLeTensor"
    accepts = ORDERED_FOR_LE
    gives = _outs(accepts)
    op = ops.less_equal


class LeScalar(BelowScalar):
    """out = self <= other, for a scalar other."""

    api = "aclnnLeScalar"
    accepts = ORDERED_FOR_LE
    gives = _outs(accepts)
    op = ops.less_equal


class GtTensor(TensorComparison):
    """out = self > other."""

    api = "aclnnGtTensor"
    inplace = CONST_SELF_REF
    accepts = ORDERED
    gives = ANY_NUMBER
    op = ops.greater


class GtScalar(AboveScalar):
    """out = self > other, for a scalar other."""

    api = "aclnnGtScalar"
    op = ops.greater


class GeTensor(TensorComparison):
    """out = self >= other."""

    api = "aclnnGeTensor"
    accepts = ORDERED
    gives = ANY_NUMBER
    op = ops.greater_equal


class GeScalar(AboveScalar):
    """out = self >= other, for a scalar other."""

    api = "aclnnGeScalar"
    op = ops.greater_equal


class IsClose(Comparison, Binary):
    """out = abs(self - other) <= atol + rtol * abs(other), in float32."""

    api = "aclnnIsClose"
    header = "aclnn_isclose.h"
    inplace = None
    accepts = listed(*BASIC)

    rtol: Double
    atol: Double
    equal_nan: Bool

    def compute_type(self, chip: Chip) -> DType:
        return self.x.dtype

    def check_promotion(self, chip: Chip) -> None:
        checks.require_same_dtype(self.other, self.x)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if self.out.dtype is not BOOL:
            raise late_failure(f"out is {self.out.dtype}; expected BOOL")
        return ops.is_close(*inputs, self.rtol, self.atol, self.equal_nan, executor, dtype=F32)
