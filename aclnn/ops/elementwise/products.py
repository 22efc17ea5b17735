"""Mul, Muls, and the sums of a product or a quotient."""

from typing import Annotated

from aclnn.ops import promotion
from aclnn.ops.dtypes import ALL_FLOATS, BF16, BOOL, F32, F64, I8, I32, I64, NUMBERS, U8
from aclnn.ops.elementwise.base import Elementwise, MixingFloats, Operands, WithScalar, castable
from aclnn.ops.elementwise.rules import computed_among, on_950, on_older_chips, plain_formats
from aclnn.ops.family import CONST_SELF_REF, listed
from executor import Chip, DType, OpExecutor, Scalar, Tensor, reads
from executor.dtypes import HALVES
from l0op.elementwise import operations as ops


class Mul(MixingFloats):
    """out = self * other."""

    api = "aclnnMul"
    accepts = gives = listed(*NUMBERS)
    rules = (on_older_chips(castable),)
    op = ops.mul

    def has_rank_limit(self) -> bool:
        return self.twin_of is None


class Muls(WithScalar):
    """out = self * other, for a scalar other."""

    api = "aclnnMuls"
    header = "aclnn_mul.h"
    accepts = gives = listed(*NUMBERS)
    rules = (on_950(castable),)

    def has_rank_limit(self) -> bool:
        return False

    def _keeps_scalar_in_float(self, chip: Chip) -> bool:
        if chip is Chip.A950:
            return self.x.dtype in HALVES and self.other.dtype.is_float
        return self.x.dtype is BF16 and self.other.dtype is F64

    def compute_type(self, chip: Chip) -> DType:
        tensor, scalar = self.x.dtype, self.other.dtype
        if self._keeps_scalar_in_float(chip):
            return tensor
        if chip is Chip.A950:
            return promotion.as_torch_keeping(tensor, self.other)
        dtype = promotion.as_older_chips(tensor, scalar, self.out.dtype)
        return F32 if dtype is BF16 or (tensor is BOOL and scalar is F64) else dtype

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if self._keeps_scalar_in_float(executor.chip):
            return ops.muls(inputs[0], self.other.to(F32), executor)
        return ops.mul(*inputs, executor)


class ScaledSum(Elementwise):
    """self + value * f(tensor1, tensor2), with one rounding for the product and the sum."""

    inplace = CONST_SELF_REF

    x: Annotated[Tensor, reads(name="self")]
    tensor1: Annotated[Tensor, reads()]
    tensor2: Annotated[Tensor, reads()]
    value: Scalar

    def operands(self) -> Operands:
        return self.x, self.tensor1, self.tensor2

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        kept = executor.chip is Chip.A950 and self.x.dtype in HALVES and self.value.dtype.is_float
        return self.op(*inputs, self.value.to(F32 if kept else inputs[0].dtype), executor)


class Addcmul(ScaledSum):
    """out = self + value * tensor1 * tensor2."""

    api = "aclnnAddcmul"
    accepts = listed(*ALL_FLOATS, I8, U8, I32, I64)
    rules = (computed_among(accepts), castable, plain_formats)
    op = ops.addcmul


class Addcdiv(ScaledSum):
    """out = self + value * tensor1 / tensor2."""

    api = "aclnnAddcdiv"
    spelled = {"out": "const aclTensor* out"}
    accepts = listed(*ALL_FLOATS, I64)
    op = ops.addcdiv
