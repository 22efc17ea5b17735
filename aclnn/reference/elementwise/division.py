"""Quotients and remainders. An integer divisor of 0 is no error."""

import numpy as np

from aclnn.reference.bounds import Bounded
from aclnn.reference.elementwise.steps import Formula, exactly, real_valued, rounded, single
from aclnn.reference.formats import PARTS, Array
from aclnn.reference.promotion import (
    BF16,
    F16,
    F32,
    F64,
    FD,
    FL,
    HALVES,
    I32,
    B,
    Undefined,
    as_torch,
    by_kind,
    promoted,
    scalar_as,
)
from aclnn.reference.values import Values
from executor import Chip, DType

A950 = Chip.A950
_TRUE, _TRUNCATED, _FLOORED = range(3)


def truncated_quotient(a: Array, b: Array) -> Array:
    if a.dtype.kind == "f":
        return np.asarray(np.trunc(a / b))
    by_zero = np.where((a >= 0) & (a.dtype == np.int64), 2**32 - 1, -1)
    return np.where(b == 0, by_zero, (a - np.fmod(a, b)) // b)


def _floored_quotient(a: Array, b: Array) -> Array:
    if a.dtype.kind == "f":
        return np.asarray(np.floor(a / b))
    return np.where(b == 0, np.int64(-1), a // b)


def _modulo(a: Array, b: Array) -> Array:
    return np.fmod(a, b) if a.dtype.kind == "f" else np.where(b == 0, np.int64(-1), np.fmod(a, b))


def _floored_modulo(chip: Chip) -> Formula:
    def formula(a: Array, b: Array) -> Array:
        rest = (
            _modulo(a, b) if chip is A950 or a.dtype.kind == "f" else np.where(b, np.fmod(a, b), a)
        )
        return np.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest)

    return formula


def _not_bool(dtype: DType) -> DType:
    return F32 if dtype is B else dtype


def _inverse(scalar: Values) -> Array:
    return np.asarray(1 / scalar.wide(), np.float32)


def div(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    return rounded(np.divide, real_valued(promoted(x.dtype, other.dtype)), x, other)


def divs(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    dtype = F32 if chip is A950 and x.dtype in HALVES else real_valued(x.dtype)
    dtype = promoted(dtype, DType.COMPLEX64) if other.dtype in PARTS else dtype
    kept = {F16: (F32, BF16), BF16: FD}.get(x.dtype, ())
    if chip is Chip.A2 and other.dtype in kept:
        return exactly(lambda v: v / single(other), dtype, x)
    quotient = rounded(np.divide, dtype, x, scalar_as(other, dtype))
    if chip is not A950 or x.dtype not in FL or other.dtype not in FD:
        return quotient
    product = exactly(lambda v: v * _inverse(other), F32, x)
    if other.dtype is not F64:
        return product
    # The chip divides after all if x is not contiguous, which Values do not tell.
    gap = np.nan_to_num(np.abs(product.wide() - quotient.wide()), nan=np.inf, posinf=np.inf)
    return Bounded(F32, product.codes, allowed=np.where(product.differs_from(quotient), gap, 0))


def floor_divide(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    return exactly(_floored_quotient, _not_bool(promoted(x.dtype, other.dtype)), x, other)


def floor_divides(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    dtype = _not_bool((as_torch if chip is A950 else promoted)(x.dtype, other.dtype))
    dtype = F32 if chip is A950 and dtype in HALVES else dtype
    return exactly(_floored_quotient, dtype, x, scalar_as(other, dtype))


def _on_older_chips(chip: Chip, dtype: DType, x: Values, other: Values, mode: int) -> DType:
    if chip is Chip.A2 and mode == _TRUNCATED and x.dtype is other.dtype is I32:
        return I32
    return dtype if dtype in FL or dtype in PARTS else F32


def _older_quotient(dtype: DType, x: Values, other: Values, mode: int) -> Values:
    """The quotient is rounded before it is truncated."""
    if dtype is I32:
        return exactly(truncated_quotient, I32, x, other)
    quotient = rounded(np.divide, dtype, x, other)
    return exactly(np.trunc, dtype, quotient) if mode else quotient


def _require_order(mode: int, *values: Values) -> None:
    if mode and any(each.dtype in PARTS for each in values):
        raise Undefined("a complex quotient cannot be rounded")


def div_mod(chip: Chip, x: Values, other: Values, mode: int, out: Values) -> Values:
    _require_order(mode, x, other)
    dtype = promoted(x.dtype, other.dtype)
    if mode == _FLOORED:
        return floor_divide(chip, x, other, out)
    if chip is not A950:
        return _older_quotient(_on_older_chips(chip, dtype, x, other, mode), x, other, mode)
    if mode == _TRUE:
        return div(chip, x, other, out)
    return exactly(truncated_quotient, _not_bool(dtype), x, other)


def div_mods(chip: Chip, x: Values, other: Values, mode: int, out: Values) -> Values:
    _require_order(mode, x, other)
    if chip is Chip.A2 and x.dtype in FL and other.dtype in FL:
        dtype = F32 if mode == _TRUNCATED and x.dtype is not other.dtype else x.dtype
        if mode == _FLOORED:
            return exactly(lambda v: _floored_quotient(v, single(other)), dtype, x)
        quotient = exactly(lambda v: v / single(other), dtype, x)
        return exactly(np.trunc, dtype, quotient) if mode else quotient
    if mode == _FLOORED:
        return floor_divides(chip, x, other, out)
    if chip is not A950:
        dtype = promoted(x.dtype, other.dtype) if other.dtype in PARTS else x.dtype
        dtype = _on_older_chips(chip, dtype, x, other, mode)
        return _older_quotient(dtype, x, scalar_as(other, dtype), mode)
    dtype = _not_bool(as_torch(x.dtype, other.dtype))
    if mode == _TRUE:
        dtype = F32 if dtype in HALVES else real_valued(dtype)
        return rounded(np.divide, dtype, x, scalar_as(other, dtype))
    if dtype in FL and other.dtype in FD:
        return exactly(lambda v: np.trunc(v * _inverse(other)), dtype, x)
    divisor = scalar_as(other, F32 if dtype in HALVES else dtype).numbers()
    return exactly(lambda v: truncated_quotient(v, divisor), dtype, x)


def remainder_tensor_tensor(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    return exactly(_floored_modulo(chip), promoted(x.dtype, other.dtype), x, other)


def remainder_tensor_scalar(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    dtype = by_kind(x.dtype, other.dtype)
    return exactly(_floored_modulo(chip), dtype, x, scalar_as(other, dtype))


def remainder_scalar_tensor(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    dtype = by_kind(other.dtype, x.dtype) if chip is A950 else out.dtype
    return exactly(_floored_modulo(chip), dtype, scalar_as(x, dtype), other)


def fmod_tensor(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    return exactly(_modulo, promoted(x.dtype, other.dtype), x, other)


def fmod_scalar(chip: Chip, x: Values, other: Values, out: Values) -> Values:
    dtype = (by_kind if chip is A950 else promoted)(x.dtype, other.dtype)
    return exactly(_modulo, dtype, x, scalar_as(other, dtype))
