"""Exponentials, logarithms, roots and trigonometry."""

from aclnn.ops import promotion
from aclnn.ops.dtypes import ALL_FLOATS, BASIC, BF16, BOOL, F32, F64, I64, INEXACT, NUMBERS
from aclnn.ops.elementwise.base import Elementwise, Unary
from aclnn.ops.elementwise.rules import exact_out, one_format, plain_formats
from aclnn.ops.family import CONST_SELF_REF, listed
from executor import FLOATS, Chip, DType, invalid
from executor.dtypes import INTEGERS
from l0op.elementwise import operations as ops


class Function(Unary):
    """A real-valued function, which computes integers and BOOL in FLOAT."""

    accepts = listed(*NUMBERS)

    def result_type(self, chip: Chip) -> DType:
        return promotion.inexact(self.x.dtype)


class FunctionInOutType(Function):
    """One that computes integers and BOOL in out's dtype."""

    gives = listed(*INEXACT)
    rules = ()

    def compute_type(self, chip: Chip) -> DType:
        return self.x.dtype if promotion.is_inexact(self.x.dtype) else self.out.dtype


class Exp(Function):
    """out = e ** self."""

    api = "aclnnExp"
    accepts = listed(*INEXACT, I64, BOOL)
    op = ops.exp


class Expm1(Function):
    """out = e ** self - 1."""

    api = "aclnnExpm1"
    accepts = listed(*FLOATS, I64, BOOL)
    op = ops.expm1


class Exp2(Function):
    """out = 2 ** self."""

    api = "aclnnExp2"
    accepts = listed(*BASIC)
    op = ops.exp2

    def compute_type(self, chip: Chip) -> DType:
        return F32 if self.x.dtype is BF16 else self.result_type(chip)


class Erf(Function):
    """out = the error function of self."""

    api = "aclnnErf"
    accepts = listed(*ALL_FLOATS, I64, BOOL)
    op = ops.erf


class Log(Function):
    """out = the natural logarithm of self."""

    api = "aclnnLog"
    gives = listed(*INEXACT)
    op = ops.log


class Log2(Function):
    """out = the logarithm of self to base 2."""

    api = "aclnnLog2"
    inplace = CONST_SELF_REF
    spelled = {"out": "const aclTensor* out"}
    gives = listed(*INEXACT)
    op = ops.log2


class Log10(Function):
    """out = the logarithm of self to base 10."""

    api = "aclnnLog10"
    rules = (exact_out,)
    op = ops.log10


class Log1p(FunctionInOutType):
    """out = log(1 + self)."""

    api = "aclnnLog1p"
    accepts = listed(*BASIC)
    gives = listed(*ALL_FLOATS)
    op = ops.log1p


class Sqrt(Function):
    """out = the square root of self."""

    api = "aclnnSqrt"
    inplace = "aclTensor* self"
    op = ops.sqrt

    def compute_type(self, chip: Chip) -> DType:
        return F64 if self.x.dtype is I64 else self.result_type(chip)


class Rsqrt(FunctionInOutType):
    """out = 1 / sqrt(self)."""

    api = "aclnnRsqrt"
    op = ops.rsqrt


class Sigmoid(FunctionInOutType):
    """out = 1 / (1 + exp(-self))."""

    api = "aclnnSigmoid"
    op = ops.sigmoid


class Reciprocal(Function):
    """out = 1 / self."""

    api = "aclnnReciprocal"
    inplace = CONST_SELF_REF
    gives = listed(*INEXACT)
    rules = (one_format,)
    op = ops.reciprocal


class Sin(Function):
    """out = sin(self)."""

    api = "aclnnSin"
    gives = listed(*INEXACT)
    rules = ()
    op = ops.sin


class Cos(Function):
    """out = cos(input)."""

    api = "aclnnCos"
    inplace = "aclTensor* inputRef"
    spelled = {"x": "const aclTensor* input"}
    gives = listed(*INEXACT)
    rules = ()
    op = ops.cos


class Tan(Function):
    """out = tan(self)."""

    api = "aclnnTan"
    inplace = CONST_SELF_REF
    op = ops.tan


def _one_view_format(spec: Elementwise, chip: Chip) -> None:
    x, out = spec.tensors()[0], spec.out
    if out.format is not x.format:
        raise invalid(f"{out.name} has format {out.format}; expected {x.format}, as {x.name}")


class Tanh(Function):
    """out = tanh(self)."""

    api = "aclnnTanh"
    accepts = listed(*FLOATS, *INTEGERS, BOOL)
    gives = listed(*FLOATS)
    rules = (plain_formats, _one_view_format)
    op = ops.tanh
