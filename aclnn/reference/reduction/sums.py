"""Sums, means, products and running sums."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.reduction.lines import (
    Dims,
    exactly,
    filled,
    is_whole,
    lines_of,
    roughly,
    roundoff,
    sum_error,
)
from aclnn.reference.values import Values
from executor import Chip, DType

Results = list[Values]


@np.errstate(all="ignore")
def _total(x: Values, dims: Dims, dtype: DType, out: Values, is_mean: bool) -> Results:
    if not x.codes.size:
        return [filled(np.nan if is_mean else 0, out)]
    x = converted(x, dtype)
    lines = lines_of(x.numbers().astype(np.int64) if is_whole(dtype) else x.wide(), dims)
    totals, count = lines.sum(-1), lines.shape[-1] if is_mean else 1
    if is_whole(dtype):
        return [exactly(dtype, (totals - np.fmod(totals, count)) // count, out)]
    # Dividing a complex number mixes its parts, and so would spread a NaN.
    parts = totals.view(np.float64) / count
    error = sum_error(dtype, np.abs(lines).sum(-1)) / count
    return [roughly(dtype, parts.view(totals.dtype), error, out)]


def reduce_sum(chip: Chip, x: Values, dims: Dims, keep: bool, dtype: DType, out: Values) -> Results:
    return _total(x, dims, dtype, out, is_mean=False)


def mean(chip: Chip, x: Values, dims: Dims, keep: bool, dtype: DType, out: Values) -> Results:
    return _total(x, dims, dtype, out, is_mean=True)


def mean_v2(chip: Chip, x: Values, dims: Dims, keep: bool, noop: bool, out: Values) -> Results:
    return [x] if noop and not dims else mean(chip, x, dims, keep, x.dtype, out)


@np.errstate(all="ignore")
def _product(x: Values, dims: Dims, dtype: DType, out: Values) -> Results:
    if not x.codes.size:
        return [filled(1, out)]
    x = converted(x, dtype)
    if is_whole(dtype):
        return [exactly(dtype, lines_of(x.numbers().astype(np.int64), dims).prod(-1), out)]
    lines = lines_of(x.wide(), dims)
    products = np.multiply.reduce(lines, -1, initial=None)
    return [roughly(dtype, products, 4 * lines.shape[-1] * roundoff(dtype) * np.abs(products), out)]


def prod(chip: Chip, x: Values, dtype: DType, out: Values) -> Results:
    return _product(x, (), dtype, out)


def prod_dim(chip: Chip, x: Values, dim: int, keep: bool, dtype: DType, out: Values) -> Results:
    return _product(x, [dim], dtype, out)


def cumsum(chip: Chip, x: Values, dim: int, dtype: DType, out: Values) -> Results:
    return cumsum_v2(chip, converted(x, dtype), dim, False, False, out)


@np.errstate(all="ignore")
def cumsum_v2(
    chip: Chip, x: Values, dim: int, exclusive: bool, reverse: bool, out: Values
) -> Results:
    def running(terms: np.ndarray) -> np.ndarray:
        step = -1 if reverse else 1
        ordered = np.moveaxis(np.atleast_1d(terms), dim, 0)[::step]
        sums = np.concatenate([np.zeros_like(ordered[:1]), ordered]).cumsum(0)
        return np.moveaxis((sums[:-1] if exclusive else sums[1:])[::step], 0, dim)

    if is_whole(x.dtype):
        return [exactly(x.dtype, running(x.numbers().astype(np.int64)), out)]
    return [roughly(x.dtype, running(x.wide()), sum_error(x.dtype, running(np.abs(x.wide()))), out)]
