"""Choosing between two values."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops import promotion
from aclnn.ops.dtypes import BASIC, BOOL, NUMBERS, U8
from aclnn.ops.elementwise.base import Binary, Elementwise, Operands, converted
from aclnn.ops.family import listed
from executor import Chip, DType, OpExecutor, Tensor, checks, late_failure, reads
from executor.dtypes import WIDE_UNSIGNED
from l0op.elementwise import operations as ops


class Extremum(Binary):
    inplace = None
    accepts = gives = listed(*BASIC)

    def result_type(self, chip: Chip) -> DType:
        return promotion.with_rank_zero_as_scalar(self.x, self.other, chip)

    def compute_type(self, chip: Chip) -> DType:
        dtype, out = self.result_type(chip), self.out.dtype
        # Where an integer out cannot hold the inputs, the 950 wraps them before it compares.
        integers = self.x.dtype is self.other.dtype and dtype.is_integer and out.is_integer
        wraps = integers and (out.bits < dtype.bits or out.is_signed != dtype.is_signed)
        return out if wraps and chip is Chip.A950 else dtype


class Maximum(Extremum):
    """out = the larger of self and other, or NaN if either is."""

    api = "aclnnMaximum"
    op = ops.maximum


class Minimum(Extremum):
    """out = the smaller of self and other, or NaN if either is."""

    api = "aclnnMinimum"
    op = ops.minimum


class SWhere(Elementwise):
    """out = self where condition is true, else other."""

    api = "aclnnSWhere"
    header = "aclnn_s_where.h"
    inplace = None
    accepts = gives = listed(*NUMBERS, *WIDE_UNSIGNED)
    rules = ()

    condition: Annotated[Tensor, reads(listed(BOOL, U8))]
    x: Annotated[Tensor, reads(name="self")]
    other: Annotated[Tensor, reads()]

    def operands(self) -> Operands:
        return self.x, self.other

    def tensors(self) -> Sequence[Tensor]:
        return self.condition, self.x, self.other

    def result_type(self, chip: Chip) -> DType:
        return promotion.common(self.x.dtype, self.other.dtype)

    def check_inputs(self, chip: Chip) -> None:
        checks.require_dtype(self.condition, (BOOL, U8))
        super().check_inputs(chip)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        dtype = inputs[0].dtype
        if dtype is BOOL and self.out.dtype is not BOOL:
            raise late_failure(f"out is {self.out.dtype}; expected BOOL, as self and other")
        return ops.select(converted(self.condition, BOOL, executor), *inputs, executor, dtype=dtype)
