"""aclnnSort, aclnnArgsort and aclnnTopk."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.values import Values
from executor import Chip, DType

Results = Sequence[Values | None]


def _first(x: Values, k: int | None, dim: int, descending: bool, out: Values) -> list[Values]:
    numbers = np.atleast_1d(x.numbers())
    # Equal numbers share a rank, and so do all NaNs, which come last.
    ranks = np.unique(numbers, return_inverse=True)[1].reshape(numbers.shape)
    order = np.argsort(-ranks if descending else ranks, dim, kind="stable")
    order = order if k is None else order.take(range(k), dim)
    codes = np.take_along_axis(np.atleast_1d(x.codes), order, dim)
    return [
        Values(x.dtype, codes.reshape(out.shape)),
        Values(DType.INT64, order.reshape(out.shape)),
    ]


def sort(
    chip: Chip, x: Values, stable: bool, dim: int, descending: bool, out: Values, indices: Values
) -> Results:
    values, order = _first(x, None, dim, descending, out)
    return [converted(values, out.dtype), order]


def argsort(chip: Chip, x: Values, dim: int, descending: bool, out: Values) -> Results:
    return _first(x, None, dim, descending, out)[1:]


def topk(
    chip: Chip,
    x: Values,
    k: int,
    dim: int,
    largest: bool,
    is_sorted: bool,
    out: Values,
    indices: Values,
) -> Results:
    return _first(x, k, dim, largest, out) if x.codes.size and out.codes.size else [None, None]
