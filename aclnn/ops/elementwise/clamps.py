"""Clamping. A NaN in the value or in a bound gives NaN, and the upper bound wins."""

from typing import Annotated, ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import ALL_FLOATS, F64, I64, limits
from aclnn.ops.elementwise.base import Elementwise, Operand, Operands, Unary, castable
from aclnn.ops.elementwise.rules import (
    accepted_scalars,
    castable_from_tensors,
    computed_among,
    exact_out,
    on_950,
    on_older_chips,
    unless_empty,
)
from aclnn.ops.family import CONST_SELF_REF, listed
from executor import AclnnError, Chip, DType, OpExecutor, Scalar, Tensor, checks, invalid, reads
from executor.dtypes import INTEGERS
from executor.status import PARAM_NULLPTR
from l0op.elementwise import operations as ops

CLAMPED = listed(*ALL_FLOATS, *INTEGERS)


class Clamping(Elementwise):
    header = "aclnn_clamp.h"
    accepts = gives = CLAMPED

    x: Annotated[Tensor, reads(name="self")]

    def bounds(self) -> tuple[Operand | None, Operand | None]:
        return getattr(self, "clip_value_min", None), getattr(self, "clip_value_max", None)

    def operands(self) -> Operands:
        given = [bound for bound in self.bounds() if bound is not None]
        if not given:
            raise AclnnError(PARAM_NULLPTR, "clipValueMin and clipValueMax are null; give one")
        return self.x, *given

    def check_inputs(self, chip: Chip) -> None:
        checks.require_dtype(self.tensors()[0], self.accepts[chip])

    def check_promotion(self, chip: Chip) -> None:
        """Left to the rules, since an empty call escapes it."""

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        low, high = self.bounds()
        lowest, highest = limits(inputs[0].dtype)
        return ops.clip(
            inputs[0],
            lowest if low is None else inputs[1],
            highest if high is None else inputs[-1],
            executor,
        )


class ScalarClamping(Clamping):
    inplace: ClassVar[str | None] = None
    rules = (
        unless_empty(on_950(castable)),
        unless_empty(on_older_chips(castable_from_tensors)),
    )

    def result_type(self, chip: Chip) -> DType:
        bounds = [bound.dtype for bound in self.operands()[1:]]
        if chip is Chip.A950:
            return promotion.as_torch(self.x.dtype, promotion.common(*bounds))
        has_float = any(bound.is_float for bound in bounds)
        return promotion.inexact(self.x.dtype) if has_float else self.x.dtype

    def compute_type(self, chip: Chip) -> DType:
        return self.result_type(chip) if chip is Chip.A950 else self.out.dtype


class Clamp(ScalarClamping):
    """out = min(max(self, clipValueMin), clipValueMax). One bound may be null."""

    api = "aclnnClamp"

    clip_value_min: Scalar | None
    clip_value_max: Scalar | None


class ClampMin(ScalarClamping):
    """out = max(self, clipValueMin)."""

    api = "aclnnClampMin"

    clip_value_min: Scalar


class ClampMax(ScalarClamping):
    """out = min(self, clipValueMax)."""

    api = "aclnnClampMax"
    inplace = CONST_SELF_REF

    clip_value_max: Scalar


class TensorClamping(Clamping):
    rules = (unless_empty(computed_among(CLAMPED)), unless_empty(castable))

    def check_shapes(self, chip: Chip) -> None:
        if not self.is_empty():
            super().check_shapes(chip)


class ClampTensor(TensorClamping):
    """As aclnnClamp, with tensors for bounds."""

    api = "aclnnClampTensor"
    inplace = None

    clip_value_min: Annotated[Tensor | None, reads()]
    clip_value_max: Annotated[Tensor | None, reads()]


class ClampMinTensor(TensorClamping):
    """As aclnnClampMin, with a tensor for the bound."""

    api = "aclnnClampMinTensor"

    clip_value_min: Annotated[Tensor, reads()]


class ClampMaxTensor(TensorClamping):
    """As aclnnClampMax, with a tensor for the bound."""

    api = "aclnnClampMaxTensor"

    clip_value_max: Annotated[Tensor, reads(name="max")]


class Hardtanh(Unary):
    """out = min(max(self, clipValueMin), clipValueMax), in self's dtype."""

    api = "aclnnHardtanh"
    accepts = CLAMPED
    rules = (accepted_scalars, exact_out)
    op = ops.clip

    clip_value_min: Scalar
    clip_value_max: Scalar

    def operands(self) -> Operands:
        return self.x, self.clip_value_min, self.clip_value_max

    def check(self, chip: Chip) -> None:
        super().check(chip)
        dtype = I64 if self.clip_value_min.dtype.is_integer else F64
        low, high = self.clip_value_min.to(dtype).value, self.clip_value_max.to(dtype).value
        if low > high:
            raise invalid(f"clipValueMin is {low}, above clipValueMax, {high}; swap them")
