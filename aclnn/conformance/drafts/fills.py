"""The ways to draw a tensor's elements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, isnan, prod

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from aclnn.conformance.case import InvalidCase
from aclnn.reference import formats
from aclnn.reference.formats import Array
from aclnn.reference.quantization.trans_quant_param import trans_quant_param_v2
from aclnn.reference.values import Values
from executor import FLOAT4S, FLOAT8S, Chip, DType
from executor.tensor import Shape

#: Returns the codes of a tensor.
Fill = Callable[[Generator, DType, Shape], Array]

_MOST_PLANTED = 10**7


def _is_integer(dtype: DType) -> bool:
    return "INT" in dtype.name or dtype is DType.BOOL


def _limits(dtype: DType) -> tuple[float, float]:
    if dtype in (DType.BOOL, DType.INT4):
        return (0, 1) if dtype is DType.BOOL else (-8, 7)
    if _is_integer(dtype):
        limits = np.iinfo(formats.code_type(dtype))
        # The largest 64-bit integers have no float, and would round out of range.
        return limits.min, limits.max - 2047 * (dtype.bits == 64)
    largest = formats.LARGEST_HALVES.get(dtype, float(np.finfo(np.float32).max))
    if dtype is DType.DOUBLE:
        # So that a range's width is finite too.
        largest = float(np.finfo(np.float64).max) / 2
    if dtype in FLOAT8S + FLOAT4S:
        every = formats.decode(dtype, np.arange(2**dtype.bits))
        largest = float(every[np.isfinite(every)].max())
    return -largest, largest


def _codes(dtype: DType, numbers: ArrayLike) -> Array:
    """Integers are truncated and clipped to the dtype, and take NaN as 0."""
    given = np.asarray(numbers, np.float64)
    if _is_integer(dtype):
        return np.asarray(np.clip(np.nan_to_num(given), *_limits(dtype)), formats.code_type(dtype))
    if dtype is DType.FLOAT8_E8M0:
        exponents = np.rint(np.log2(np.clip(np.nan_to_num(given, nan=1), 2.0**-127, 2.0**127)))
        return np.asarray(exponents + 127, np.uint8)
    return Values.of(dtype, given).codes


def _finite(dtype: DType, *bounds: float) -> tuple[float, float]:
    """In order, and within the dtype. NaN is 0."""
    lowest, highest = _limits(dtype)
    clipped = [0 if isnan(bound) else min(max(bound, lowest), highest) for bound in bounds]
    return min(clipped), max(clipped)


@dataclass(frozen=True)
class Choice:
    """With one number, a constant."""

    numbers: Sequence[float]

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        codes = _codes(dtype, self.numbers)
        return np.broadcast_to(codes[0], shape) if codes.size == 1 else rng.choice(codes, shape)


@dataclass(frozen=True)
class Uniform:
    """Integers are drawn as integers, so that both bounds are as likely as the rest."""

    low: float
    high: float
    excluded: Sequence[float] = ()

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        low, high = _finite(dtype, self.low, self.high)
        if _is_integer(dtype):
            first = int(np.ceil(low)) + (low in self.excluded and low % 1 == 0)
            last = int(np.floor(high)) - (high in self.excluded and high % 1 == 0)
            if first > last:
                raise InvalidCase(f"no {dtype} lies between {self.low:g} and {self.high:g}")
            return np.asarray(rng.integers(first, last, shape, formats.code_type(dtype), True))
        codes = _codes(dtype, rng.uniform(low, high, shape))
        for bound in self.excluded:
            codes[formats.decode(dtype, codes) == bound] = _codes(dtype, (low + high) / 2)
        return codes


@dataclass(frozen=True)
class Normal:
    """The mean and the deviation are themselves drawn, once for the tensor."""

    mean: Sequence[float]
    deviation: Sequence[float]

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        mean, deviation = (
            rng.uniform(*_finite(DType.FLOAT, *bounds)) for bounds in (self.mean, self.deviation)
        )
        numbers = rng.normal(mean, abs(deviation), shape)
        return _codes(dtype, np.rint(numbers) if _is_integer(dtype) else numbers)


def _softmax(numbers: Array) -> Array:
    powers = np.exp(numbers - numbers.max(initial=-inf))
    return np.asarray(powers / powers.sum())


_OF_UNIFORM: dict[str, Callable[[Array], Array]] = {
    "uniform": np.asarray,
    "relu": lambda numbers: np.maximum(numbers, 0),
    "sigmoid": lambda numbers: 0.5 + np.tanh(numbers / 2) / 2,
    "tanh": np.tanh,
    "softmax": _softmax,
}
DISTRIBUTIONS = (*_OF_UNIFORM, "normal", "laplace", "beta", "triangular")


@dataclass(frozen=True)
class Distributed:
    """msOpST's draws, whose two numbers are bounds, or a centre and a scale, or beta's shape."""

    name: str
    first: float
    second: float

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        if dtype is DType.BOOL:
            return Choice([0, 1])(rng, dtype, shape)
        first, second = (_finite(DType.FLOAT, each)[0] for each in (self.first, self.second))
        low, high = sorted((first, second))
        if self.name in ("normal", "laplace"):
            numbers = getattr(rng, self.name)(first, abs(second) + 1e-4, shape)
        elif self.name == "beta":
            numbers = rng.beta(abs(first) + 1e-4, abs(second) + 1e-4, shape)
        elif self.name == "triangular":
            numbers = low + (high - low) * rng.triangular(0, rng.random(), 1, shape)
        else:
            numbers = _OF_UNIFORM[self.name](np.asarray(rng.uniform(low, high, shape)))
        return _codes(dtype, numbers)


@dataclass(frozen=True)
class Planted:
    """TTK's draw: uniform reals between the first two numbers, with every number planted in it."""

    numbers: Sequence[float]

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        low, high = _finite(dtype, *self.numbers[:2])
        size = prod(shape)
        if dtype is DType.FLOAT8_E8M0:
            low = low if low > 0 else 2**-3
            return _codes(dtype, rng.uniform(low, high if high > low else max(low, 2**7), shape))
        largest = inf if _is_integer(dtype) else _limits(dtype)[1]
        if low < 0 < high and max(-low, high) >= 0.99 * largest:
            # A uniform draw over so wide a range would hold nothing but huge numbers.
            decades = int(np.log10(largest))
            powers = 10.0 ** rng.integers(-decades, decades, size, endpoint=True)
            drawn = np.clip(rng.uniform(-1, 1, size) * powers, low, high)
        else:
            drawn = rng.uniform(low, high, size)
        if size <= _MOST_PLANTED:
            distinct = list({repr(float(number)): number for number in self.numbers}.values())
            planted = np.repeat(rng.permutation(distinct), max(1, size // (4 * len(distinct))))
            drawn[rng.choice(size, min(size, planted.size), replace=False)] = planted[:size]
        return _codes(dtype, drawn).reshape(shape)


@dataclass(frozen=True)
class Listed:
    """Numbers that the case itself gives: one, or one for each element."""

    numbers: Sequence[float]

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        if len(self.numbers) not in (1, prod(shape)):
            raise InvalidCase(f"{len(self.numbers)} values are given for the shape {list(shape)}")
        return np.resize(_codes(dtype, self.numbers), shape)


@dataclass(frozen=True, eq=False)
class Fixed:
    """Elements that are drawn already."""

    codes: Array

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        return self.codes.reshape(shape)


@dataclass(frozen=True)
class Bytes:
    data: bytes

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        codes = formats.from_bytes(dtype, np.frombuffer(self.data, np.uint8))
        return codes[: prod(shape)].reshape(shape)


@dataclass(frozen=True)
class PackedInt4:
    """Words of eight int4, or other 4-bit codes, along the last axis."""

    nibbles: Fill
    carried: DType = DType.INT4

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        nibbles = self.nibbles(rng, self.carried, (*shape[:-1], 8 * shape[-1]))
        return formats.to_bytes(DType.INT4, nibbles).view(formats.code_type(dtype)).reshape(shape)


@dataclass(frozen=True)
class ScaleWords:
    """Float scales, and perhaps offsets, packed as aclnnTransQuantParamV2 does."""

    scales: Fill
    offsets: Fill | None = None

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        flat = (prod(shape),)
        scales = Values(DType.FLOAT, self.scales(rng, DType.FLOAT, flat))
        offsets = self.offsets and Values(DType.FLOAT, self.offsets(rng, DType.FLOAT, flat))
        [words] = trans_quant_param_v2(Chip.A950, scales, offsets, Values.blank(dtype, flat))
        return words.codes.reshape(shape)


@dataclass(frozen=True)
class RowEnds:
    """Sorted ends of groups of rows, distinct if there are rows enough, the last being `rows`."""

    rows: int

    def __call__(self, rng: Generator, dtype: DType, shape: Shape) -> Array:
        inner, last = max(prod(shape) - 1, 0), max(self.rows, 2)
        ends = np.sort(rng.choice(last - 1, inner, replace=inner >= last) + 1)
        return np.resize(_codes(dtype, [*ends, self.rows]), shape)
