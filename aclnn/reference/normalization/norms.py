"""The norms in float64, with the error that float32 arithmetic may add."""

from typing import NamedTuple

import numpy as np

from aclnn.reference.bounds import near, partly, ulp
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType, Format

#: The relative error of a sum and the few steps after it.
_ERROR = 2.0**-21


def _or(values: Values | None, absent: float) -> Array:
    return values.wide() if values else np.array(absent)


def _mean(numbers: Array, last_axes: int) -> Array:
    axes = tuple(range(-last_axes, 0))
    return np.asarray(numbers.sum(axes, keepdims=True) / np.prod(numbers.shape[-last_axes:]))


def _rstd(numbers: Array, last_axes: int, epsilon: float) -> Array:
    """A sum of squares overflows as in float32."""
    mean = _mean(numbers**2, last_axes)
    overflows = mean * np.prod(numbers.shape[-last_axes:]) >= 2.0**128
    return np.asarray(1 / np.sqrt(np.where(overflows, np.inf, mean) + np.float32(epsilon)))


def _nearly(dtype: DType, exact: Array, error: Array | float = 0) -> Values:
    return near(dtype, exact, error=error + _ERROR * np.abs(exact))


@np.errstate(all="ignore")
def rms_norm(
    chip: Chip, x: Values, gamma: Values, epsilon: float, y: Values, rstd_out: Values
) -> list[Values | None]:
    if not x.codes.size:
        return [None, None]
    rstd = _rstd(x.wide(), len(gamma.shape), epsilon)
    is_written = np.arange(rstd_out.codes.size).reshape(rstd_out.shape) < rstd.size
    return [
        _nearly(x.dtype, x.wide() * rstd * gamma.wide()),
        partly(_nearly(DType.FLOAT, np.resize(rstd, rstd_out.shape)), is_written),
    ]


@np.errstate(all="ignore")
def add_rms_norm(
    chip: Chip, x1: Values, x2: Values, gamma: Values, epsilon: float, *outs: Values | None
) -> list[Values | None]:
    if not x1.codes.size:
        return [None] * 3
    dtype, total = x1.dtype, x1.floats() + x2.floats()
    rounded = Values.of(dtype, total)
    rounds_between = chip is not Chip.A950 and dtype is not DType.FLOAT
    numbers = rounded.wide() if rounds_between and dtype is DType.FLOAT16 else total.astype(float)
    rstd = _rstd(numbers, len(gamma.shape), epsilon)
    low, high = (numbers * rstd * (1 + error) for error in (-_ERROR, _ERROR))
    if rounds_between:
        # Near a tie, either neighbour is right.
        low, high = Values.of(dtype, low).wide(), Values.of(dtype, high).wide()
    y = _nearly(dtype, (low + high) / 2 * gamma.wide(), np.abs((high - low) / 2 * gamma.wide()))
    results = y, _nearly(DType.FLOAT, rstd), rounded
    return [out and result for out, result in zip(outs, results, strict=True)]


class _Standardized(NamedTuple):
    normal: Array
    mean: Array
    rstd: Array
    #: That of the mean, in standard deviations.
    error: Array

    @classmethod
    def of(cls, numbers: Array, last_axes: int, epsilon: float) -> "_Standardized":
        mean = _mean(numbers, last_axes)
        rstd = _rstd(numbers - mean, last_axes, epsilon)
        error = _ERROR * _mean(np.abs(numbers), last_axes) * rstd
        return cls(
            (numbers - mean) * rstd, mean if numbers.size else np.zeros_like(mean), rstd, error
        )

    def scaled(self, weight: Array, bias: Array) -> tuple[Array, Array]:
        """y, and its error."""
        error = self.error + np.abs(self.normal) * (_ERROR + self.error**2)
        return self.normal * weight + bias, error * np.abs(weight)

    def statistics(self, mean: Values | None, rstd: Values | None) -> list[Values | None]:
        found = (
            (mean, self.mean, self.error / self.rstd),
            (rstd, self.rstd, self.error**2 * self.rstd),
        )
        return [
            out and _nearly(out.dtype, exact.reshape(out.shape), error.reshape(out.shape))
            for out, exact, error in found
        ]


@np.errstate(all="ignore")
def layer_norm(
    chip: Chip,
    x: Values,
    shape: tuple[int, ...],
    weight: Values | None,
    bias: Values | None,
    eps: float,
    out: Values,
    mean: Values | None,
    rstd: Values | None,
) -> list[Values | None]:
    found = _Standardized.of(x.wide(), len(shape), eps)
    y, error = found.scaled(_or(weight, 1), _or(bias, 0))
    if out.dtype is not x.dtype:
        y, error = Values.of(x.dtype, y).wide(), error + ulp(x.dtype, y)
    return [near(out.dtype, y, error=error), *found.statistics(mean, rstd)]


@np.errstate(all="ignore")
def group_norm(
    chip: Chip,
    x: Values,
    gamma: Values | None,
    beta: Values | None,
    batch: int,
    channels: int,
    area: int,
    group: int,
    eps: float,
    out: Values,
    mean: Values,
    rstd: Values,
) -> list[Values | None]:
    by_channel = (group, channels // group, 1)
    found = _Standardized.of(x.wide().reshape(batch, *by_channel[:2], area), 2, eps)
    y, error = found.scaled(
        np.resize(_or(gamma, 1), by_channel), np.resize(_or(beta, 0), by_channel)
    )
    result = near(x.dtype, y.reshape(x.shape), error=error.reshape(x.shape))
    return [result, *found.statistics(mean, rstd)]


@np.errstate(all="ignore")
def batch_norm(
    chip: Chip,
    x: Values,
    weight: Values | None,
    bias: Values | None,
    mean: Values | None,
    variance: Values | None,
    training: bool,
    momentum: float,
    eps: float,
    out: Values,
    *saved: Values | None,
) -> list[Values | None]:
    if not x.codes.size:
        filled = zip(saved, (0, np.nan), strict=True)
        return [None, *(t and Values.of(t.dtype, np.full(t.shape, value)) for t, value in filled)]
    axis = -1 if chip is Chip.A950 and x.format in (Format.NHWC, Format.NDHWC) else 1
    centered = np.moveaxis(x.wide(), axis, -1) - _or(mean, 0)
    scaled = centered / np.sqrt(_or(variance, 1) + np.float32(eps)) * _or(weight, 1)
    y, error = (
        np.moveaxis(each, -1, axis) for each in (scaled + _or(bias, 0), _ERROR * abs(scaled))
    )
    return [near(x.dtype, y, error=error), None, None]
