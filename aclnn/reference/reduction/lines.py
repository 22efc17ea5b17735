"""What the reductions' references share."""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from aclnn.reference.bounds import Bounded, near, ulp
from aclnn.reference.cast import converted, low_bits
from aclnn.reference.formats import INTEGER_RANGES, Array
from aclnn.reference.values import Values
from executor import DType

Dims = Sequence[int] | None


def lines_of(elements: Array, dims: Dims) -> Array:
    """A matrix with one row for each result. No dims means all of them."""
    elements = np.atleast_1d(elements)
    axes = sorted({dim % elements.ndim for dim in dims or range(elements.ndim)})
    moved = np.moveaxis(elements, axes, range(-len(axes), 0))
    return moved.reshape(-1, prod(moved.shape[-len(axes) :]))


def exactly(dtype: DType, results: ArrayLike, out: Values) -> Values:
    """Results in `dtype`, as `out` holds them."""
    shaped = np.reshape(results, out.shape)
    values = low_bits(shaped, dtype) if dtype in INTEGER_RANGES else Values.of(dtype, shaped)
    return converted(values, out.dtype)


def roughly(dtype: DType, results: Array, error: ArrayLike, out: Values) -> Values:
    """The same for floats, which may be off by `error` before they are rounded."""
    rounded = Values.of(dtype, results).wide()
    allowed = np.nan_to_num(error) + ulp(dtype, results)
    best = np.where(np.isfinite(rounded), results, rounded)
    best, allowed = best.reshape(out.shape), allowed.reshape(out.shape)
    if out.dtype.is_integer:
        truncated = converted(Values.of(dtype, best), out.dtype)
        return Bounded(out.dtype, truncated.codes, allowed=np.ceil(allowed))
    return near(out.dtype, best, 1, allowed)


def filled(number: float, out: Values) -> Values:
    return converted(Values.of(DType.DOUBLE, np.full(out.shape, number)), out.dtype)


def roundoff(dtype: DType) -> float:
    """Of one operation in the type that `dtype` accumulates in."""
    return 2.0**-53 if dtype in (DType.DOUBLE, DType.COMPLEX128) else 2.0**-24


def sum_error(dtype: DType, magnitudes: Array) -> Array:
    """A blocked sum's error does not grow with its length."""
    return np.asarray(16 * roundoff(dtype) * magnitudes)


def is_whole(dtype: DType) -> bool:
    return dtype in INTEGER_RANGES or dtype is DType.BOOL
