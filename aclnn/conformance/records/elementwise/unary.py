from math import inf

from aclnn.conformance.records.elementwise.family import add_rows
from aclnn.conformance.records.elementwise.rows import (
    Call,
    Row,
    among,
    anything,
    by_chip,
    cast,
    plus,
    same,
)
from aclnn.reference.elementwise import activations, unary
from aclnn.reference.formats import PARTS
from aclnn.reference.promotion import (
    ALL,
    C32,
    C64,
    CX,
    F32,
    FD,
    FL,
    I8,
    I32,
    I64,
    IN,
    REAL,
    U8,
    UW,
    B,
)


def _same_or_a_part(call: Call) -> bool:
    return call.out is PARTS.get(call.first, call.first)


def _same_or_float(call: Call) -> bool:
    return call.out is (call.first if call.first in FD + CX else F32)


_FRACTIONAL, _BOOL = among(FD + CX, cast), among([B])
_REPLACEMENTS = [(0.0, 1e4, -7.5), (1.1, 3.4028234e38, -inf)]

add_rows(
    Row(
        "Abs", unary.abs_, "T", plus(*REAL, a2=[C64], a950=[C32, C64]), _same_or_a_part, "priv fmt"
    ),
    Row("Neg", unary.neg, "T", (*FD, *CX, I8, I32, I64), cast),
    Row("Sign", unary.sign, "T", (*FD, *CX, I32, I64, B), same, "rank"),
    Row("Exp", unary.exp, "T", (*FD, *CX, I64, B), cast),
    Row("Expm1", unary.expm1, "T", (*FL, I64, B), cast),
    Row("Erf", unary.erf, "T", (*FD, I64, B), cast),
    Row("Exp2", unary.exp2, "T", REAL, cast),
    Row("Log", unary.log, "T", ALL, _FRACTIONAL),
    Row("Log2", unary.log2, "T", ALL, _FRACTIONAL),
    Row("Log10", unary.log10, "T", ALL, _same_or_float),
    Row("Log1p", unary.log1p, "T", REAL, among(FD)),
    Row("Rsqrt", unary.rsqrt, "T", ALL, among(FD + CX)),
    Row("Sqrt", unary.sqrt, "T", ALL, cast),
    Row("Reciprocal", unary.reciprocal, "T", ALL, among(FD + CX), "fmt"),
    Row("Sin", unary.sin, "T", ALL, among(FD + CX)),
    Row("Cos", unary.cos, "T", ALL, among(FD + CX)),
    Row("Tan", unary.tan, "T", ALL, cast),
    Row("Tanh", unary.tanh, "T", (*FL, *IN, B), among(FL), "priv fmt"),
    Row("Floor", unary.floor, "T", FD + IN + UW, same, "priv"),
    Row("Ceil", unary.ceil, "T", FD, same),
    Row("Trunc", unary.trunc, "T", plus(*FL, a950=[I8, U8, I32]), same),
    Row("Round", unary.round_, "T", (*FD, I32, I64), same, "priv"),
    Row(
        "RoundDecimals", unary.round_decimals, "T", (*FD, I32, I64), same, "priv", [[0], [2], [-1]]
    ),
    Row(
        "NanToNum",
        unary.nan_to_num,
        "T",
        plus(a950=(*FL, *IN, B), a2=(*FL, *IN, B)),
        same,
        "",
        _REPLACEMENTS,
    ),
    Row("IsFinite", unary.is_finite, "T", REAL, _BOOL),
    Row("IsInf", unary.is_inf, "T", FL, _BOOL),
    Row("IsPosInf", unary.is_pos_inf, "T", (*FL, *IN, B), _BOOL),
    Row("IsNegInf", unary.is_neg_inf, "T", (*FL, *IN, B), _BOOL),
    Row("Sigmoid", activations.sigmoid, "T", ALL, among(FD + CX)),
    Row("Relu", activations.relu, "T", (*FL, I8, U8, I32, I64), same),
    Row("LeakyRelu", activations.leaky_relu, "TS", FD, cast),
    Row("Elu", activations.elu, "TKKK", FD, cast),
    Row("Silu", activations.silu, "T", FL, same, "rank"),
    Row("Gelu", activations.gelu, "T", FL, same, "priv"),
    Row("GeluV2", activations.gelu_v2, "T", FL, same, "rank", [[0], [1], [2]]),
    Row("FastGelu", activations.fast_gelu, "T", plus(a950=FL, a2=FL), same, "fmt"),
    Row("Softplus", activations.softplus, "TKK", FL, cast),
    Row("Hardsigmoid", activations.hardsigmoid, "T", (*FL, I32), same, "fmt"),
    Row("Hardswish", activations.hardswish, "T", FL, among(FL), "rank"),
    Row("Threshold", activations.threshold, "TSS", FL + IN, by_chip(anything, cast)),
)
