"""Maxima and minima, and where they are. NaN beats every number, and the first of a tie wins."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from aclnn.ops.dtypes import ANY_BASIC, ANY_REAL, INDICES, REALS
from aclnn.ops.family import listed
from aclnn.ops.reduction.base import AlongDims, AlongOneDim, Fit, Reduction
from aclnn.ops.refusals import late_failures_as_null
from executor import FLOATS, Bool, Chip, DType, OpExecutor, Tensor, checks, late_failure, writes
from l0op.reduction.reduce import find_extremum, reduce_max, reduce_min


class _Extremum(Reduction):
    accepts = ANY_BASIC
    largest: ClassVar[bool]

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        op = reduce_max if self.largest else reduce_min
        return [op(self.x, self.axes(), self.keeps_axes(), executor)]


class _OfAll(_Extremum):
    def shape_fit(self) -> Fit:
        return Fit.LATE if self.out.is_empty else Fit.LOOSE

    def check_outputs(self, chip: Chip) -> None:
        checks.require_dtype(self.out, self.accepts[chip])

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            super().plan(executor)


class Max(_OfAll):
    """The largest element of self."""

    api = "aclnnMax"
    largest = True


class Min(_OfAll):
    """The smallest element of self."""

    api = "aclnnMin"
    largest = False


class _OfDims(_Extremum, AlongDims):
    spelled = {"keepdim": "bool keepDim"}
    fit = Fit.EXACT

    def check(self, chip: Chip) -> None:
        super().check(chip)
        self.require_elements_along(self.dim)


class Amax(_OfDims):
    """The maximum of self along `dim`."""

    api = "aclnnAmax"
    largest = True


class Amin(_OfDims):
    """The minimum of self along `dim`."""

    api = "aclnnAmin"
    largest = False


class MaxV2(_OfDims):
    """The maximum of self along `dims`. With no dims and noopWithEmptyDims, a copy."""

    api = "aclnnMaxV2"
    header = "aclnn_max_v2.h"
    spelled = {"dim": "const aclIntArray* dims", "keepdim": "bool keepDims"}
    largest = True

    noop_with_empty_dims: Bool

    def axes(self) -> Sequence[int]:
        return () if self.noop_with_empty_dims and not self.dim else super().axes()


def _index_dtype(indices: Tensor, chip: Chip) -> DType:
    """What the L0 op writes. Older chips cast that to any dtype."""
    if indices.dtype in INDICES:
        return indices.dtype
    if chip is Chip.A950:
        raise late_failure(f"{indices.name} is {indices.dtype}; expected INT32 or INT64")
    return DType.INT32


class _Position(AlongOneDim):
    largest: ClassVar[bool]

    def result_dtypes(self) -> Sequence[DType]:
        return [DType.INT64]

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        op_type, axis = "ArgMaxV2" if self.largest else "ArgMin", self.axes()[0]
        dtypes = None, _index_dtype(self.out, executor.chip)
        return find_extremum(op_type, self.largest, self.x, axis, self.keepdim, dtypes, executor)


class ArgMax(_Position):
    """The index of the first maximum of self along `dim`."""

    api = "aclnnArgMax"
    header = "aclnn_argmax.h"
    accepts = listed(*REALS, a950=[DType.UINT16])
    largest = True

    def check_outputs(self, chip: Chip) -> None:
        """The chip does not look at out's dtype."""


class ArgMin(_Position):
    """The index of the first minimum of self along `dim`."""

    api = "aclnnArgMin"
    header = "aclnn_argmin.h"
    accepts = ANY_REAL
    largest = False

    def check_outputs(self, chip: Chip) -> None:
        checks.require_dtype(self.out, INDICES)

    def check(self, chip: Chip) -> None:
        super().check(chip)
        self.require_elements_along([self.dim])
        checks.require_plain_format(self.x)
        checks.require_plain_format(self.out)


class _WithPosition(AlongOneDim):
    accepts = listed(*FLOATS, DType.INT64, DType.BOOL, a950=[DType.INT32])
    largest: ClassVar[bool]

    indices: Annotated[Tensor, writes(listed(*INDICES))]

    def outputs(self) -> Sequence[Tensor]:
        return [self.out, self.indices]

    def result_dtypes(self) -> Sequence[DType]:
        return [self.x.dtype, DType.INT64]

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        x, chip = self.x, executor.chip
        return find_extremum(
            "ArgMaxWithValue" if self.largest else "ArgMinWithValue",
            self.largest,
            x,
            self.axes()[0],
            self.keepdim,
            (x.dtype, _index_dtype(self.indices, chip)),
            executor,
            cast_to=DType.FLOAT if (chip, x.dtype) == (Chip.A310P, DType.INT64) else None,
        )

    def plan(self, executor: OpExecutor) -> None:
        with late_failures_as_null():
            super().plan(executor)


class MaxDim(_WithPosition):
    """The maximum of self along `dim`, and the index of its first occurrence."""

    api = "aclnnMaxDim"
    largest = True


class MinDim(_WithPosition):
    """The minimum of self along `dim`, and the index of its first occurrence."""

    api = "aclnnMinDim"
    largest = False
