"""Sums, means and products."""

from collections.abc import Sequence
from math import nan

from aclnn.ops.dtypes import ANY_NUMBER, ANY_REAL_OR_COMPLEX
from aclnn.ops.promotion import can_cast
from aclnn.ops.reduction.base import AlongDims, AlongOneDim, Fit, Reduction, require_dtype_argument
from executor import Bool, Chip, DataType, DType, OpExecutor, Tensor, checks, invalid, late_failure
from l0op.reduction.reduce import reduce_any, reduce_mean, reduce_prod, reduce_sum


class ReduceSum(AlongDims):
    """The sum of self, cast to `dtype`, along `dims`. In BOOL it is whether any is true."""

    api = "aclnnReduceSum"
    accepts = ANY_NUMBER
    spelled = {"dim": "const aclIntArray* dims", "keepdim": "bool keepDims"}
    of_nothing = 0

    dtype: DataType

    def result_dtypes(self) -> Sequence[DType]:
        return [self.dtype]

    def shape_fit(self) -> Fit:
        return Fit.LOOSE if self.x.rank else Fit.LATE

    def check_outputs(self, chip: Chip) -> None:
        checks.require_listed("dtype", self.dtype, self.accepts[chip])
        require_dtype_argument(self.out, self.dtype)

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        if self.dtype is DType.BOOL:
            return [reduce_any(self.x, self.axes(), self.keepdim, executor)]
        return [reduce_sum(self.x, self.axes(), self.keepdim, self.dtype, executor)]


class _Mean(AlongDims):
    header = "aclnn_mean.h"
    accepts = ANY_REAL_OR_COMPLEX
    spelled = {"keepdim": "bool keepDim"}
    of_nothing = nan

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        return [reduce_mean(self.x, self.axes(), self.keepdim, self.result_dtypes()[0], executor)]


class Mean(_Mean):
    """The mean of self, cast to `dtype`, along `dim`. That of integers is truncated."""

    api = "aclnnMean"

    dtype: DataType

    def result_dtypes(self) -> Sequence[DType]:
        return [self.dtype]

    def check_outputs(self, chip: Chip) -> None:
        x, dtype, out = self.x.dtype, self.dtype, self.out.dtype
        checks.require_listed("dtype", dtype, self.accepts[chip])
        checks.require_dtype(self.out, self.accepts[chip])
        if not (can_cast(x, dtype) and can_cast(dtype, out)):
            raise invalid(
                f"self is {x}, dtype is {dtype} and out is {out}; each must cast to the next, so "
                "not from complex to real or from float to integer"
            )


class MeanV2(_Mean):
    """The mean of self along `dim`. With no dims and noopWithEmptyAxes, a copy."""

    api = "aclnnMeanV2"

    noop_with_empty_axes: Bool

    def axes(self) -> Sequence[int]:
        return () if self.noop_with_empty_axes and not self.dim else super().axes()


class _Product(Reduction):
    header = "aclnn_prod.h"
    accepts = ANY_NUMBER
    of_nothing = 1

    def check_outputs(self, chip: Chip) -> None:
        require_dtype_argument(self.out, self.result_dtypes()[0])

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        dtype, allowed = self.out.dtype, self.accepts[executor.chip]
        if dtype not in allowed:
            raise late_failure(f"dtype is {dtype}; ReduceProd takes {checks.one_of(allowed)}")
        return [reduce_prod(self.x, self.axes(), self.keeps_axes(), dtype, executor)]


class Prod(_Product):
    """The product of all of self, cast to `dtype`."""

    api = "aclnnProd"
    spelled = {"dtype": "const aclDataType dtype"}

    dtype: DataType

    def result_dtypes(self) -> Sequence[DType]:
        return [self.dtype]


class ProdDim(_Product, AlongOneDim):
    """The product of self, cast to `dtype`, along `dim`."""

    api = "aclnnProdDim"
    spelled = {"keepdim": "bool keepDim", "dtype": "const aclDataType dtype"}

    dtype: DataType

    def result_dtypes(self) -> Sequence[DType]:
        return [self.dtype]
