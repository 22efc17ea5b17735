"""The checks and the plan that all reductions share."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated, ClassVar

from aclnn.ops.axes import axes_of, axis_of, extent_of
from aclnn.ops.family import Family
from aclnn.ops.refusals import MAX_RANK, require_loose_shape
from aclnn.ops.steps import deliver, fill_output
from executor import (
    Bool,
    Chip,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from executor.chips import DTypesByChip
from executor.tensor import Shape
from l0op.reduction.walk import reduced_shape

_REASON = "which is self's without the reduced axes, or with extents of 1 if they are kept"


def require_dtype_argument(out: Tensor, dtype: DType) -> None:
    if out.dtype != dtype:
        raise invalid(f"{out.name} is {out.dtype}; expected {dtype}, as the argument dtype says")


class Fit(Enum):
    """How an output's shape is checked. All but EXACT skip an empty self, and let [] be [1]."""

    EXACT = auto()
    LOOSE = auto()
    #: Only ViewCopy notices.
    LATE = auto()


class Reduction(Family):
    """Over every axis, unless a subclass takes dims."""

    accepts: ClassVar[DTypesByChip]
    fit: ClassVar[Fit] = Fit.LOOSE
    #: What fills the outputs if self is empty. None leaves them as they are.
    of_nothing: ClassVar[float | None] = None

    x: Annotated[Tensor, reads(name="self")]
    out: Annotated[Tensor, writes()]

    def axes(self) -> Sequence[int]:
        return range(self.x.rank)

    def keeps_axes(self) -> bool:
        return False

    def outputs(self) -> Sequence[Tensor]:
        return [self.out]

    def result_dtypes(self) -> Sequence[DType]:
        return [self.x.dtype]

    def shape_fit(self) -> Fit:
        return self.fit

    def check_dtypes(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        self.check_outputs(chip)

    def check_outputs(self, chip: Chip) -> None:
        checks.require_same_dtype(self.out, self.x)

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        """One result for each output, from a self that is not empty."""
        raise NotImplementedError

    def result_shape(self) -> Shape:
        return reduced_shape(self.x.shape, self.axes(), self.keeps_axes())

    def require_elements_along(self, dims: Sequence[int]) -> None:
        for dim in dims:
            if not extent_of(self.x, dim):
                shape = list(self.x.shape)
                raise invalid(f"self {shape} has no elements along dim {dim}, so no extremum")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(dtype, self.result_shape()) for dtype in self.result_dtypes()]

    def check(self, chip: Chip) -> None:
        self.check_dtypes(chip)
        checks.require_rank(self.x, 0, MAX_RANK)
        shape, fit = self.result_shape(), self.shape_fit()
        for out in self.outputs():
            checks.require_rank(out, 0, MAX_RANK)
            if fit is Fit.EXACT:
                checks.require_shape(out, shape, _REASON)
            elif fit is Fit.LOOSE and not self.x.is_empty:
                require_loose_shape(out, shape, _REASON)

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            for result, out in zip(self.reduce(executor), self.outputs(), strict=True):
                deliver(result, out, executor)
        elif self.of_nothing is not None:
            for out in self.outputs():
                if out.dtype.is_complex:
                    raise invalid(f"self is empty, and the chip cannot fill a {out.dtype} out")
                fill_output(out, self.of_nothing, executor)


class AlongOneDim(Reduction):
    dim: Int64
    keepdim: Bool

    def axes(self) -> Sequence[int]:
        return [axis_of(self.dim, self.x)]

    def keeps_axes(self) -> bool:
        return self.keepdim


class AlongDims(Reduction):
    dim: IntArray
    keepdim: Bool

    def axes(self) -> Sequence[int]:
        return axes_of(self.dim, self.x)

    def keeps_axes(self) -> bool:
        return self.keepdim
