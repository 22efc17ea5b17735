"""The steps of an elementwise API: cast the operands, compute, round once, and cast to `out`."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from aclnn.reference.bounds import Bounded, allowed_error, near, partly, ulp
from aclnn.reference.cast import converted
from aclnn.reference.formats import PARTS, Array
from aclnn.reference.promotion import F32, FD, HALVES, is_fractional, scalar_as
from aclnn.reference.values import Values
from executor import DType

#: Takes the chip and the arguments, and gives the result before its last cast.
Meaning = Callable[..., Values]
Formula = Callable[..., Any]


def operands(dtype: DType, *values: Values) -> list[Array]:
    return [converted(each, dtype).numbers() for each in values]


def exactly(formula: Formula, dtype: DType, *values: Values) -> Values:
    """One operation, in float32 for narrower floats, and one rounding."""
    return Values.of(dtype, formula(*operands(dtype, *values)))


def approximately(
    formula: Formula, dtype: DType, *values: Values, ulps: ArrayLike = 2, error: ArrayLike = 0
) -> Values:
    """To within `ulps` of the precision that it is computed in, and `error` more."""
    given = [converted(each, dtype).wide() for each in values]
    exact = formula(*given)
    # Both sides of a comparison in float64 come from some libm.
    ulps = np.asarray(ulps) * (8 if dtype in PARTS else 2 if dtype is DType.DOUBLE else 1)
    error = error + ulps * ulp(F32 if dtype in HALVES else dtype, exact)
    result = near(dtype, exact, dtype in (*HALVES, DType.COMPLEX32), error)
    if dtype not in PARTS:
        return result
    # Libraries disagree about complex numbers with a part that is zero, huge or not finite.
    return partly(result, reduce(np.logical_and, map(_is_plain, [exact, *given])))


def _is_plain(numbers: Array) -> Array:
    size, is_on_the_cut = np.abs(numbers), (numbers.imag == 0) & (numbers.real < 0)
    return np.asarray((size > 1e-18) & (size < 1e18) & ~(is_on_the_cut & np.signbit(numbers.imag)))


def rounded(formula: Formula, dtype: DType, *values: Values) -> Values:
    """A product, a quotient or a root: one operation on real numbers, several on complex ones."""
    return (approximately if dtype in PARTS else exactly)(formula, dtype, *values)


def epsilon(dtype: DType) -> float:
    """Of the precision that `dtype` is computed in."""
    return 2.0**-52 if dtype in (DType.DOUBLE, DType.COMPLEX128) else 2.0**-23


def fused(a: Array, b: Array, c: Array) -> Array:
    """a * b + c in float32, with one rounding. The float64 sum is rounded to odd on its way."""
    # NumPy 1 would not widen an array to meet a float64 of rank 0.
    a, b, c = (each.astype(float) for each in (a, b, c))
    product = a * b
    total = np.asarray(product + c)
    lost = (product - (total - (total - product))) + (c - (total - product))
    is_nudged = np.isfinite(total) & (lost != 0) & (total.view(np.uint64) % 2 == 0)
    return np.where(is_nudged, np.nextafter(total, lost * np.inf), total).astype(np.float32)


def either_zero(result: Values) -> Values:
    """Of a maximum or a minimum, for which -0 and +0 are equal."""
    if result.dtype not in FD:
        return result
    return Bounded(result.dtype, result.codes, allowed=np.where(result.wide() == 0, 5e-324, 0))


def real_valued(dtype: DType, for_integers: DType = F32) -> DType:
    return dtype if is_fractional(dtype) else for_integers


def single(scalar: Values) -> Array:
    """As a float32 attribute."""
    return scalar_as(scalar, F32).numbers()


def reference_of(meaning: Meaning, out_at: int = -1) -> Callable[..., list[Values]]:
    def reference(chip: object, *arguments: Any) -> list[Values]:
        out = arguments[out_at]
        if 0 in out.shape:
            return [Values.blank(out.dtype, out.shape)]
        with np.errstate(all="ignore"):
            return [_delivered(meaning(chip, *arguments), out)]

    return reference


def _delivered(result: Values, out: Values) -> Values:
    # Some APIs let an output of shape [] stand for one of shape [1].
    codes = converted(result, out.dtype).codes
    codes = np.broadcast_to(codes if out.shape else codes.reshape(()), out.shape)
    cast = Values(out.dtype, codes)
    if not isinstance(result, Bounded):
        return cast
    allowed = allowed_error(result)
    if out.dtype is result.dtype:
        return replace(result, codes=codes, allowed=allowed.reshape(result.shape[: codes.ndim]))
    # An error that reaches past the largest float has no bound in a wider dtype.
    furthest = Values.of(result.dtype, np.abs(result.wide()) + allowed).wide()
    is_open = np.isinf(allowed) | ((allowed > 0) & np.isinf(furthest))
    if is_fractional(out.dtype):
        allowed = np.where(allowed > 5e-324, allowed + ulp(out.dtype, cast.wide()), allowed)
    else:
        is_open, allowed = is_open | (allowed > 5e-324), np.zeros(())
    return partly(Bounded(out.dtype, codes, allowed=allowed), ~is_open)
