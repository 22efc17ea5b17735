"""The functions of one tensor."""

import math

import numpy as np

from aclnn.reference.bounds import near, partly
from aclnn.reference.elementwise.steps import (
    Formula,
    Meaning,
    approximately,
    exactly,
    real_valued,
    rounded,
)
from aclnn.reference.formats import PARTS, Array
from aclnn.reference.promotion import BF16, F32, F64, I64, B, is_fractional
from aclnn.reference.values import Values
from executor import Chip

_LARGEST_ANGLE = 1e7


def _function(formula: Formula, ulps: float = 2) -> Meaning:
    return lambda chip, x, out: approximately(formula, real_valued(x.dtype), x, ulps=ulps)


def _periodic(formula: Formula, ulps: float = 2) -> Meaning:
    function = _function(formula, ulps)

    def meaning(chip: Chip, x: Values, out: Values) -> Values:
        size = np.abs(x.wide())
        return partly(function(chip, x, out), (size <= _LARGEST_ANGLE) | ~np.isfinite(size))

    return meaning


def _to_whole(formula: Formula) -> Meaning:
    return lambda chip, x, out: exactly(formula, x.dtype, x) if is_fractional(x.dtype) else x


def _predicate(formula: Formula) -> Meaning:
    return lambda chip, x, out: Values.of(B, formula(x.numbers()))


def error_function(x: Array) -> Array:
    return np.asarray(np.frompyfunc(math.erf, 1, 1)(x), float)


exp, expm1, tanh = map(_function, (np.exp, np.expm1, np.tanh))
erf = _function(error_function)
log, log2, log10 = _function(np.log), _function(np.log2), _function(np.log10)
sin, cos, tan = map(_periodic, (np.sin, np.cos, np.tan))
floor, ceil, trunc, round_ = map(_to_whole, (np.floor, np.ceil, np.trunc, np.rint))
is_finite, is_inf = _predicate(np.isfinite), _predicate(np.isinf)
is_pos_inf, is_neg_inf = _predicate(np.isposinf), _predicate(np.isneginf)


def abs_(chip: Chip, x: Values, out: Values) -> Values:
    if x.dtype in PARTS:
        return near(PARTS[x.dtype], np.hypot(x.wide().real, x.wide().imag), ulps=2)
    return exactly(np.abs, x.dtype, x)


def neg(chip: Chip, x: Values, out: Values) -> Values:
    return exactly(np.negative, x.dtype, x)


def sign(chip: Chip, x: Values, out: Values) -> Values:
    if x.dtype in PARTS:
        return approximately(lambda z: z / np.abs(z), x.dtype, x)
    return exactly(lambda v: np.subtract(v > 0, v < 0, dtype=int), x.dtype, x)


def exp2(chip: Chip, x: Values, out: Values) -> Values:
    return approximately(np.exp2, F32 if x.dtype is BF16 else real_valued(x.dtype), x)


def log1p(chip: Chip, x: Values, out: Values) -> Values:
    return approximately(np.log1p, real_valued(x.dtype, out.dtype), x)


def rsqrt(chip: Chip, x: Values, out: Values) -> Values:
    return approximately(lambda v: 1 / np.sqrt(v), real_valued(x.dtype, out.dtype), x)


def sqrt(chip: Chip, x: Values, out: Values) -> Values:
    return rounded(np.sqrt, real_valued(x.dtype, F64 if x.dtype is I64 else F32), x)


def reciprocal(chip: Chip, x: Values, out: Values) -> Values:
    return rounded(lambda v: 1 / v, real_valued(x.dtype), x)


def round_decimals(chip: Chip, x: Values, decimals: int, out: Values) -> Values:
    def formula(v: Array) -> Array:
        scale = np.asarray(np.power(10.0, abs(decimals)), v.dtype)
        return np.asarray(
            np.rint(v * scale) / scale if decimals >= 0 else np.rint(v / scale) * scale
        )

    if is_fractional(x.dtype):
        return exactly(formula, x.dtype, x)
    if decimals >= 0 or x.dtype is I64:
        return x
    return Values.of(x.dtype, np.round(x.codes.astype(np.int64), max(decimals, -10)))


def nan_to_num(chip: Chip, x: Values, nan: float, high: float, low: float, out: Values) -> Values:
    if not is_fractional(x.dtype):
        return x
    return exactly(
        lambda v: np.select([v != v, v == np.inf, v == -np.inf], [nan, high, low], v), x.dtype, x
    )
