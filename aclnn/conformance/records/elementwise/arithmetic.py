from math import isfinite

from aclnn.conformance.records.elementwise.family import add_rows
from aclnn.conformance.records.elementwise.rows import (
    Call,
    Row,
    among,
    anything,
    by_chip,
    cast,
    computed_outside,
)
from aclnn.reference.elementwise import arithmetic, division
from aclnn.reference.formats import INTEGER_RANGES, LARGEST_HALVES
from aclnn.reference.promotion import ALL, CX, FD, I8, I32, I64, IN, REAL, U8, B, as_torch, can_cast
from aclnn.reference.values import Values
from executor import Chip
from executor.status import INNER_NULLPTR


def _from_common(call: Call) -> bool:
    return can_cast(call.common, call.out)


def _from_first(call: Call) -> bool:
    return can_cast(call.first, call.out)


def _by_mode(call: Call) -> bool:
    return call.arguments[2] == 1 or cast(call)


def _floored(call: Call) -> bool:
    """Bools count as bools, though they are divided as floats."""
    first, other = (each.dtype for each in call.arguments[:2])
    return call.chip is not Chip.A950 or first is other is B or cast(call)


def _mul_in_place(chip: Chip, x: Values, other: Values) -> Values:
    return arithmetic.mul(chip, x, other, x)


def _does_not_fit_in_place(call: Call) -> bool:
    return call.chip is not Chip.A950 and not can_cast(call.common, call.first)


def _of_a_power(call: Call) -> bool:
    return cast(call) and _from_common(call)


def _both_bool(call: Call) -> bool:
    return call.common is B


def _exponent_is_refused(call: Call) -> bool:
    if _both_bool(call) or call.chip is not Chip.A950:
        return _both_bool(call)
    exponent = call.arguments[1].item().real
    dtype = as_torch(call.first, call.arguments[1].dtype)
    if dtype in IN:
        return not 0 <= exponent <= INTEGER_RANGES[dtype][1]
    return isfinite(exponent) and abs(exponent) > LARGEST_HALVES.get(dtype, float("inf"))


_NUMBERS, _MODES = FD + IN + CX, [[0], [1], [2]]
_WIDE, _MOST = (*FD, I32, I64), (*FD, I8, U8, I32, I64)
_NOT_WIDE, _NOT_MOST = computed_outside(*_WIDE), computed_outside(*_MOST)

add_rows(
    Row("Add", arithmetic.add, "TTA", ALL, cast),
    Row("Sub", arithmetic.sub, "TTA", ALL, cast),
    Row("Rsub", arithmetic.rsub, "TTA", _NUMBERS, cast),
    Row("Adds", arithmetic.adds, "TSA", ALL, cast),
    Row("Subs", arithmetic.subs, "TSA", ALL, cast),
    Row("Rsubs", arithmetic.rsubs, "TLA", _NUMBERS, cast),
    Row("Mul", arithmetic.mul, "TT", ALL, among(ALL, by_chip(anything, cast))),
    # Unlike its parent, it has no limit on the rank.
    Row("InplaceMul", _mul_in_place, "TT", ALL, None, "rank", unless=_does_not_fit_in_place),
    Row("Muls", arithmetic.muls, "TS", ALL, among(ALL, by_chip(cast, anything)), "rank"),
    Row("Div", division.div, "TT", ALL, by_chip(cast, _from_common), "priv"),
    Row("Divs", division.divs, "TL", ALL, by_chip(cast, _from_first), "priv"),
    Row("DivMod", division.div_mod, "TT", ALL, by_chip(_by_mode, _from_common), "priv", _MODES),
    Row("DivMods", division.div_mods, "TL", ALL, by_chip(_by_mode, _from_first), "priv", _MODES),
    Row("FloorDivide", division.floor_divide, "TT", REAL, _floored),
    Row("FloorDivides", division.floor_divides, "TL", REAL, _floored),
    Row(
        "RemainderTensorTensor",
        division.remainder_tensor_tensor,
        "TT",
        REAL,
        cast,
        unless=_NOT_WIDE,
    ),
    Row(
        "RemainderTensorScalar",
        division.remainder_tensor_scalar,
        "TS",
        REAL,
        cast,
        unless=_NOT_WIDE,
    ),
    Row(
        "RemainderScalarTensor",
        division.remainder_scalar_tensor,
        "ST",
        REAL,
        among(_WIDE, by_chip(cast, _from_first)),
        null_status=INNER_NULLPTR,
    ),
    Row("FmodTensor", division.fmod_tensor, "TT", _MOST, among(_MOST), unless=_NOT_MOST),
    Row("FmodScalar", division.fmod_scalar, "TL", _MOST, among(_MOST), unless=_NOT_MOST),
    Row("PowTensorTensor", arithmetic.pow_tensor_tensor, "TT", ALL, cast, unless=_both_bool),
    Row(
        "PowTensorScalar",
        arithmetic.pow_tensor_scalar,
        "TL",
        ALL,
        _of_a_power,
        unless=_exponent_is_refused,
    ),
    Row("PowScalarTensor", arithmetic.pow_scalar_tensor, "LT", ALL, _of_a_power, unless=_both_bool),
    Row("Maximum", arithmetic.maximum, "TT", REAL, among(REAL, cast)),
    Row("Minimum", arithmetic.minimum, "TT", REAL, among(REAL, cast)),
    Row("Addcmul", arithmetic.addcmul, "TTTS", _MOST, cast, "priv", unless=_NOT_MOST),
    Row("Addcdiv", arithmetic.addcdiv, "TTTS", (*FD, I64), cast),
)
