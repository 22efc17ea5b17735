"""Variances and standard deviations, alone or with the mean."""

from collections.abc import Sequence
from math import inf, nan
from typing import Annotated, ClassVar

from aclnn.ops.axes import axes_of
from aclnn.ops.family import listed
from aclnn.ops.reduction.base import Fit, Reduction
from aclnn.ops.steps import constant
from executor import FLOATS, Bool, Chip, DType, Int64, IntArray, OpExecutor, Tensor, checks, writes
from l0op.reduction.reduce import reduce_mean, reduced_count, spread_and_mean


class _Spread(Reduction):
    accepts = listed(*FLOATS)
    fit = Fit.EXACT
    of_nothing = nan
    takes_root: ClassVar[bool] = False
    #: The chips that fill the result when the correction leaves no degree of freedom.
    fills_on: ClassVar[Sequence[Chip]] = tuple(Chip)

    dim: IntArray | None

    def lost_degrees(self) -> int:
        raise NotImplementedError

    def axes(self) -> Sequence[int]:
        return axes_of(self.dim, self.x)

    def shape_fit(self) -> Fit:
        return Fit.LATE if self.takes_root and not self.dim else Fit.EXACT

    def check_outputs(self, chip: Chip) -> None:
        for out in self.outputs():
            checks.require_dtype(out, self.accepts[chip])

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        x, axes, keep, wanted = self.x, self.axes(), self.keeps_axes(), len(self.outputs())
        count, correction = reduced_count(x, axes), self.lost_degrees()
        if count <= correction and executor.chip in self.fills_on:
            filler = nan if count == 1 else inf
            spread = constant(filler, x.dtype, self.result_shape(), executor)
            return (
                [spread, reduce_mean(x, axes, keep, x.dtype, executor)] if wanted > 1 else [spread]
            )
        results = spread_and_mean(x, axes, correction, keep, self.takes_root, executor)
        return results[:wanted]


class Var(_Spread):
    """The variance of self along `dim`, over n - 1 if `unbiased` and else over n."""

    api = "aclnnVar"
    fills_on = ()

    unbiased: Bool
    keepdim: Bool

    def lost_degrees(self) -> int:
        return int(self.unbiased)

    def keeps_axes(self) -> bool:
        return self.keepdim


class _Corrected(_Spread):
    correction: Int64
    keepdim: Bool

    def lost_degrees(self) -> int:
        return self.correction

    def keeps_axes(self) -> bool:
        return self.keepdim


class VarCorrection(_Corrected):
    """The variance of self along `dim`, over n - correction."""

    api = "aclnnVarCorrection"
    header = "aclnn_var.h"


class Std(_Corrected):
    """The square root of aclnnVarCorrection."""

    api = "aclnnStd"
    spelled = {"correction": "const int64_t correction"}
    takes_root = True


class _WithMean(_Corrected):
    mean_out: Annotated[Tensor, writes()]

    def outputs(self) -> Sequence[Tensor]:
        return [self.out, self.mean_out]

    def result_dtypes(self) -> Sequence[DType]:
        return [self.x.dtype] * 2


class VarMean(_WithMean):
    """aclnnVarCorrection, and the mean."""

    api = "aclnnVarMean"
    accepts = listed(DType.FLOAT, DType.FLOAT16, a950=[DType.BF16])
    spelled = {"out": "aclTensor* varOut"}
    fills_on = (Chip.A2, Chip.A310P)


class StdMeanCorrection(_WithMean):
    """aclnnStd, and the mean."""

    api = "aclnnStdMeanCorrection"
    spelled = {"out": "aclTensor* stdOut"}
    takes_root = True

    def check_outputs(self, chip: Chip) -> None:
        super().check_outputs(chip)
        if chip is not Chip.A950:
            for out in self.outputs():
                checks.require_same_dtype(out, self.x)
