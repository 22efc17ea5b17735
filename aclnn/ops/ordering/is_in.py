"""aclnnIsInTensorScalar and aclnnIsInScalarTensor: a tensor is compared with one number."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops import promotion
from aclnn.ops.dtypes import ANY_REAL
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import as_dtype, fill_output
from executor import Bool, Chip, DType, OpExecutor, Output, Scalar, Tensor, checks, reads, writes
from l0op.elementwise import operations
from l0op.reduction.reduce import reduce_all, reduce_any

_TRUTH = listed(DType.BOOL)


def _check_operands(x: Tensor, name: str, scalar: Scalar, out: Tensor, chip: Chip) -> None:
    checks.require_dtype(x, ANY_REAL[chip])
    checks.require_listed(name, scalar.dtype, ANY_REAL[chip])
    checks.require_dtype(out, _TRUTH[chip])
    checks.require_rank(x, 0, MAX_RANK)


def _compare(x: Tensor, scalar: Scalar, invert: bool, executor: OpExecutor) -> Tensor:
    """As aclnnEqScalar, or as aclnnNeScalar."""
    rule = promotion.as_torch if executor.chip is Chip.A950 else promotion.as_older_chips
    dtype = rule(x.dtype, scalar.dtype)
    op = operations.not_equal if invert else operations.equal
    return op(as_dtype(x, dtype, executor), scalar.to(dtype), executor)


class IsInTensorScalar(Family):
    """Whether each element is testElement; with `invert`, whether it is not."""

    api = "aclnnIsInTensorScalar"
    header = "aclnn_isin_tensor_scalar.h"

    element: Annotated[Tensor, reads(ANY_REAL)]
    test_element: Scalar
    assume_unique: Bool
    invert: Bool
    out: Annotated[Tensor, writes(_TRUTH)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.BOOL, self.element.shape)]

    def check(self, chip: Chip) -> None:
        _check_operands(self.element, "testElement", self.test_element, self.out, chip)
        checks.require_same_shape(self.out, self.element)

    def plan(self, executor: OpExecutor) -> None:
        if not self.element.is_empty:
            matches = _compare(self.element, self.test_element, self.invert, executor)
            l0op.view_copy(matches, self.out, executor)


class IsInScalarTensor(Family):
    """Whether element is among testElements; with `invert`, whether it is not."""

    api = "aclnnIsInScalarTensor"
    header = "aclnn_isin.h"

    element: Scalar
    test_elements: Annotated[Tensor, reads(ANY_REAL)]
    assume_unique: Bool
    invert: Bool
    out: Annotated[Tensor, writes(_TRUTH)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.BOOL, ())]

    def check(self, chip: Chip) -> None:
        _check_operands(self.test_elements, "element", self.element, self.out, chip)
        checks.require_shape(self.out, (), "for the one answer")

    def plan(self, executor: OpExecutor) -> None:
        if self.test_elements.is_empty:
            fill_output(self.out, self.invert, executor)
            return
        matches = _compare(self.test_elements, self.element, self.invert, executor)
        reduce = reduce_all if self.invert else reduce_any
        l0op.view_copy(reduce(matches, range(matches.rank), False, executor), self.out, executor)
