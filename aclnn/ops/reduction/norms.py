"""aclnnNorm and aclnnLinalgVectorNorm."""

from collections.abc import Sequence
from math import inf

from aclnn.ops.axes import axes_of
from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import listed
from aclnn.ops.reduction.base import Fit, Reduction, require_dtype_argument
from aclnn.ops.steps import as_dtype
from executor import (
    FLOATS,
    Bool,
    Chip,
    DataType,
    DType,
    IntArray,
    OpExecutor,
    Scalar,
    Tensor,
    checks,
    invalid,
    late_failure,
)
from l0op.reduction.reduce import lp_norm

# Older chips check no dtype, and cast whatever they can to float32.
_OLD = [dtype for dtype in BASIC if dtype not in FLOATS]


class _Norm(Reduction):
    accepts = listed(*FLOATS, a2=_OLD, a310p=_OLD)
    fit = Fit.EXACT
    of_nothing = 0

    p: Scalar
    dim: IntArray
    keepdim: Bool

    def axes(self) -> Sequence[int]:
        return axes_of(self.dim, self.x)

    def keeps_axes(self) -> bool:
        return self.keepdim

    def check_dtypes(self, chip: Chip) -> None:
        if chip is Chip.A950:
            checks.require_dtype(self.x, FLOATS)
            checks.require_dtype(self.out, FLOATS)

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        allowed = self.accepts[executor.chip]
        for tensor in self.x, self.out:
            if tensor.dtype not in allowed:
                expected = checks.one_of(allowed)
                raise late_failure(f"{tensor.name} is {tensor.dtype}; a norm takes {expected}")
        p = self.p.to(DType.FLOAT).value.real
        # Older chips pass Inf on as 2**31, and so cannot tell them apart.
        if executor.chip is not Chip.A950 and abs(p) == 2**31:
            p *= inf
        x, (dtype,) = self.x, self.result_dtypes()
        if dtype is not DType.FLOAT:
            x = as_dtype(x, dtype, executor)
        return [lp_norm(x, p, self.axes(), self.keepdim, self.out.dtype, executor)]


class Norm(_Norm):
    """sum(abs(self) ** p) ** (1 / p) along `dim`, computed in float32."""

    api = "aclnnNorm"
    spelled = {"p": "const aclScalar* pScalar"}


class LinalgVectorNorm(_Norm):
    """As aclnnNorm, of self cast to `dtype`."""

    api = "aclnnLinalgVectorNorm"
    spelled = {
        "p": "const aclScalar* ord",
        "dim": "const aclIntArray* dims",
        "keepdim": "bool keepDims",
        "dtype": "const aclDataType dtype",
    }

    dtype: DataType

    def result_dtypes(self) -> Sequence[DType]:
        return [self.dtype]

    def check_dtypes(self, chip: Chip) -> None:
        super().check_dtypes(chip)
        for tensor in self.x, self.out:
            if tensor.dtype.is_complex:
                raise invalid(f"{tensor.name} is {tensor.dtype}; expected a real dtype")
        require_dtype_argument(self.out, self.dtype)
        if chip is Chip.A950:
            checks.require_listed("dtype", self.dtype, sorted({self.x.dtype, DType.FLOAT}))
