"""Expected values that allow other bits: within an error bound, or in part of an output only."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aclnn.reference.formats import PARTS, Array
from aclnn.reference.values import Values
from executor import DType

# The bits of the significand after its point, and the exponents of the normal numbers.
_PRECISIONS = {
    DType.FLOAT16: (10, -14, 15),
    DType.BF16: (7, -126, 127),
    DType.FLOAT: (23, -126, 127),
    DType.DOUBLE: (52, -1022, 1023),
}


@dataclass(frozen=True, eq=False)
class Bounded(Values):
    #: Each element's largest absolute error. 0 asks for equal bits, and Inf for nothing.
    allowed: Array = field(default_factory=lambda: np.zeros(()))


def ulp(dtype: DType, numbers: ArrayLike) -> Array:
    """The distance between neighbouring floats of `dtype` at the magnitude of `numbers`."""
    bits, lowest, highest = _PRECISIONS[PARTS.get(dtype, dtype)]
    sizes = np.clip(np.nan_to_num(np.abs(numbers)).astype(float), 2.0**lowest, 2.0**highest)
    return np.asarray(np.ldexp(1.0, np.frexp(sizes)[1] - 1 - bits))


def near(dtype: DType, exact: ArrayLike, ulps: ArrayLike = 1, error: ArrayLike = 0) -> Values:
    """`exact` rounded to `dtype`, which may be missed by `ulps` of that dtype and `error` more.

    A sum's `error` is a small multiple of the sum of its terms' magnitudes. What is infinite or
    NaN in `exact` must be matched, and so must integers and bools.
    """
    rounded = Values.of(dtype, exact)
    if PARTS.get(dtype, dtype) not in _PRECISIONS:
        return rounded
    with np.errstate(all="ignore"):
        allowed = np.asarray(ulps) * ulp(dtype, exact) + np.nan_to_num(error)
        is_in_reach = np.abs(exact) / 2 < _overflow(dtype)
    return Bounded(dtype, rounded.codes, allowed=np.where(is_in_reach, allowed, 0))


def partly(values: Values, compared: ArrayLike) -> Values:
    """Where `compared` is false, the output may hold anything."""
    allowed = np.where(compared, allowed_error(values), np.inf)
    return Bounded(values.dtype, values.codes, values.format, allowed)


def allowed_error(expected: Values) -> Array:
    allowed = expected.allowed if isinstance(expected, Bounded) else 0.0
    return np.broadcast_to(allowed, expected.shape)


def misses(actual: Values, expected: Values) -> NDArray[np.bool_]:
    """Where `actual` is further from `expected` than that allows."""
    different = actual.differs_from(expected)
    if not isinstance(expected, Bounded) or not different.any():
        return different
    allowed = allowed_error(expected)
    with np.errstate(all="ignore"):
        distance = np.abs(_on_the_grid(actual) - _on_the_grid(expected))
    is_excused = (allowed > 0) & (distance <= allowed) | (allowed == np.inf)
    return np.asarray(different & ~is_excused)


def _overflow(dtype: DType) -> float:
    return 2 * 2.0 ** _PRECISIONS[PARTS.get(dtype, dtype)][2]


def _on_the_grid(values: Values) -> Array:
    """Inf is one step past the largest float, so that a bound can reach across an overflow."""
    if values.dtype not in _PRECISIONS:
        return values.wide()
    return np.asarray(np.clip(values.wide(), -_overflow(values.dtype), _overflow(values.dtype)))
