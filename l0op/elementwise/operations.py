"""The L0 ops that are one operation of kernels_c/kernels/elementwise/operations."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from executor import DType, OpExecutor, Scalar, Tensor
from executor.dtypes import HALVES
from l0op.elementwise.engine import compute

if TYPE_CHECKING:
    from typing_extensions import Unpack

Input = Tensor | Scalar | float


@dataclass(frozen=True)
class Operation:
    """Called as any L0 op is: `add(x, y, executor)`. Its inputs broadcast.

    It computes in its first tensor's dtype, but FLOAT wins over a 16-bit float. It rounds once.
    """

    #: The original's name, which plans and logs show.
    op_type: str
    #: Its name in C.
    name: str
    result: DType | None = None
    #: The op that the chip runs instead on BOOL.
    on_bool: Operation | None = None

    def __call__(
        self,
        *arguments: Unpack[tuple[Unpack[tuple[Input, ...]], OpExecutor]],
        dtype: DType | None = None,
    ) -> Tensor:
        inputs, executor = arguments[:-1], arguments[-1]
        if dtype is None:
            dtypes = [x.dtype for x in inputs if isinstance(x, Tensor)]
            dtypes = dtypes or [x.dtype for x in inputs if isinstance(x, Scalar)]
            dtype = DType.FLOAT if dtypes[0] in HALVES and DType.FLOAT in dtypes else dtypes[0]
        op = self.on_bool if self.on_bool and dtype is DType.BOOL else self
        return compute(op.op_type, op.name, inputs, executor, dtype=dtype, result=op.result)


# Comparisons and logic
equal = Operation("Equal", "equal", DType.BOOL)
not_equal = Operation("NotEqual", "not_equal", DType.BOOL)
less = Operation("Less", "less", DType.BOOL)
less_equal = Operation("LessEqual", "less_equal", DType.BOOL)
greater = Operation("Greater", "greater", DType.BOOL)
greater_equal = Operation("GreaterEqual", "greater_equal", DType.BOOL)
is_close = Operation("IsClose", "is_close", DType.BOOL)
is_finite = Operation("IsFinite", "is_finite", DType.BOOL)
is_inf = Operation("IsInf", "is_inf", DType.BOOL)
is_pos_inf = Operation("IsPosInf", "is_pos_inf", DType.BOOL)
is_neg_inf = Operation("IsNegInf", "is_neg_inf", DType.BOOL)
logical_and = Operation("LogicalAnd", "bitwise_and")
logical_or = Operation("LogicalOr", "bitwise_or")
logical_not = Operation("LogicalNot", "logical_not")

# Bits
bitwise_and = Operation("BitwiseAnd", "bitwise_and", on_bool=logical_and)
bitwise_or = Operation("BitwiseOr", "bitwise_or", on_bool=logical_or)
bitwise_xor = Operation("BitwiseXor", "bitwise_xor", on_bool=not_equal)
invert = Operation("Invert", "invert", on_bool=logical_not)
left_shift = Operation("LeftShift", "left_shift")
right_shift = Operation("RightShift", "right_shift")

# Selection
maximum = Operation("Maximum", "maximum", on_bool=logical_or)
minimum = Operation("Minimum", "minimum", on_bool=logical_and)
clip = Operation("ClipByValueV2", "clip")
select = Operation("SelectV2", "select")
masked_fill = Operation("MaskedFill", "select")
threshold = Operation("ThresholdV2", "threshold")
nan_to_num = Operation("NanToNum", "nan_to_num")

# Arithmetic
abs = Operation("Abs", "abs")
complex_abs = Operation("ComplexAbs", "abs")
neg = Operation("Neg", "neg")
sign = Operation("Sign", "sign")
add = Operation("Add", "add")
sub = Operation("Sub", "sub")
mul = Operation("Mul", "mul")
muls = Operation("Muls", "mul")
axpy = Operation("Axpy", "axpy")
axpy_v2 = Operation("AxpyV2", "axpy")
lerp = Operation("Lerp", "lerp")
addcmul = Operation("Addcmul", "addcmul")
addcdiv = Operation("Addcdiv", "addcdiv")

# Division and rounding
reciprocal = Operation("Reciprocal", "reciprocal")
real_div = Operation("RealDiv", "real_div")
truncate_div = Operation("TruncateDiv", "truncate_div")
truncate_div_by_reciprocal = Operation("TruncateDiv", "truncate_mul")
floor_div = Operation("FloorDiv", "floor_div")
mod = Operation("Mod", "mod")
floor_mod = Operation("FloorMod", "floor_mod")
floor = Operation("Floor", "floor")
ceil = Operation("Ceil", "ceil")
trunc = Operation("Trunc", "trunc")
round = Operation("Round", "round")
round_to_fraction = Operation("Round", "round_to_fraction")
round_to_multiple = Operation("Round", "round_to_multiple")
round_off_digits = Operation("Round", "round_off_digits")

# Powers and transcendental functions
pow = Operation("Pow", "pow")
saturating_pow = Operation("Pow", "saturating_pow")
square = Operation("Square", "square")
sqrt = Operation("Sqrt", "sqrt")
rsqrt = Operation("Rsqrt", "rsqrt")
exp = Operation("Exp", "exp")
exp2 = Operation("Pow", "exp2")
expm1 = Operation("Expm1", "expm1")
log = Operation("Log", "log")
log2 = Operation("Log", "log2")
log10 = Operation("Log", "log10")
log1p = Operation("Log1p", "log1p")
sin = Operation("Sin", "sin")
cos = Operation("Cos", "cos")
tan = Operation("Tan", "tan")
tanh = Operation("Tanh", "tanh")
erf = Operation("Erf", "erf")

# Activations
relu = Operation("Relu", "relu")
leaky_relu = Operation("LeakyRelu", "leaky_relu")
elu = Operation("Elu", "elu")
elu_at_limit = Operation("Elu", "elu_at_limit")
sigmoid = Operation("Sigmoid", "sigmoid")
swish = Operation("Swish", "silu")
gelu = Operation("Gelu", "gelu_tanh")
gelu_v2_tanh = Operation("GeluV2", "gelu_tanh")
gelu_v2_erf = Operation("GeluV2", "gelu_erf")
fast_gelu = Operation("FastGelu", "fast_gelu")
softplus = Operation("SoftplusV2", "softplus")
hard_sigmoid = Operation("HardSigmoid", "hard_sigmoid")
hard_swish = Operation("HardSwish", "hard_swish")
