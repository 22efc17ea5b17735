"""aclnnAll, aclnnAny and aclnnEqual."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axes_of, axis_of
from aclnn.ops.dtypes import ANY_BASIC, REALS
from aclnn.ops.family import Family, listed
from aclnn.ops.promotion import promote
from aclnn.ops.reduction.base import AlongDims, Fit
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import as_dtype, fill_output
from executor import Chip, DType, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.dtypes import WIDE_UNSIGNED
from l0op.reduction.reduce import reduce_all, reduce_any
from l0op.reduction.tensor_equal import tensor_equal


class _Truth(AlongDims):
    accepts = ANY_BASIC

    def result_dtypes(self) -> Sequence[DType]:
        return [DType.BOOL]

    def check_outputs(self, chip: Chip) -> None:
        checks.require_dtype(self.out, [DType.BOOL, DType.UINT8])


class All(_Truth):
    """Whether no element of self along `dim` is zero."""

    api = "aclnnAll"
    fit = Fit.EXACT
    of_nothing = 1

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_plain_format(self.x)
        checks.require_plain_format(self.out)

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        return [reduce_all(self.x, self.axes(), self.keepdim, executor)]


class Any(_Truth):
    """Whether some element of self along `dim` is not zero."""

    api = "aclnnAny"
    of_nothing = 0

    def axes(self) -> Sequence[int]:
        """This API alone lets dims repeat."""
        return axes_of([*{axis_of(dim, self.x) for dim in self.dim}], self.x)

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        return [reduce_any(self.x, self.axes(), self.keepdim, executor)]


class Equal(Family):
    """Whether self and other have one shape, and equal elements once they are promoted."""

    api = "aclnnEqual"
    accepts = listed(*REALS, DType.BOOL, *WIDE_UNSIGNED)

    x: Annotated[Tensor, reads(name="self")]
    other: Annotated[Tensor, reads()]
    out: Annotated[Tensor, writes(listed(DType.BOOL))]

    def _common_dtype(self, chip: Chip) -> DType:
        dtype, allowed = promote(self.x.dtype, self.other.dtype), self.accepts[chip]
        if dtype is None or dtype not in allowed:
            raise invalid(
                f"self is {self.x.dtype} and other is {self.other.dtype}; expected dtypes that "
                f"promote to {checks.one_of(allowed)}"
            )
        return dtype

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.BOOL, (1,))]

    def check(self, chip: Chip) -> None:
        self._common_dtype(chip)
        checks.require_dtype(self.out, [DType.BOOL])
        checks.require_rank(self.x, 0, MAX_RANK)
        checks.require_rank(self.other, 0, MAX_RANK)
        checks.require_shape(self.out, [1], "for the one answer")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.shape != self.other.shape or self.x.is_empty:
            fill_output(self.out, self.x.shape == self.other.shape, executor)
            return
        dtype = self._common_dtype(executor.chip)
        x, other = (as_dtype(each, dtype, executor) for each in (self.x, self.other))
        l0op.view_copy(tensor_equal(x, other, executor), self.out, executor)
